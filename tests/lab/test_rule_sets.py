"""Comparisons of rules: that the rest of each deal is the same, blank cards, many sides, and their rows."""

import csv
import json
import random
import shutil
from pathlib import Path

import matches
import pytest

import vallum
from vallum.engine.starting import from_record
from vallum.lab.statistics import Pairs

SAMPLES = Path(__file__).parents[1] / "samples"
CARD_GAMES = {"pandemic": "infect", "fall-of-rome": "invade"}


def steps_of(folder, row):
    (path,) = folder.glob(f"*-{row.side}-*-{row.number}.txt")
    return [step.notation for step in matches.load(path).history]


def cards(steps, *verbs):
    return [step.split()[1] for step in steps if step.split()[0] in verbs]


def until_reshuffle(steps):
    return steps[: next((place for place, step in enumerate(steps) if step.startswith("bottom")), len(steps))]


def begin_alike(first, second, least):
    length = min(len(first), len(second))
    return length >= least and first[:length] == second[:length]


class Plain:
    """It never plays an Event or uses a power, so it takes cards only from the top of each deck."""

    def choose(self, game):
        moves = [move for move in game.legal_moves() if str(move).split()[0] not in ("play", "consult")]
        return random.choice([move for move in moves if str(move) != "end 3"])


@pytest.mark.parametrize("game", CARD_GAMES)
def test_a_change_of_rules_leaves_the_rest_of_each_deal_alone(game, tmp_path):
    same = ["usual", "hand-limit=5", "blank=all"]
    result = vallum.compare(
        game, *same, "difficulty=heroic", "events=none", "players=3", bot=Plain, games=5, records=tmp_path
    )
    assert len({row.seed for row in result.rows}) == 5
    usual = {row.number: (row, steps_of(tmp_path, row)) for row in result.rows if row.side == "a"}
    differ = set()
    for row in result.rows:
        (first, ours), theirs = usual[row.number], steps_of(tmp_path, row)
        threats = (cards(until_reshuffle(steps), CARD_GAMES[game]) for steps in (ours, theirs))
        assert begin_alike(*threats, least=9)
        assert row.roles.startswith(first.roles)
        drawn = [cards(steps, "deal", "draw") for steps in (ours, theirs)]
        if row.label not in same:
            drawn = [[card for card in each if card not in ("epidemic", "revolt")] for each in drawn]
        if row.label in ("events=none", "players=3"):
            events = matches.new_game(game).rules.words.event.names.values()
            drawn = [[card for card in each if card not in events] for each in drawn]
        assert begin_alike(*drawn, least=6)
        differ |= {row.side} if ours != theirs else set()
    assert differ >= set("bdef")


@pytest.mark.parametrize(
    "options",
    [
        {"game": "pandemic", "roles": ["contingency-planner", "medic"], "private_hands": [False, True]},
        {"game": "pandemic", "mutation": True, "players": 4},
        {"game": "fall-of-rome", "roles": ["vestalis", "consul"]},
        {"game": "fall-of-rome", "players": 1},
    ],
)
def test_a_blank_card_is_never_played_or_seen_and_is_discarded_first(options, tmp_path):
    events = set(vallum.simulate(**options, blank="all", games=1).rows[0].blank.split("+"))

    class Watcher:
        def choose(self, game):
            position = game.position()
            assert not events & {card for seat in position["seats"] for card in seat["hand"]}
            assert not events & set(position["discard"])
            return random.choice([move for move in game.legal_moves() if str(move)[:3] == "end"] or game.legal_moves())

    bots = ["random"] + [Watcher] * ("private_hands" not in options)  # a guess at a hand may hold one
    for bot in bots:
        run = vallum.simulate(**options, bot=bot, blank="all", games=6, hand_limit=5, records=tmp_path, workers=1)
        assert any(row.blanks_drawn for row in run.rows)
        discarded = 0
        for path in tmp_path.glob("*.txt"):
            replay = from_record(path.read_text().partition("\n\n")[0], manual=True)
            for step in matches.load(path).history:
                blanks = {f"discard {event}" for event in events} & set(map(str, replay.legal_moves()))
                assert not step.notation.startswith(("play", "plan"))
                assert step.notation in (blanks or [step.notation])
                discarded += bool(blanks)
                replay.play(step.notation)
        assert discarded or bot == "random"


def test_the_search_plays_alike_until_the_blank_card_is_drawn(tmp_path):
    result = vallum.compare("usual", "blank=airlift", bot="casual", games=8, records=tmp_path, stop_early=False)
    played = 0
    for usual, blank in zip(result.rows[:8], result.rows[8:], strict=True):
        ours, theirs = steps_of(tmp_path, usual), steps_of(tmp_path, blank)
        drawn = [place for place, step in enumerate(theirs) if step in ("deal airlift", "draw airlift")]
        assert blank.blanks_drawn == len(drawn)
        end = drawn[0] + 1 if drawn else None
        assert ours[:end] == theirs[:end]
        assert not any(step.startswith("play airlift") for step in theirs)
        played += any(step.startswith("play airlift") for step in ours)
    assert played
    alone = vallum.simulate("pandemic", "casual", blank="airlift", games=8)
    assert [row.decisions for row in alone.rows] == [row.decisions for row in result.rows[8:]]


