"""At a real table: what is not asked, and the instructions that stay until they are ticked off."""

import random
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import matches
import pytest
from tap_count import count_taps

from vallum.coach.companion.entries import enter_certain_cards
from vallum.service.storage.lists import listing
from vallum.service.storage.loading import load
from vallum.service.storage.store import FILE_NAME, Store, is_intact
from vallum.tables.model import Settings
from vallum.tables.scene import scene
from vallum.tables.table import HOST, Table

SEATS = [{"role": "dispatcher"}, {"role": "scientist"}]


def real_table(game):
    return Table.around(game, [], Settings(companion=True), {})


def at(*moves, **position):
    table = real_table(matches.from_position({"game": "pandemic", "seats": SEATS} | position, manual=True))
    for move in moves:
        table = table.play(HOST, [move])
    return table


def to_do(table):
    return [each["text"] for each in scene(table)["instructions"] if not each["ticked"]]


def all_ticked(table):
    return table.ticked(range(len(table.instructions)))


def test_instructions_outlast_entries_and_merge():
    table = at("drive chicago", "treat blue", "treat blue", "drive montreal", cubes={"chicago": {"blue": 3}})
    assert to_do(table) == ["Take 2 blue off Chicago.", "Move Dispatcher to Montreal."]
    table = table.ticked([1]).play(HOST, ["end", "draw paris"]).play(HOST, ["draw essen"])
    assert to_do(table.play(HOST, ["infect chicago"])) == ["Take 1 blue off Chicago."]


def test_undo_drops_what_was_not_done_and_reverses_what_was():
    table = at("drive chicago", "direct paris", seats=[SEATS[0] | {"hand": ["paris"]}, SEATS[1]])
    assert to_do(table.undo()) == ["Move Dispatcher to Chicago."]
    undone = all_ticked(table).undo()
    assert sorted(to_do(undone)) == ["Move Dispatcher to Chicago.", "Reverse this: Dispatcher: discard Paris."]
    assert to_do(undone.play(HOST, ["direct paris"])) == []


def pieces(table):
    board = scene(table)["board"]
    cubes = {(city, colour): count for city, colours in board["cubes"].items() for colour, count in colours.items()}
    counted = {("cubes", *place): count for place, count in cubes.items()}
    counted |= {("legions", city): count for city, count in board["legions"].items()}
    counted |= {("base", city): 1 for city in board["bases"]}
    placed = {("pawn", f"p{number}"): seat["city"] for number, seat in enumerate(board["seats"], start=1)}
    return Counter(counted), placed | {("damage",): board["damage"]}


@pytest.mark.parametrize("name", ["pandemic", "fall-of-rome"])
@pytest.mark.parametrize("seed", range(3))
def test_a_board_that_follows_the_instructions_late_and_through_undos_is_the_games(name, seed):
    luck, table = random.Random(seed), real_table(matches.new_game(name, seed=seed, manual=True))
    counted, placed = pieces(table)
    while table.playing:
        game = table.game
        move = luck.choice([*game.chances()] or [str(move) for move in game.legal_moves()])
        table = table.undo() if table.stored.marks and luck.random() < 0.15 else table.play(HOST, [move])
        if luck.random() < 0.7:
            continue
        for each in table.instructions:
            key = (each.kind, *each.subject.values())
            if each.path:
                assert placed[key] == each.path[0]
                placed[key] = each.path[1]
            elif each.kind in ("cubes", "legions", "base"):
                counted[key] += each.count
            elif each.kind == "pawn-placed":
                placed["pawn", each.subject["seat"]] = each.subject["city"] if each.count > 0 else None
        table = all_ticked(table)
        assert counted == pieces(table)[0]
        assert not table.game.position()["turn"] or placed == pieces(table)[1]


def test_a_card_ends_a_spent_turn_and_one_undo_takes_back_both():
    assert scene(at("drive chicago"))["next_entry"] is None
    table = at("drive chicago", actions=1)
    moves = next(each["moves"] for each in scene(table)["next_entry"]["entry"] if each["card"] == "paris")
    assert moves == ["end", "draw paris"]
    assert table.play(HOST, moves).undo().game.position() == table.game.position()


def test_a_card_closes_a_window_but_never_one_before_a_shuffle():
    seats = [SEATS[0] | {"hand": ["resilient-population"]}, SEATS[1]]
    table = at("end", "draw paris", "draw essen", seats=seats, infection_discard=["lima"])
    assert scene(table)["next_entry"]["entry"][0]["moves"][0] == "continue"
    piles = [{"cards": 3, "epidemic": True}]
    table = at("end", "draw epidemic", "draw essen", "bottom tokyo", seats=seats, piles=piles)
    assert (scene(table)["next_entry"], bool(scene(table)["controls"]["window"])) == (None, True)


