"""`analyse`, `hint` and `review` as Python calls, and the statistics behind an analysis."""

import json
import random
from dataclasses import asdict
from itertools import permutations

import pandas
import puzzles
import pytest
from small_sheets import SMALL

import vallum
from vallum.bots.calibration import calibrated
from vallum.coach.analysis.intervals import mean_chance, paired_margin
from vallum.coach.analysis.lines import parts_by_turn
from vallum.engine.game import Game, match_of

QUICK = {"samples": 32, "workers": 1}
WALKS = ["drive chicago; drive montreal; end", "drive miami; drive bogota; end"]


def pandemic(seed=7):
    return vallum.new_game("pandemic", seed=seed, roles=["medic", "scientist"], first="p1")


def played(game, turns):
    bot = vallum.bot("random", seed=1)
    while not game.outcome and game.position()["turn"] <= turns:
        game.play(bot.choose(game))
    return game


def test_a_win_is_found_and_a_line_that_misses_it_is_told_why():
    game = Game(puzzles.needs_a_card())
    found = vallum.analyse(game, ["drive delhi", "end"], best=1, **QUICK)
    best, begun, idle = found.lines
    assert (found.best, best.source, best.win_chance, best.low, best.high) == (best, "search", 1, 1, 1)
    assert best.moves == ("drive delhi", "take delhi p2", "drive kolkata", "cure black")
    assert (begun.moves, begun.given, begun.verdict, begun.same_as) == (best.moves, 1, "equal", 1)
    assert (idle.win_chance, idle.difference, idle.difference_high, idle.verdict) == (0, -1, -1, "lower")
    assert idle.reason.startswith("passes up a win")
    assert game.history == ()


def test_the_interval_holds_a_chance_that_is_known():
    """With the cure in hand for the next turn, all turns on whether Santiago is one of two cards out of four."""
    seats = [{"role": "scientist", "city": "tokyo", "hand": []}, {"role": "medic", "hand": puzzles.BLACK}]
    board = {"cured": ["blue", "red", "yellow"], "eradicated": ["blue", "red"], "outbreaks": 7}
    board |= {"cubes": {"santiago": {"yellow": 3}}, "infection_deck": [["santiago", "paris", "essen", "milan"]]}
    game = Game(puzzles.pandemic(seats, unseen=["lima", "osaka"], **board))
    (line,) = vallum.analyse(game, "end", best=0, samples=1000).lines
    # It is shown as `master`'s chance, so the true half is put through the same correction.
    assert line.low < calibrated(0.5, "pandemic", "master", match_of(game).state) < line.high
    assert 0.02 < line.high - line.low < 0.12


def test_lines_meet_the_same_cards_which_owe_nothing_to_the_games_seed_or_the_other_lines():
    game = pandemic()
    found = vallum.analyse(game, WALKS, best=0, samples=160, workers=2)
    other = next(line for line in found.lines if line != found.best)
    assert other.difference == other.win_chance - found.best.win_chance
    assert other.difference_low < other.difference < other.difference_high
    assert other.difference_high - other.difference_low < other.high - other.low  # unpaired, it would be wider
    assert vallum.analyse(game.copy(seed=99), WALKS, best=0, samples=160, workers=1) == found
    alone = vallum.analyse(game, WALKS[1], best=0, samples=160).best
    assert alone.win_chance == found.lines[1].win_chance
    assert vallum.analyse(game, WALKS[1], best=0, samples=160, sample_seed=1).best.win_chance != alone.win_chance


def test_two_ways_to_one_position_are_equal():
    ways = ["drive chicago; drive atlanta; end", "drive miami; drive atlanta; end"]
    _, second = vallum.analyse(pandemic(), ways, best=0, **QUICK).lines
    assert (second.verdict, second.same_as, second.difference_low, second.difference_high) == ("equal", 1, 0, 0)