def test_each_side_is_measured_against_the_first_overall_and_in_each_setting():
    sides = ("epidemics=7", "epidemics=1,7", "random")
    result = vallum.compare(*sides, bot="casual", players=[2, 3], games=8, stop_early=False)
    assert [side.label for side in result.sides] == ["epidemics=7", "epidemics=1", "epidemics=7", "random"]
    assert [(each.players, each.side) for each in result.settings] == [(n, side) for n in (2, 3) for side in "abcd"]

    def wins(side, players):
        return [row.won for row in result.rows if row.side == side and players in (None, row.players)]

    for each in (*result.sides, *result.settings):
        first, own = (wins(side, getattr(each, "players", None)) for side in ("a", each.side))
        assert (each.games, each.wins) == (len(own), sum(own))
        if each.side != "a":
            assert each.difference == pytest.approx((sum(first) - sum(own)) / len(own))
            assert each.won_alone == sum(ours > theirs for ours, theirs in zip(own, first, strict=True))
            assert each.low <= each.difference <= each.high
    assert result.difference == result.sides[1].difference < 0
    assert (result.sides[2].difference, result.sides[2].error) == (0, 0)


def test_a_deal_that_is_played_in_several_settings_counts_once():
    once, thrice = Pairs(), Pairs()
    for first, second in [(True, False)] * 9 + [(False, True)] * 3 + [(True, True)] * 8:
        once.add(first, second)
        thrice.add_deal([(first, second)] * 3)
    assert (thrice.games, thrice.difference) == (60, pytest.approx(0.3))
    assert (thrice.interval(), thrice.interval_at_any_stop()) == (once.interval(), once.interval_at_any_stop())
    assert thrice.error == pytest.approx(((12 / 20 - 0.3**2) / 20) ** 0.5)


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_a_comparison_that_is_cut_off_anywhere_resumes_and_stops_at_the_same_deal(name, tmp_path):
    def run():
        return vallum.compare("casual", "random", "random hand-limit=6", epidemics=1, rows=path, resume=True)

    path = tmp_path / name
    whole, written = run(), path.read_bytes()
    assert whole.stopped_early
    assert len(whole.rows) == 3 * whole.games
    for cut in (len(written) * 2 // 3, len(written) - 5, len(written)):
        path.write_bytes(written[:cut])
        again = run()
        assert (again.sides, again.rows, path.read_bytes()) == (whole.sides, whole.rows, written)
        assert again.resumed > whole.games
    assert again.resumed == len(whole.rows)


def test_a_comparisons_rows_of_version_2_resume(command, tmp_path):
    shutil.copy(SAMPLES / "rows-2-sides.csv", tmp_path / "rows.csv")
    line = "compare fall-of-rome usual hand-limit=6 blank=carpe-diem --bot random --games 3 --json --rows"
    assert json.loads(command(f"{line} rows.csv --resume"))["resumed"] == 6
    command(f"{line} whole.csv")
    resumed, whole = (
        sorted([*(row | {"version": ""}).items()] for row in csv.DictReader(Path(name).read_text().splitlines()))
        for name in ("rows.csv", "whole.csv")
    )
    assert resumed == whole


def test_each_blank_means_the_events_that_the_player_deck_may_hold():
    def blanks(**options):
        return [each.blank for each in vallum.simulate("fall-of-rome", blank="each", games=1, **options).settings]

    assert blanks(events=["vae-victis", "carpe-diem"]) == ["carpe-diem", "vae-victis"]
    assert len(blanks(players=1)) == 13


def test_the_command_names_each_side_and_setting(command):
    shown = command("compare usual blank=each --bot random --events airlift,forecast --players 2,3 --games 2")
    for part in ("blank=airlift", "A less C: +0.0", "3 players", "Played by random", "do not tell A from B, C."):
        assert part in shown


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pandemic expert", "give two sides or more"),
        ("usual hand-limt=6", "hand-limit"),
        ("usual hand-limit=3", "from 5 to 9"),
        ("usual hand-limit=six", "'six' is not a whole number"),
        ("usual blank=airlft", "airlift"),
        ("usual blank=airlift --events forecast", "airlift is not in this game"),
        ("usual blank=each --events none", "has no Events"),
        ("rome-must-fall usual blank=each", "has no Events"),
        ("fall-of-rome usual private-hands", "are not private"),
        ("usual strict-events=maybe", "yes or no"),
        ("usual players=3 --players 2,4", "the settings differ in it"),
        ("usual roles=pairs hand-limit=all", "too many sides"),
        ("usual caput-mundi", "caput"),
        ("random random --resume", "give the file of --rows"),
    ],
)
def test_a_comparison_that_makes_no_sense_is_refused_before_anything_is_written(line, cause, command):
    assert cause in command(f"compare {line} --games 1 --records games", status=2)
    assert not Path("games").exists()
