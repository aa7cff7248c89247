"""Rome Must Fall's solver, held to the rules by a plain search through `Game`."""

import json
import math
import random
import subprocess
import sys
from functools import cache, partial
from pathlib import Path

import matches
import numpy as np
import pytest
from small_sheets import HUGE, SMALL, sheet

import vallum
from vallum.games.rome_must_fall.bot.boards import AIM, BRILLIANCE, FIRES, RED_DICE, board_of, model_of
from vallum.games.rome_must_fall.bot.estimate import Estimate, shipped_estimate
from vallum.games.rome_must_fall.bot.lookahead import Lookahead
from vallum.games.rome_must_fall.bot.tracks import PRICES, tracks_of
from vallum.games.rome_must_fall.coach.survival import advise
from vallum.games.rome_must_fall.rules.sheet import built_in_sheet
from vallum.games.rome_must_fall.solver import disk_cache
from vallum.games.rome_must_fall.solver.induction import Induction
from vallum.games.rome_must_fall.solver.scope import Scope
from vallum.games.rome_must_fall.solver.solution import START, Solution, UnsolvedError, solution_of
from vallum.games.rome_must_fall.solver.twins import twin_labels
from vallum.games.rome_must_fall.training.random_sheets import edited_sheet, random_sheet, varied_sheet

GAME = "rome-must-fall"
TRACKERS = ["vandals", "visigoths", "franks", "war-at-sea", "huns", "ostrogoths"]
ABILITIES = ["salt-mines", "roman-offensive", "grain-production", "manpower-pool"]


def at(manual=True, seed=0, **position):
    return matches.from_position({"game": GAME, **position}, manual=manual, seed=seed)


def plain_search(game, at_the_end, idle=()):
    """Every move and every die, up to where `at_the_end` has a value. It knows nothing of the solver.

    Dice are placed in one order. Those on `idle` trackers, where no die can win, are not told apart.
    """
    known, state = {}, game.state

    def value():
        if (found := at_the_end(game)) is not None:
            return found
        order = [TRACKERS[state.order[place]] for place in range(6)]
        dice = [state.assigned[TRACKERS.index(name)] for name in order]
        waiting = [name for name, die in zip(order, dice, strict=True) if not die]
        free = min(waiting, key=idle.__contains__, default=None)
        unseen = state.copy()
        for name in [*order[: state.resolved], *idle]:
            unseen.assigned[TRACKERS.index(name)] = bool(unseen.assigned[TRACKERS.index(name)])
        if free in idle:
            unseen.dice.cast("B")[:] = bytes(14)
        key = unseen.snapshot()
        if key not in known:
            moves = [str(move) for move in game.legal_moves()]
            moves = [move for move in moves if not move.startswith("assign") or move.split()[1] == free]
            chances = game.chances()
            known[key] = (
                sum(chance * after(step) for step, chance in chances.items()) if chances else max(map(after, moves))
            )
        return known[key]

    def after(step):
        game.play(step)
        found = value()
        game.undo()
        return found

    return value()


def ends_in(*reasons):
    return lambda game: float(game.outcome.reason in reasons) if game.outcome else None


def mid_turn(rng, own_sheet, turn):
    """A position with few ways to place the dice, at any step."""
    lengths = {each["id"]: len(each.get("path") or each["raids"]) for each in own_sheet["trackers"]}
    low, red = rng.randint(1, 5), rng.randint(0, 1)
    game = at(
        sheet=own_sheet,
        turn=turn,
        step="adjust",
        dice={"white": [rng.choice([6, 6, 6, 3])] * (5 - red) + [low], "red": [rng.randint(1, 3)] * red},
        red_dice=rng.randint(red, 3),
        cubes=rng.randint(0, 5),
        fires=rng.randint(0, 3),
        lost={name: rng.randint(0, length) for name, length in lengths.items()},
        abilities=[name for name in ABILITIES if rng.random() < 0.6],
        used=rng.sample(["salt-mines", "grain-production"], rng.randint(1, 2)),
    )
    for _ in range(rng.choice([0, 0, 1, 3, 8, 11])):
        step = rng.choice(list(game.chances()) or game.legal_moves())
        game.play(step)
        if game.outcome or game.state.turn > turn:
            game.undo()
    return game


def noise(turn, boards):
    """Prospects with no order in them, so that nothing can lean on more being better."""
    return np.array([[random.Random(f"{board} {cubes}").random() for cubes in range(6)] for board in boards], "f")