def test_samples_that_are_played_to_the_end_are_each_won_or_lost():
    game = vallum.new_game("pandemic", seed=7, difficulty="legendary")
    short, long = (vallum.analyse(game, "end", best=0, ahead=turns, **QUICK).best for turns in (1, 99))
    assert long.high - long.low > 1.5 * (short.high - short.low)


@pytest.mark.parametrize(
    ("name", "options"),
    [("pandemic", {"mutation": True, "virulent_strain": True}), ("fall-of-rome", {}), ("rome-must-fall", {})],
)
def test_a_turn_of_a_record_is_scored_with_what_was_played_and_every_line_can_be_played(name, options):
    game = played(vallum.new_game(name, seed=2, **options), 2)
    found = vallum.analyse(game, turn=2, best=3, **QUICK)
    *best, last = found.lines
    assert [line.source for line in found.lines] == ["search"] * len(best) + ["played"]
    assert [line.win_chance for line in best] == sorted((line.win_chance for line in best), reverse=True)
    assert len({line.moves for line in best}) == len(best) > 1
    first = parts_by_turn(match_of(game))[2][0]
    assert last.moves == tuple(step.notation for step in game.history[first : first + last.given])
    assert game.history[first + last.given].seat is None
    while len(game.history) > first:
        game.undo()
    assert (found.turn, game.position()["turn"]) == (2, 2)
    for line in found.lines:
        twin = game.copy()
        for move in line.moves:
            twin.play(move)
        assert [step.seat is None for step in twin.history[first:]].index(True) == len(line.moves)
    frame = pandas.DataFrame(found.lines)
    assert (list(frame.columns), list(frame.number)) == (list(asdict(last)), list(range(1, len(best) + 2)))


def test_a_solved_sheet_gives_the_exact_best_assignments(command, tmp_path):
    (tmp_path / "sheet.json").write_text(json.dumps(SMALL))
    command("solve --sheet sheet.json")
    game, master = vallum.new_game("rome-must-fall", sheet=SMALL, seed=3), vallum.bot("master")
    for _ in range(2):
        game.play(next(move for move in game.legal_moves() if str(move).startswith("assign")))
    trackers = sorted({str(move).split()[1] for move in game.legal_moves()})
    dice, chances = [die for values in game.position()["dice"].values() for die in values], []
    for order in set(permutations(dice)):
        twin = game.copy()
        for tracker, die in zip(trackers, order, strict=True):
            twin.play(f"assign {tracker} {die}")
        chances.append(master.win_chance(twin))
    found = vallum.analyse(game, best=5)
    assert (found.method, found.samples, len(set(chances)) > 3) == ("exact", 0, True)
    assert [line.win_chance for line in found.lines] == pytest.approx(sorted(chances, reverse=True)[:5], abs=2e-6)
    assert all(line.low == line.win_chance == line.high for line in found.lines)


def test_an_estimate_claims_no_interval_and_says_how_far_a_reason_goes(tmp_path, monkeypatch):
    monkeypatch.setenv("VALLUM_CACHE", str(tmp_path))
    game = vallum.new_game("rome-must-fall", seed=7, sheet=SMALL | {"trackers": SMALL["trackers"][::-1]})
    highest = max(game.position()["dice"]["white"])
    found = vallum.analyse(game, f"reroll white {highest}", best=1)
    assert (found.method, found.lines[1].low, found.lines[1].difference_high) == ("estimated", None, None)
    assert found.lines[1].reason.endswith("(as far as the line goes)")


