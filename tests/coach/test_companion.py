"""Following a real table: its entries, its instructions, the deck alone, and positions as a table can give them."""

from pathlib import Path

import matches
import pytest
from explorer import GAMES

import vallum
from vallum.coach.companion.deck import Deck
from vallum.coach.companion.entries import enter_certain_cards
from vallum.coach.companion.instructions import instructions_for
from vallum.coach.companion.positions import latest_position, with_crises_left

CARD_GAMES = ["pandemic", "fall-of-rome"]


def moments(name, seed, level="random", **options):
    game, bot = matches.new_game(name, seed=seed, **options), vallum.bot(level)
    while not game.outcome:
        yield game
        game.play(bot.choose(game))
    yield game


def as_typed(step):
    """A chance step, by its card alone or its pips."""
    _, *rest = step.notation.split()
    if step.seat:
        return step.notation
    return str(int(rest[1]) * (1 if rest[0] == "white" else 2)) if len(rest) == 2 else rest[0].upper()


@pytest.mark.parametrize("name", GAMES)
def test_the_terminal_follows_a_recorded_game_to_the_same_end(name, command):
    *_, game = moments(name, 4)
    roles = ",".join(seat["role"] for seat in game.position().get("seats", []))
    mirror, lines = matches.new_game(name, roles=roles.split(",") if roles else None, manual=True), []
    for number, step in enumerate(game.history):
        if number == len(mirror.history):  # or it was certain
            lines.append(as_typed(step))
            mirror.play(step.notation)
            enter_certain_cards(mirror)
    typed = "\n".join(lines)
    shown = command(f"play {name} --companion {roles and '--roles ' + roles}", typed)
    assert "No:" not in shown
    assert "On your board" in shown
    assert matches.load(shown.split()[-1]).position() == game.position()


def test_the_terminal_refuses_a_card_with_the_reason_and_takes_entries_back(command):
    shown = command("play pandemic --companion --bots p2", "par\npari\nhint\nlag\nundo\nsan\n2\nquit")
    assert "No: Paris is in the discard pile." in shown
    assert "Add 3 blue to Paris." in shown
    path, option = shown.split()[-2:]
    assert [step.notation for step in matches.load(path, manual=True).history] == ["infect paris", "infect santiago"]
    assert "Turn an Infection card" in command(["play", "--resume", path, option], "quit")


def test_the_terminal_takes_a_whole_draw_for_the_end_of_a_turn_and_keeps_its_instructions(command, tmp_path):
    position = {"game": "pandemic", "seats": [{"role": "medic"}, {"role": "scientist"}], "actions": 1}
    matches.from_position(position, manual=True).save(tmp_path / "game.txt")
    typed = "drive miami\nparis\nundo\nparis, essen, lima\nok\nundo\nquit"
    *screens, ticked, undone = command("play --resume game.txt --companion", typed).split("\n> ")[:-1]
    assert "Move p1 to Miami. Add 1 yellow to Lima." in " ".join(screens[-1].split())
    assert "On your board" not in ticked
    assert "Take 1 yellow off Lima." in undone
    steps = [step.notation for step in matches.load(tmp_path / "game.txt", manual=True).history]
    assert steps == ["drive miami", "end", "draw paris", "draw essen"]


def test_several_dice_are_typed_by_their_pips(command):
    shown = command("play rome-must-fall --companion", "7\n1 2 3 4 5 6 1\n6, 5 4321\nquit")
    assert "1 to 6 pips" in shown
    assert "more dice than" in shown
    assert matches.load(shown.split()[-2], manual=True).position()["dice"]["white"] == [1, 2, 3, 4, 5, 6]


def test_a_chain_is_told_as_the_pieces_to_move():
    seats = [{"role": "medic"}, {"role": "scientist"}]
    cubes = {city: {"yellow": 3} for city in ("santiago", "lima", "bogota")}
    game = matches.from_position({"game": "pandemic", "seats": seats, "cubes": cubes}, manual=True)
    for move in ("end", "draw paris", "draw essen"):
        game.play(move)
    words = game.rules.catalogue.extended("vallum.coach")
    told = [each.text(game.name, words) for each in instructions_for(game.name, game.play("infect santiago"))]
    assert sorted(told) == [
        "Add 1 yellow to Buenos Aires.",
        "Add 1 yellow to Miami.",
        "Add 1 yellow to São Paulo.",
        "Add 2 yellow to Mexico City.",
        "Move the outbreak marker to 3.",
    ]