@pytest.mark.parametrize("seed", range(16))
def test_looking_through_a_turn_agrees_with_the_rules_whatever_comes_after(seed):
    rng = random.Random(seed)
    own_sheet = [SMALL, built_in_sheet().as_json(), random_sheet(np.random.default_rng(seed))][seed % 3]
    game = mid_turn(rng, own_sheet, turn := rng.randint(1, 11))
    prospect = cache(lambda board: noise(0, [board])[0])

    def next_turn(game):
        if game.outcome:
            return 0.0
        return float(prospect(board_of(game.state))[game.state.cubes]) if game.state.turn > turn else None

    found = Lookahead(model_of(game.state), 0, turn, noise).chance(game.state)
    assert found == pytest.approx(plain_search(game, next_turn), abs=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_the_last_turn_is_exact_with_no_solve_for_both_aims(seed):
    game = mid_turn(random.Random(f"last {seed}"), built_in_sheet().as_json(), 12)
    survival = plain_search(game, ends_in("brilliant", "survived"))
    assert vallum.bot("master").win_chance(game) == pytest.approx(survival, abs=1e-6)
    assert vallum.bot("expert").win_chance(game) == pytest.approx(survival, abs=1e-6)
    if game.awaiting == "decision":
        assert advise(game).exact
        assert advise(game, BRILLIANCE).chance == pytest.approx(plain_search(game, ends_in("brilliant")), abs=1e-6)


@pytest.mark.parametrize(
    "position",
    [
        {"abilities": ["salt-mines"], "red_dice": 3, "fires": 3, "cubes": 1},
        {"abilities": ["roman-offensive", "manpower-pool"], "red_dice": 0, "fires": 2, "cubes": 0},
    ],
)
def test_a_solved_turn_agrees_with_a_plain_search_through_its_whole_roll(position):
    blank = [None] * 3
    own_sheet = sheet(
        war_at_sea=([9] * 10 + [3, 9], None),
        huns=(9, None),
        franks=(9, *blank),
        visigoths=(9, *blank),
        vandals=(4, None, "fire"),
        ostrogoths=([2] * 10 + [4, 3], "rome"),
    )
    last_attack = {"step": "hold", "assigned": dict.fromkeys(TRACKERS, 5), "resolved": 5, "black": 1}
    position = position | {"cubes": 1 + position["cubes"], "lost": {"vandals": 1}}
    game = at(sheet=own_sheet, turn=11, **last_attack, **position)
    exact = plain_search(game, ends_in("brilliant", "survived"), ("war-at-sea", "huns", "franks", "visigoths"))
    assert 0.02 < exact < 0.98
    assert vallum.bot("master").win_chance(game) == pytest.approx(exact, abs=1e-6)


@pytest.fixture(scope="module")
def small():
    solution = solution_of(model_of(at(sheet=SMALL).state))
    solution.solve()
    return solution


def assert_tables_agree_with_looking_ahead(solution, own_sheet, turns):
    rng, scope = random.Random(1), solution.scope
    for turn in turns:
        board = int(rng.choice(scope.fronts[turn])) | rng.choice(scope.raids[turn]) | rng.randint(0, 3) << RED_DICE
        lost = {name: board >> shift & 31 for name, shift in zip(TRACKERS, (15, 10, 5, 30, 35, 0), strict=True)}
        abilities = [name for number, name in enumerate(ABILITIES) if board >> 25 + number & 1]
        fields = {"lost": lost, "abilities": abilities, "fires": board >> 20 & 31, "red_dice": board >> RED_DICE}
        state = at(sheet=own_sheet, turn=turn, cubes=rng.randint(0, 5), **fields).state
        stored = solution.prospects(turn, np.array([board_of(state)]))[0, state.cubes]
        assert stored == pytest.approx(Lookahead(scope.model, 0, turn, solution.prospects).chance(state), abs=3e-7)


def test_every_turn_of_a_solution_follows_from_the_next(small):
    assert_tables_agree_with_looking_ahead(small, SMALL, [*range(1, 13), *range(4, 12)])


def test_so_it_does_late_on_the_built_in_sheet():
    lost = {"vandals": 3, "visigoths": 1, "franks": 2, "war-at-sea": 4, "huns": 3, "ostrogoths": 1}
    state = at(turn=10, lost=lost, abilities=ABILITIES[:2]).state
    solution = Solution(Scope(model_of(state), 10, np.array([board_of(state)])))
    solution.solve()
    assert_tables_agree_with_looking_ahead(solution, None, [10] * 6 + [11] * 10 + [12] * 4)


@pytest.mark.parametrize("seed", range(4))
def test_fronts_that_are_solved_as_twins_have_the_values_that_they_would_have_alone(seed):
    own_sheet = [SMALL, built_in_sheet().as_json(), *map(random_sheet, map(np.random.default_rng, (1, 2)))][seed]
    lost = {each["id"]: min(2, len(each.get("path") or each["raids"]) - 1) for each in own_sheet["trackers"]}
    state = at(sheet=own_sheet, turn=10, lost=lost, fires=2, abilities=ABILITIES[: 1 + seed]).state
    scope = Scope(model_of(state), 10, np.array([board_of(state)]))
    solution = Solution(scope)
    solution.solve()
    for turn in (11, 12):
        fronts, raids = scope.fronts[turn], scope.raids[turn][-1]
        alone = Induction(scope.model, turn, fronts, scope.fronts[turn + 1])
        expected = alone.prospects(raids, partial(solution._table, turn + 1))
        assert np.allclose(solution.in_memory[turn][raids], expected, rtol=1e-6, atol=0)
    assert len(set(twin_labels(scope)[12])) < len(scope.fronts[12])


def test_master_survives_as_often_as_was_computed(small):
    master, games, start = vallum.bot("master"), 300, {"sheet": SMALL, "turn": 11, "fires": 3, "cubes": 3}
    start |= {"lost": {"visigoths": 1, "franks": 1}, "abilities": [], "red_dice": 1}
    computed, wins = master.win_chance(at(**start)), 0
    for seed in range(games):
        game = at(manual=False, seed=seed, **start)
        while not game.outcome:
            game.play(master.choose(game))
        wins += game.outcome.won
    assert 0.2 < computed < 0.9
    assert abs(wins / games - computed) < 3 * math.sqrt(computed * (1 - computed) / games)


def test_master_gives_nothing_away_and_the_others_little(small):
    given_away = dict.fromkeys(["master", "expert", "casual", "random"], 0.0)
    for level in given_away:
        bot = vallum.bot(level)
        for seed in range(3):
            game = matches.new_game(GAME, sheet=SMALL, seed=seed)
            while not game.outcome:
                move, advice = bot.choose(game), advise(game)
                assert advice.exact
                given_away[level] += (advice.chance - advice.options[game.code_of(move)]) / 3
                game.play(move)
    assert given_away["master"] < 1e-5
    assert given_away["expert"] < given_away["random"] / 3
    assert given_away["casual"] < given_away["random"]


def test_expert_is_near_perfect_and_honest_on_a_sheet_that_it_never_saw(small):
    expert, games, given_away, errors = vallum.bot("expert"), 8, 0.0, []
    for seed in range(games):
        game = matches.new_game(GAME, sheet=SMALL, seed=seed)
        while not game.outcome:
            move, advice = expert.choose(game), advise(game)
            given_away += (advice.chance - advice.options[game.code_of(move)]) / games
            errors.append(abs(expert.win_chance(game) - advice.chance))
            game.play(move)
    assert given_away < 0.03
    assert np.percentile(errors, 90) < 0.05


def test_the_estimate_of_a_board_depends_on_no_other_board_or_earlier_question():
    rng = np.random.default_rng(5)
    for own_sheet in [HUGE, *(varied_sheet(rng) for _ in range(6))]:
        model = model_of(at(sheet=own_sheet).state)
        boards = [int(START[0])]
        for tracker in rng.integers(6, size=200):
            lost = int(model.after_loss(boards[-1], tracker))
            boards.append(lost & ~(31 << FIRES) & ~(4 << RED_DICE) | int(rng.integers(4)) << FIRES)
        together = shipped_estimate()(model, 5, np.array(boards))
        assert ((together > 0) & (together <= 1)).all()
        tracks_of.cache_clear()
        shipped_estimate()(model, 2, START)
        for place in (0, 20, 200):
            assert np.array_equal(shipped_estimate()(model, 5, np.array([boards[place]]))[0], together[place])


def test_weights_for_the_first_network_play_as_they_did():
    own = vallum.bot("expert", weights=Path(__file__).parents[1] / "samples" / "weights-1-rome-must-fall.npz")
    assert own.win_chance(matches.new_game(GAME, seed=1)) == pytest.approx(0.80918, abs=1e-5)


@pytest.mark.parametrize("first", ["vandals", "huns"])
def test_attacks_of_every_strength_and_a_cube_at_every_place_are_solved_as_the_rules_say(first):
    tracks = {"vandals": ("red-cube", "fire"), "huns": ("vandals+1",), "war_at_sea": ("red-die",)}
    tracks |= {"visigoths": ("red-cube", "fire"), "franks": ("red-cube",), "ostrogoths": ("red-cube",)}
    order = [*tracks] if first == "vandals" else ["huns", "vandals", "franks", "visigoths", "war_at_sea", "ostrogoths"]
    for strength in range(9):
        strengths = [strength, (strength + 3) % 7, 1, 2, 0, 1]
        own_sheet = sheet(**{name: (each, *tracks[name]) for name, each in zip(order, strengths, strict=True)})
        state = at(sheet=own_sheet, turn=11, fires=2, cubes=strength % 6, abilities=[]).state
        solution = Solution(Scope(model_of(state), 11, np.array([board_of(state)])))
        solution.solve()
        stored = solution.prospects(11, np.array([board_of(state)]))[0, state.cubes]
        assert stored == pytest.approx(Lookahead(model_of(state), 0, 11, solution.prospects).chance(state), abs=3e-7)


def test_where_survival_is_sure_a_brilliant_victory_is_preferred():
    attack = {"step": "hold", "assigned": dict.fromkeys(TRACKERS, 6) | {"huns": 1}, "resolved": 4, "black": 1}
    game = at(turn=12, cubes=1, fires=1, lost={"ostrogoths": 3, "huns": 1}, **attack)
    assert set(advise(game).options.values()) == {1.0}
    assert [str(vallum.bot(level).choose(game)) for level in ("master", "expert")] == ["yield", "yield"]


def test_expert_and_hints_need_neither_numba_nor_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("VALLUM_CACHE", str(tmp_path / "cache"))
    program = f"""
import sys, vallum
from vallum.engine.game import match_of
from vallum.games.rome_must_fall.coach.survival import advise
game, bot = vallum.new_game({GAME!r}, seed=1), vallum.bot("expert")
print(advise(match_of(game)).exact, 0.5 < bot.win_chance(game) < 0.9)
while not game.outcome:
    game.play(bot.choose(game))
print("numba" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["False", "True", "False"]
    assert not (tmp_path / "cache").exists()


def test_solve_prints_the_odds_of_each_mode_for_any_names(small, command, tmp_path):
    (tmp_path / "own.json").write_text(json.dumps(SMALL | {"name": "Renamed"}))
    odds = json.loads(command("solve --sheet own.json --json"))
    assert 1 > odds["easy"] > odds["normal"] > odds["hard"] > odds["brilliant"]["hard"] > 0
    start = matches.new_game(GAME, sheet=SMALL, difficulty="hard", manual=True)
    assert odds["hard"] == pytest.approx(vallum.bot("master").win_chance(start), abs=1e-6)
    printed = command("solve --sheet own.json")
    assert "Renamed" in printed
    assert f"{odds['normal']:.2%}" in printed
    results = json.loads(command(f"simulate {GAME} --bot master --sheet own.json --games 4 --json"))
    assert sum(results["reasons"].values()) == 4


def test_a_sheet_too_large_is_refused_with_its_size_and_still_plays(command, tmp_path):
    (tmp_path / "huge.json").write_text(json.dumps(HUGE))
    for line in ("solve --sheet huge.json", f"simulate {GAME} --bot master --sheet huge.json"):
        assert "million positions" in command(line, status=2)
    game = matches.new_game(GAME, sheet=HUGE, seed=1)
    with pytest.raises(vallum.SheetError, match="too large to solve"):
        vallum.bot("master").choose(game)
    assert not advise(game).exact
    assert json.loads(command(f"simulate {GAME} --bot expert --sheet huge.json --games 1 --json"))["turns"] > 3


@pytest.fixture
def fresh(small, tmp_path, monkeypatch):
    """Makes solutions of the small sheet that share a cache of their own, as separate processes would."""
    monkeypatch.setenv("VALLUM_CACHE", str(tmp_path / "cache"))
    return lambda: Solution(small.scope, disk_cache.DiskCache(small.scope))


def written(solution):
    return {file.name: file.stat().st_mtime_ns for file in solution.disk_cache.folder.iterdir()}


def test_an_interrupted_solve_goes_on_where_it_was(small, fresh):
    done = []

    def interrupt(positions):
        done.append(positions)
        if sum(done) > small.scope.size / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fresh().solve(on_progress=interrupt)
    before, again = written(fresh()), fresh()
    assert 0 < len(before) < 12
    done.clear()
    again.solve(workers=3, on_progress=done.append)
    assert sum(done) == small.scope.size
    assert before.items() < written(again).items()
    assert again.odds() == small.odds()


def test_a_damaged_cache_costs_only_time(small, fresh):
    fresh().solve()
    files = [fresh().disk_cache.folder / f"{turn}.zip" for turn in range(13)]
    flipped = bytearray(files[1].read_bytes())
    flipped[len(flipped) // 3] ^= 1
    files[1].write_bytes(flipped)
    files[5].write_bytes(files[5].read_bytes()[:1000])
    files[9].write_bytes(files[10].read_bytes())
    files[11].write_bytes(b"")
    with pytest.raises(UnsolvedError):
        fresh().odds()
    again = fresh()
    again.solve()
    for turn in range(1, 13):
        assert np.array_equal(fresh().prospects(turn, START), small.prospects(turn, START))


def test_a_cache_that_cannot_be_written_does_too(small, fresh, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    solution = fresh()
    solution.solve()
    assert solution.odds() == small.odds()


def test_old_solutions_make_way(small, fresh, tmp_path, monkeypatch):
    (old := tmp_path / "cache" / "solved" / "old").mkdir(parents=True)
    (old / "1.zip").write_bytes(bytes(100))
    fresh().solve(12)
    assert old.exists()
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 4 * small.scope.size + 99)
    fresh().solve(12)
    assert [each.name for each in old.parent.iterdir()] == [fresh().disk_cache.folder.name]


def test_each_aim_has_its_own_best_play(small):
    game = matches.new_game(GAME, sheet=SMALL, seed=3)
    survival, brilliance = (advise(game, aim) for aim in AIM.names)
    assert survival.options.keys() == brilliance.options.keys() == set(game.legal_codes)
    assert all(survival.options[move] > brilliance.options[move] for move in survival.options)


def test_the_terminal_gives_hints_and_plays_them(small, command, tmp_path):
    (tmp_path / "own.json").write_text(json.dumps(SMALL))
    printed = command(f"play {GAME} --sheet own.json --seed 1", "chance\nhint\nhint 2\n" + "hint 1\n" * 120)
    assert f"{advise(matches.new_game(GAME, sheet=SMALL, seed=1)).chance:.1%} (exact)" in printed
    assert "no such hint" in printed
    assert "The game is saved" in printed
    assert "estimated" in command(f"play {GAME} --seed 1", "hint\n")


def test_weights_for_the_second_network_judge_as_they_did():
    own = Estimate(Path(__file__).parents[1] / "samples" / "weights-1-rome-must-fall-second.npz")
    model, board = model_of(matches.new_game(GAME).state), START[0]
    for tracker in (3, 4, 0, 3, 1, 4):
        board = model.after_loss(board, tracker)
    assert own(model, 5, np.array([board]))[0, 2] == pytest.approx(0.599946, abs=1e-5)


def test_a_raid_costs_more_while_the_tribe_that_it_strengthens_is_near_a_fire():
    tracks = {"visigoths": (2, None), "franks": (2, None), "war_at_sea": (2, None), "ostrogoths": (2, None)}
    model = model_of(at(sheet=sheet(vandals=(2, *[None] * 5, "rome"), huns=(2, "vandals+1"), **tracks)).state)
    boards, huns = START[0] + (np.array([0, 5]) << 15), TRACKERS.index("huns")
    far, near = tracks_of(model).costs(9).of_a_loss[tracks_of(model).standings(boards)[:, huns]]
    assert ((near > far) == (PRICES.follows_target > 0)).all()


def test_edited_sheets_are_valid_and_keep_each_ability():
    rng, built_in = np.random.default_rng(3), model_of(matches.new_game(GAME).state)
    assert model_of(at(sheet=edited_sheet(rng, 0)).state).key == built_in.key
    for _ in range(10):
        edited = edited_sheet(rng, 1)
        assert model_of(at(sheet=edited).state).key != built_in.key
        icons = [circle["icon"] for track in edited["trackers"] for circle in track.get("path", [])]
        assert [icons.count(ability) for ability in ABILITIES] == [1] * 4