def test_set_up_is_turn_zero_and_each_of_its_moves_is_a_part():
    game = played(vallum.new_game("fall-of-rome", seed=2), 0)
    made = [step.notation for step in game.history if step.seat]
    (line,) = vallum.analyse(game, turn=0, part=2, best=0, **QUICK).lines
    assert line.moves == (made[1],)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"turn": 9}, "turn: .* 1 to 2"),
        ({"turn": 1, "part": 7}, "part: "),
        ({"part": 2}, "name the turn too"),
        ({"samples": 5}, "samples: .* 32"),
        ({"samples": 10**9}, "samples: "),
        ({"best": 0}, "best: .* 1 to 8"),
        ({"ahead": 0}, "ahead: "),
        ({"workers": 0}, "workers: "),
        ({"sample_seed": "x"}, "seed: "),
        ({"lines": 3}, "lines: '?3'? is neither"),
        ({"lines": iter(lambda: "end", None)}, "the limit is 20 lines"),
    ],
)
def test_a_bad_argument_is_named(arguments, words):
    with pytest.raises(vallum.OptionError, match=words):
        vallum.analyse(played(pandemic(), 1), **arguments)


def test_a_game_without_a_decision_or_without_a_coach_is_refused(pig):
    over, undealt = played(pandemic(), 99), vallum.new_game("pandemic", manual=True)
    for call, game, words in [
        (vallum.analyse, over, "name the turn"),
        (vallum.hint, over, "is over"),
        (vallum.analyse, undealt, "card or die is due"),
        (vallum.hint, undealt, "card or die is due"),
        (vallum.review, "game.txt", "is not a game"),
        (vallum.analyse, vallum.new_game(pig.name), "has no analysis"),
        (vallum.hint, vallum.new_game(pig.name), "has no hints"),
    ]:
        with pytest.raises(vallum.VallumError, match=words):
            call(game)


def test_untrained_house_rules_are_said():
    with pytest.warns(vallum.UntrainedWarning):
        found = vallum.analyse(vallum.new_game("pandemic", seed=7, hand_limit=5), "end", best=0, **QUICK)
    assert found.untrained


def test_a_hint_for_one_seat_uses_no_other_hand():
    game = Game(puzzles.needs_a_lift(holder=1))
    hints = vallum.hint(game)
    assert (hints[0].win_chance, hints[0].moves[0]) == (1, "play airlift p1 tokyo")
    assert list(pandas.DataFrame(hints).columns) == ["number", "win_chance", "moves", "after_dice", "summary"]
    assert not any("airlift" in move for hint in vallum.hint(game, seat="P1") for move in hint.moves)
    with pytest.raises(vallum.OptionError, match="seat"):
        vallum.hint(game, seat="p3")
    with pytest.raises(vallum.OptionError, match="no private hands"):
        vallum.hint(vallum.new_game("fall-of-rome"), seat="p1")


def test_the_review_in_python_is_that_of_the_command(command):
    game = played(vallum.new_game("rome-must-fall", seed=5), 3)
    game.save("game.txt")
    found = vallum.review(game)
    assert json.loads(json.dumps(asdict(found))) == json.loads(command("review game.txt --json"))
    assert pandas.DataFrame(found.turns).loss.sum() == pytest.approx(found.loss)
    assert found.loss > 0


@pytest.mark.parametrize(
    ("draw", "truth"),
    [
        (lambda rng: rng.betavariate(8, 2), 0.8),
        (lambda rng: float(rng.random() < 0.98), 0.98),
        (lambda rng: 0.95 * (rng.random() < 0.9), 0.855),
    ],
)
def test_the_interval_of_a_chance_covers_the_truth_as_often_as_it_says(draw, truth):
    rng = random.Random(1)
    intervals = [mean_chance([draw(rng) for _ in range(128)]) for _ in range(600)]
    assert 0.92 < sum(low <= truth <= high for _, low, high in intervals) / len(intervals) < 0.98


def test_samples_that_all_agree_are_not_taken_for_certainty():
    assert mean_chance([1.0] * 100) == pytest.approx((1, 0.963, 1), abs=1e-3)
    assert paired_margin([0.0] * 100) == 0.03
    assert paired_margin([0.1, -0.1] * 50) == pytest.approx(1.96 * 0.1 / 99**0.5, rel=1e-4)