def test_a_table_refuses_takes_back_and_keeps_its_entries(server):
    table = server.new("pandemic", companion=True, roles=["medic", "scientist"], bots=[None, "casual"])
    assert server.play(table, "infect paris")["instructions"] == [{"text": "Add 3 blue to Paris.", "ticked": False}]
    assert server.post(table, "moves", moves=["infect paris"]).json()["error"] == "Paris is in the discard pile"
    assert "entered" in server.api.get(f"tables/{table}/hints").json()["error"]
    assert len(server.play(table, "infect lagos")["entry"]) == 46
    scene = server.post(table, "undo").json()
    assert (scene["board"]["cubes"], scene["summary"]["taken_back"]) == ({"paris": {"blue": 3}}, False)


@pytest.mark.parametrize(
    ("name", "players"), [("pandemic", 2), ("pandemic", 4), ("fall-of-rome", 1), ("fall-of-rome", 5)]
)
@pytest.mark.parametrize("difficulty", ["introductory", "heroic"])
def test_the_piles_follow_from_what_is_left_of_the_deck(name, players, difficulty):
    seen = 0
    for game in (game for seed in range(3) for game in moments(name, seed, players=players, difficulty=difficulty)):
        position = latest_position(game) if game.position()["turn"] else None
        if position and not position.get("top") and "vestalis" not in str(position["seats"]):
            left = sum(pile.get("epidemic") or pile.get("revolt") or 0 for pile in position["piles"])
            assert with_crises_left(position, left).position() == position
            seen += 1
    assert seen > 10


def deck_entries(game):
    kinds = {"card-turned": "top", "bottom-turned": "bottom", "banished": "remove", "put-back": "order"}
    return [
        f"{kinds[each.kind]} {each.args['card']}"
        for step in game.history
        for each in step.happenings
        if each.kind in kinds
    ]


@pytest.mark.parametrize("name", CARD_GAMES)
def test_the_deck_alone_gives_the_whole_games_odds(name):
    compared = 0
    for game in (game for seed in range(12) for game in moments(name, seed)):
        position = game.position()
        if position["step"] == "actions" and position["actions"] == 4 and not game.outcome and not game.state.respite:
            deck, odds = Deck.read("\n".join(["vallum-deck: 1", f"game: {name}", *deck_entries(game)])), game.odds()
            if not odds.crisis:
                assert {each.card: each.next_step for each in deck.chances()} == pytest.approx(
                    {card: each.chance for card, each in odds.cards.items()}
                )
                compared += 1
    assert compared > 10


def test_a_deck_file_of_version_1_reads_however_it_is_typed_and_resumes(command, tmp_path):
    text = (Path(__file__).parents[1] / "samples" / "deck-1.txt").read_text("utf-8")
    assert Deck.read(text).record() == text
    (tmp_path / "deck.txt").write_text(text.upper().replace("\n", " \r\n\r\n").replace("SAO-", "São "), "utf-8-sig")
    shown = command("play --resume deck.txt", "tokyo\nparis\nbottom paris\nundo\nundo\nquit")
    assert "No: Tokyo lies deeper in the deck" in shown
    assert "Layer 1: 100%" in shown
    assert Deck.read((tmp_path / "deck.txt").read_text("utf-8-sig")).entries == Deck.read(text).entries[:-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("vallum-deck: 2\ngame: pandemic", "not a Vallum deck"),
        ("vallum-deck: 1\ngame: rome-must-fall", "only Pandemic and Fall of Rome"),
        ("vallum-deck: 1\ngame: pandemic\ntop paris\ntop paris", "line 4: Paris is in the discard pile"),
        ("vallum-deck: 1\ngame: pandemic\nflip paris", "line 3: 'flip paris' is not an entry"),
    ],
)
def test_a_bad_deck_file_is_refused_with_its_cause(text, cause, command, tmp_path):
    (tmp_path / "deck.txt").write_text(text)
    assert cause in command("play --resume deck.txt", status=2)
