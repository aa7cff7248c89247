"""On the Brink at a table: consent, asking for a card, and the moment after a cure."""

from dataclasses import replace

import matches
import pytest

from vallum.engine.windows import with_windows
from vallum.tables.bot_moves import cards_on_offer
from vallum.tables.errors import ForbiddenError, RefusedError
from vallum.tables.model import Settings
from vallum.tables.online import lobby, next_lobby, pacer, pauses, playing, view
from vallum.tables.online.requests import NewOnlineTable
from vallum.tables.scene import scene
from vallum.tables.table import Table

BLUES = ["chicago", "essen", "london", "madrid", "milan"]


def brink(*seats, **fields):
    seats = [{"role": role, "hand": hand} for role, *hand in seats]
    position = {"game": "pandemic", "on_the_brink": True, "seats": seats, "difficulty": "standard"}
    return matches.from_position(position | fields, seed=1)


def seated(players, **options):
    table = lobby.open_lobby(NewOnlineTable(game="pandemic", name="Ada", players=players, **options))
    for seat in (f"p{number}" for number in range(2, players + 1)):
        table = lobby.hand_over(lobby.join(table, seat, seat.upper(), ()), seat, seat, "me", ())
    return table


def online(game, *, private_hands=False):
    table = lobby.start(seated(game.state.seats, on_the_brink=True, private_hands=private_hands), "host")
    game, _ = with_windows(game, every=private_hands)
    view._made_for.cache_clear()
    return Table(replace(table.stored, record=game.record()), game)


def questions(table, person):
    return view.scene(table, person, None, for_page=False)["room"]["questions"]


def answered(table, person, reply, card=None):
    return playing.reply(table, person, questions(table, person)[0]["id"], reply, card)


def test_five_people_keep_their_options_from_the_lobby_to_the_next_game():
    options = {"mutation": True, "hand_limit": 6, "epidemics": 3, "events": ["airlift"], "strict_events": True}
    table = next_lobby.add_seat(seated(4, **options), "host")
    with pytest.raises(RefusedError, match="5"):
        next_lobby.add_seat(table, "host")
    table = lobby.hand_over(lobby.join(table, "p5", "Eve", ()), "p5", "p5", "me", ())
    table = lobby.start(lobby.pick_role(table, "p5", "p5", "Field Operative"), "host")
    again = next_lobby.next_game(table.abandon(), "host", ["host"])
    assert table.game.position()["seats"][4]["role"] == "field-operative"
    for each in (table, again):
        assert each.game.state.seats == 5
        assert each.stored.summary["options"] == options | {"on_the_brink": True}


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("play new-assignment p2 generalist", "P2, may Ada make you the Generalist, by New Assignment?"),
        ("play re-examined-research p2 lima", "P2, will you take Lima from the discards"),
        ("play special-orders p2", "May your pawn be moved for the rest of this turn?"),
    ],
)
def test_an_event_for_another_seat_waits_for_its_consent(move, words):
    table = online(brink(("medic", move.split()[1]), ("scientist",), discard=["lima"]))
    asked = playing.play(table, "host", [move])
    assert words in questions(asked, "p2")[0]["text"]
    assert asked.game.position() == answered(asked, "p2", "no").game.position() == table.game.position()
    assert answered(asked, "p2", "yes").game.history[-1].notation == move


def test_nobody_is_asked_about_their_own_event_and_a_role_is_never_always_allowed():
    table = online(brink(("medic",), ("scientist", "new-assignment")))
    assert playing.play(table, "p2", ["play new-assignment p2 archivist"]).game.history
    asked = playing.play(table, "p2", ["play new-assignment p1 archivist"])
    assert answered(asked, "host", "always").stored.talk.always == ()