def test_cards_that_are_certain_in_any_order_are_entered_and_taken_back_with_their_entry():
    before = at("end", "draw paris", infection_deck=[["lima", "tokyo"]])
    table = before.play(HOST, ["draw essen"])
    assert table.game.position()["cubes"] == {"lima": {"yellow": 1}, "tokyo": {"red": 1}}
    assert "Take Lima from its deck: no other card can be next." in to_do(table)
    assert (table.undo().game.position(), to_do(table.undo())) == (before.game.position(), [])


@pytest.mark.parametrize(
    "position",
    [
        {"infection_deck": [["lima", "tokyo", "cairo"]]},
        {"infection_deck": [["lima", "santiago"]], "cubes": {"santiago": {"yellow": 3}, "lima": {"yellow": 3}}}
        | {"outbreaks": 7},
    ],
)
def test_a_card_is_asked_for_if_it_or_the_order_may_matter(position):
    assert at("end", "draw paris", "draw essen", **position).game.awaiting == "chance"


def test_no_die_is_ever_taken_for_certain():
    game, luck = matches.new_game("rome-must-fall", manual=True), random.Random(1)
    while not game.outcome:
        assert enter_certain_cards(game) == []
        game.play(luck.choice([*game.chances()] or game.legal_moves()))


def test_a_shortcut_walks_and_treats():
    table = at(cubes={"montreal": {"blue": 3}, "tehran": {"black": 3}})
    (shortcut,) = scene(table)["shortcuts"]
    assert (shortcut["city"], [each["number"] for each in shortcut["choices"]]) == ("montreal", [1, 2])
    assert table.play(HOST, shortcut["choices"][1]["moves"]).game.position()["cubes"]["montreal"] == {"blue": 1}


def test_the_nearest_cities_and_direct_flights_are_listed():
    table = at(seats=[SEATS[1] | {"hand": ["chicago", "tokyo"]}, SEATS[0]], actions=1)
    listed = sorted(each["moves"][0] for each in scene(table)["destinations"])
    assert listed == ["direct tokyo", "drive chicago", "drive miami", "drive washington"]


def test_a_bot_takes_its_whole_turn_in_one_request_and_undo_passes_over_it(server):
    table = server.new("pandemic", companion=True, roles=["medic", "scientist"], bots=["casual", None], first="p1")
    while entry := (before := server.scene(table))["entry"]:
        server.play(table, *entry[-1]["moves"])
    assert before["bot_waits"]  # the last cards are Events, or this has nothing to wait for
    assert server.post(table, "bot", one_move=True).json()["bots"]["due"] == "p1"
    after = server.post(table, "bot").json()
    assert (after["revision"], after["bots"]["due"], after["follows_on"]) == (before["revision"] + 2, None, True)
    assert after["board"]["actions"] == 0 or after["bots"]["asking"]
    assert server.post(table, "undo").json()["entry"][0]["verb"] == "deal"


@pytest.mark.parametrize("record", ["cure-flown-away.txt", "battle-broken-off.txt"])
def test_following_a_game_takes_few_taps_beside_the_first_release(record):
    game = matches.load(Path(__file__).parents[1] / "reviewed" / record)
    now, first = count_taps(game), count_taps(game, first_release=True)
    assert now.set_up <= 19
    assert now.entries <= 0.6 * first.entries
    assert now.entries + now.moves <= 0.8 * (first.entries + first.moves)


def test_the_sample_of_version_5_keeps_its_instructions_and_the_older_checksums(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((Path(__file__).parents[1] / "samples" / "database-5.sql").read_text("utf-8"))
    with closing(Store(tmp_path)) as store:
        assert all(is_intact(store.row(table)) for (table,) in store.read("SELECT id FROM tables WHERE checksum"))
        (row,) = [row for row in listing(store, "playing", limit=9, offset=0) if row.get("companion")]
        assert scene(load(store, row["id"]))["instructions"] == [
            {"text": "Take 3 blue off Paris.", "ticked": False},
            {"text": "Add 3 yellow to Lagos.", "ticked": True},
        ]
        store.write("UPDATE tables SET instructions = NULL")  # as a table of an earlier version has
        assert to_do(load(store, row["id"])) == ["Add 3 yellow to Lagos."]
