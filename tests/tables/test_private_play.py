"""Playing with private hands: passing the screen, asking for a card, pauses, and seats."""

import json
from contextlib import closing
from dataclasses import replace

import matches
import pytest
from friends import Friend, gather, gather_at

import vallum
from vallum.engine.starting import from_record
from vallum.engine.windows import with_windows
from vallum.service.routes.tutorials import why_at
from vallum.service.storage.loading import load
from vallum.service.storage.store import Store
from vallum.tables.bot_moves import cards_on_offer
from vallum.tables.errors import ForbiddenError, RefusedError
from vallum.tables.model import Settings
from vallum.tables.online import pauses
from vallum.tables.opening import same_deal_again
from vallum.tables.scene import scene
from vallum.tables.table import HOST, Table
from vallum.tables.viewer import hands_seen_by_bot, one_screen

BLUE = ["atlanta", "chicago", "essen", "london", "madrid"]


def at(*hands, roles=("medic", "researcher", "scientist"), **fields):
    seats = [{"role": role, "hand": hand} for role, hand in zip(roles, hands, strict=False)]
    return matches.from_position({"game": "pandemic", "seats": seats, **fields}, seed=1)


def private(game, bots=(), **settings):
    return Table.around(game, [], Settings(private_hands=True, **settings), dict.fromkeys(bots, "casual"))


def hands(shown):
    return [seat["hand"] for seat in shown.get("board", shown.get("position"))["seats"]]


def share_options(shown):
    return [
        option for button in shown["controls"]["buttons"] if button["id"] == "share" for option in button["options"]
    ]


def test_one_screen_is_sent_a_hand_only_while_its_holder_asks_for_it(server):
    table = server.new("pandemic", first="p1", private_hands=True, players=3, bots=[None, None, "casual"])

    def face_up(shown):
        return [hand is not None for hand in hands(shown)]

    assert (face_up(server.scene(table)), server.scene(table)["seed"]) == ([False] * 3, None)
    assert face_up(server.scene(table, look="p2")) == [False, True, False]
    assert face_up(server.scene(table, look="p3")) == [False] * 3
    assert "another player's" in server.post(table, "moves", moves=["end"], look="p2").json()["error"]
    shown = server.post(table, "moves", moves=["end"], look="p1").json()
    while shown["deciding"] == "p1":
        assert (face_up(shown), shown["looking"]) == ([True, False, False], "p1")
        shown = server.post(table, "moves", moves=["continue"], look="p1").json()
    assert (face_up(shown), shown["looking"]) == ([False] * 3, None)
    assert face_up(server.scene(table, look="p1", after=1)) == [False] * 3  # a second tab, which has fallen behind


def test_the_only_person_at_a_screen_always_sees_their_hand():
    assert hands(scene(private(at(["lima"], ["tokyo"]), bots=[1]))) == [["lima"], None]


def test_on_one_screen_a_card_is_handed_over_by_its_holder():
    table = private(at(["lima"], ["tokyo", "airlift"]))
    assert share_options(scene(table, look="p1")) == [{"moves": [], "verb": "take", "seat": "p2", "ask": True}]
    with pytest.raises(ForbiddenError, match="its holder has to hand the card over"):
        one_screen(table, "p1").play(["take tokyo p2"])
    assert [option["moves"] for option in share_options(scene(table, look="p2"))] == [["take tokyo p2"]]
    assert hands(scene(one_screen(table, "p2").play(["take tokyo p2"]), look="p1"))[0] == ["lima", "tokyo"]


def test_a_bot_that_is_asked_for_a_card_hands_it_over_or_truly_lacks_it():
    table = private(at([], ["istanbul", "airlift"], ["lima"]), bots=[1, 2])
    assert [option["card"] for option in cards_on_offer(table, HOST, "p2")["options"]] == ["istanbul"]
    assert cards_on_offer(table, HOST, "p3")["options"] == []
    assert hands(scene(one_screen(table, None).play(["take istanbul p2"])))[0] == ["istanbul"]
    with pytest.raises(vallum.IllegalMoveError, match="p2 does not hold Tokyo"):
        one_screen(table, None).play(["take tokyo p2"])
    with pytest.raises(RefusedError, match="ask a bot"):
        cards_on_offer(table, HOST, "p1")