def test_one_yes_to_special_orders_lasts_for_that_turn_only():
    table = online(brink(("medic", "special-orders"), ("scientist",), ("researcher", "airlift")))
    table = answered(playing.play(table, "host", ["play special-orders p2"]), "p2", "yes")
    table = playing.play(playing.play(table, "host", ["drive chicago p2"]), "host", ["end"])
    assert table.game.position()["seats"][1]["city"] == "chicago"
    while table.game.at_window:
        table = pauses.close_window(table)
    assert questions(playing.play(table, "p3", ["play airlift p2 lima"]), "p2")


@pytest.mark.parametrize(("verb", "actions"), [("obtain", 4), ("take", 3)])
def test_the_epidemiologist_asks_a_private_hand_by_power_or_by_action(verb, actions):
    game = brink(("epidemiologist",), ("researcher", "lima", "paris"), ("medic",))
    asked = playing.ask_for_any_card(online(game, private_hands=True), "host", "p2", verb)
    assert [questions(asked, who)[0]["cards"] for who in ("host", "p3")] == [None, None]
    assert sorted(questions(asked, "p2")[0]["cards"]) == ["lima", "paris"]
    after = answered(asked, "p2", "yes", "lima")
    assert (after.game.position()["seats"][0]["hand"], after.game.position()["actions"]) == (["lima"], actions)
    told = [view.scene(after, who, None, for_page=False)["news"][-1]["card"] for who in ("host", "p2", "p3")]
    assert told == ["lima", "lima", None]
    with_bot = Table.around(game, [], Settings(private_hands=True), {1: "casual"})
    assert {each["verb"] for each in cards_on_offer(with_bot, "host", "p2", verb)["options"]} == {verb}


def test_only_the_field_operative_releases_a_sample_and_is_waited_for():
    game = brink(("medic",), ("scientist",))
    seats = [{"role": "medic"}, {"role": "field-operative", "samples": {"blue": 2}}]
    table = online(matches.from_position(game.position() | {"seats": seats}, seed=1))
    with pytest.raises(ForbiddenError):
        playing.play(table, "host", ["release blue"])
    table = playing.play(playing.play(table, "p2", ["release blue"]), "host", ["end"])
    assert pauses.waiting_for(table.with_room(pauses={"p1": "all", "p2": "all"})) == ["p2"]


@pytest.mark.parametrize(
    ("held", "private_hands", "waits"),
    [("rapid-vaccine-deployment", False, True), ("airlift", False, False), ("airlift", True, True)],
)
def test_a_bot_that_has_cured_leaves_people_a_moment_for_the_vaccine(held, private_hands, waits):
    game = brink(("archivist", *BLUES), ("medic", held), cubes={"paris": {"blue": 2}})
    settings = Settings(private_hands=private_hands)
    assert not Table.around(game, [], settings, {0: "casual"}).bot_should_wait
    game.play("cure blue")
    assert scene(Table.around(game, [], settings, {0: "casual"})).get("bot_waits", False) == waits
    table = online(game, private_hands=private_hands)
    table = table.amended(seats=(replace(table.stored.seats[0], holder="bot:casual"), table.stored.seats[1]))
    assert (pacer._delay(table) > table.room.pace) == waits


@pytest.mark.parametrize(
    ("game", "role", "other", "event", "city"),
    [("pandemic", "medic", "scientist", "airlift", "lima"), ("fall-of-rome", "consul", "mercator", "carpe-diem", None)],
)
def test_a_chosen_event_in_a_private_hand_looks_like_any_other_card(game, role, other, event, city):
    def sent(card):
        seats = [{"role": role}, {"role": other, "hand": [card]}]
        cubes = {"lima": {"yellow": 1}} if city else {"carnuntum": {"green": 1}}
        position = {"game": game, "seats": seats, "cubes": cubes, "difficulty": "standard", "events": [event]}
        match = matches.from_position(position | {"hand_limit": 5}, seed=1)
        table = Table.around(match, [], Settings(private_hands=True), {})
        return scene(table, look="p1") | {"id": ""}, match.rules.visible_position(match.state, 1), match.odds().crisis

    assert sent(event) == sent(city or "carnuntum/green")