def test_online_a_bot_is_asked_by_the_move_itself(server):
    (ada,) = gather_at(server, at([], ["istanbul"]), 1, private_hands=True, bots=[None, "casual"])
    assert [option["card"] for option in ada.get("offer/p2").json()["options"]] == ["istanbul"]
    assert hands(ada.plays("take istanbul p2")) == [["istanbul"], None]


def test_online_a_person_is_asked_whether_or_not_they_hold_the_card(server):
    ada, bo, cy = gather_at(server, at([], ["tokyo", "osaka"], []), 3, private_hands=True)
    bo.does("preferences", always_allow=["card"])
    assert ada.post("moves", moves=["take lima p2"]).status_code == 202
    assert [each.room["questions"][0]["cards"] for each in (ada, bo, cy)] == [None, [], None]
    assert (bo.replies("yes")["room"]["questions"], hands(ada.scene)[0]) == ([], [])
    assert ada.get("chat").json()[-1]["text"] == "Bo said no."

    assert "cannot ask that player" in ada.is_refused("ask-for-card", seat="p3", revision=ada.scene["revision"])
    ada.does("ask-for-card", seat="p2", revision=ada.scene["revision"])
    (question,) = bo.room["questions"]
    assert sorted(question["cards"]) == ["osaka", "tokyo"]
    assert "name one of the cards" in bo.is_refused("reply", question=question["id"], reply="yes")
    bo.does("reply", question=question["id"], reply="yes", card="Osaka")
    assert hands(ada.scene)[0] == ["osaka"]
    assert "osaka" not in json.dumps(cy.scene["news"]).lower()


def test_a_suggestion_shows_its_card_to_the_player_it_is_for_and_needs_no_second_yes(server):
    ada, bo, cy = gather_at(server, at(["lima"], ["tokyo"], []), 3, private_hands=True)
    assert "take tokyo p2" not in ada.scene["moves"]
    refusals = {
        bo.is_refused("suggest", moves=[f"direct {city}"]).replace(city.title(), "") for city in ("lima", "paris")
    }
    assert len(refusals) == 1
    (suggestion,) = bo.does("suggest", moves=["Take Tokyo p2"])["room"]["suggestions"]
    assert [each.room["suggestions"] for each in (ada, cy, Friend(server, ada.table))] == [[suggestion], [], []]
    after = ada.plays(*suggestion["moves"])
    assert (hands(after)[0], after["room"]["suggestions"]) == (["lima", "tokyo"], [])
    ada.does("preferences", show_hand=True)
    assert bo.does("suggest", moves=["direct lima"])["room"]["suggestions"][0]["text"] == "direct flight to Lima"


def test_hints_ask_nobody_and_name_no_hidden_card(server):
    ada, _ = gather_at(server, at(BLUE[1:], ["atlanta", "airlift"]), private_hands=True)
    advice = ada.get("hints").json()
    moves = [move for hint in advice["hints"] for step in hint["steps"] for move in step["moves"]]
    assert moves
    assert [move for move in moves if move.startswith(("take", "play"))] == []
    assert 0 < ada.get("chance").json()["chance"] <= 1
    assert Friend(server, ada.table).get("hints").status_code == 403


def test_a_choice_of_cards_to_pay_does_not_show():
    def after_cure(sixth, payments):
        table = private(at([*BLUE, sixth], []))
        table = one_screen(table, "p1").play(["cure blue", *payments])
        table = one_screen(table, "p1").play(["drive miami"])
        shown = scene(table, look="p2") | {"id": ""}
        return shown, [why_at(table, 0, index) for index in range(len(shown["news"]) - 1)]

    order = [each.args["card"] for each in at(BLUE, []).play("cure blue") if each.kind == "discarded"]
    assert after_cure("tokyo", []) == after_cure("paris", [f"pay {card}" for card in order])


@pytest.mark.parametrize("hand", [[], ["forecast"]])
def test_a_pause_waits_for_nobody_who_has_not_asked(server, hand):
    ada, bo = gather_at(server, at([], hand), private_hands=True, patience=86400)
    ada.plays("end")
    bo.waits_until(lambda shown: shown["position"]["active"] == "p2")

    ada.does("preferences", pauses="matters")
    room = bo.plays("end")["room"]
    assert (room["waiting_for"], room["countdown"]) == (["p1"], None)
    ada.plays("continue")
    ada.waits_until(lambda shown: shown["position"]["active"] == "p1" or not ada.post("moves", moves=["continue"]))


def test_a_countdown_is_cut_short_by_all_and_stopped_by_anybody(server):
    ada, bo = gather_at(server, at([], ["one-quiet-night"]), private_hands=True, pace=10)
    room = ada.plays("end")["room"]
    assert (room["waiting_for"], room["countdown"]) == ([], 10 * pauses.LONG_COUNTDOWN)
    revision = ada.plays("continue")["revision"]
    assert bo.does("hold")["room"]["countdown"] is None
    assert bo.plays("continue")["revision"] == revision + 1


def test_a_private_seat_goes_to_a_bot_and_back_to_its_player_but_to_nobody_else(server):
    ada, bo = gather(server, players=3, bots=[None, None, "casual"], private_hands=True)
    cy = Friend(server, ada.table).joins("Cy")
    for holder in ("nobody", "casual"):
        for taker in ("me", cy.person):
            assert "only Bo or a bot" in ada.is_refused("seat", seat="p2", to=taker)
            assert "only a bot" in ada.is_refused("seat", seat="p3", to=taker)
        for seat in ("p2", "p3"):
            ada.does("seat", seat=seat, to=holder)
            assert cy.post("seat", seat=seat).is_client_error
    assert [each["kept_for"] for each in bo.room["seats"]][:2] == [None, bo.person]
    assert hands(bo.does("seat", seat="p2"))[1]
    bo.does("seat", seat="p2", to="nobody")  # his own choice
    assert hands(cy.does("seat", seat="p2"))[1]


def test_bots_see_each_others_hands_but_not_one_that_is_kept_for_a_person(server):
    ada, _ = gather(server, players=4, bots=[None, None, "casual", "casual"], private_hands=True)
    ada.does("seat", seat="p2", to="casual")
    with closing(Store(server.folder)) as store:
        assert hands_seen_by_bot(load(store, ada.table), 2) == 0b1100


def test_a_private_game_that_is_over_stays_over():
    table = one_screen(private(at([], [], unseen=[]), take_backs=True), "p1").play(["end"])
    assert (table.stored.status, table.undo_kind()) == ("finished", None)
    with pytest.raises(RefusedError, match="have been shown"):
        table.undo()
    again = same_deal_again(table)
    assert (again.stored.settings.private_hands, again.game.header.every_window) == (False, False)


@pytest.mark.parametrize("seed", range(5))
def test_opening_every_window_changes_nothing_else(seed):
    game, bot = matches.new_game("pandemic", players=3, seed=seed), vallum.bot("random", seed=seed)
    while not game.outcome:
        game.play(bot.choose(game))
    full, numbers = with_windows(game, every=True)
    assert [full.history[number].notation for number in numbers] == [step.notation for step in game.history]
    assert len(full.history) > len(game.history)
    assert from_record(full.record()).position() == game.position()
    assert with_windows(full, every=False)[0].record() == game.record()


def test_a_private_game_that_was_stored_with_fewer_windows_goes_on_with_all(tmp_path):
    table = Table.around(at([], []), [], Settings(take_backs=True), {})
    for move in ("end", "drive miami"):
        table = table.play(HOST, [move])
    store = Store(tmp_path)
    store.add(replace(table.stored, settings=Settings(private_hands=True, take_backs=True)))
    loaded = load(store, table.stored.id)
    store.close()
    assert loaded.game.position() == table.game.position()
    assert loaded.undo().game.position() == table.undo().game.position()
    assert scene(one_screen(loaded, "p2").play(["end"]))["controls"]["window"] == {"matters": True}
