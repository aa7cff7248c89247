"""Rome Must Fall: what a solve costs, and how near to perfect the bots come. docs/solver.md has the figures.

The cache folder is given, so that a second run need not solve again. Only an empty one times the whole solve.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from itertools import cycle, islice, repeat
from pathlib import Path

import numpy as np

import vallum
from vallum.engine.game import match_of
from vallum.games.rome_must_fall.bot.boards import model_of
from vallum.games.rome_must_fall.bot.strategies import Strategy, exactly
from vallum.games.rome_must_fall.solver.scope import Scope
from vallum.games.rome_must_fall.solver.solution import START, solution_of
from vallum.games.rome_must_fall.training.random_sheets import edited_sheet, random_sheet, varied_sheet
from vallum.lab.playouts import game_seed

SEED = 20261225  # for this benchmark alone: never tune on it
GAME = "rome-must-fall"
MODES = ("easy", "normal", "hard")
BINS = 5
MOST_POSITIONS = 30_000_000
JUDGE = Path(__file__).parents[1] / "tests/samples/weights-1-rome-must-fall-second.npz"  # so the sheets never change


def time_the_solve() -> None:
    began = time.perf_counter()
    solved = subprocess.run([sys.executable, "-m", "vallum", "solve", "--json"], check=True, stdout=subprocess.PIPE)
    print(json.loads(solved.stdout), f"\nsolved in {time.perf_counter() - began:.0f} s")
    if sys.platform == "linux":
        import resource

        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(f"{used.ru_utime + used.ru_stime:.0f} core-seconds, {used.ru_maxrss / 2**10:.0f} MB")


def with_error(values: list[float]) -> str:
    return f"{100 * statistics.mean(values):.1f} ± {100 * statistics.stdev(values) / len(values) ** 0.5:.1f}"


class Trial:
    """A bot's games. What its moves give away, summed, measures its loss with little of the dice's luck."""

    def __init__(self, level: str) -> None:
        self.bot, self.perfect = vallum.bot(level), Strategy(exactly)
        self.seconds: list[float] = []
        self.claims: list[tuple[float, float]] = []
        self.estimates: list[tuple[float, float]] = []  # its chance at each turn's first move, and the exact one
        self.habits: Counter[str] = Counter()

    def play(self, seed: int, **options: object) -> tuple[bool, float]:
        game, given_away, claims = match_of(vallum.new_game(GAME, seed=seed, **options)), 0.0, {}
        while not game.outcome:
            began = time.process_time()
            move = self.bot.choose(game)
            self.seconds.append(time.process_time() - began)
            state, code = game.state, game.code_of(move)
            exact = self.perfect.chance(state)
            given_away += exact - self.perfect.options(state, [code])[code]
            if state.turn not in claims:
                claims[state.turn] = self.bot.win_chance(game)
                self.estimates.append((claims[state.turn], exact))
            self.note(game, str(move))
            game.play(move)
        self.claims += [(claim, game.outcome.won) for claim in claims.values()]
        self.habits[game.outcome.reason] += 1
        return game.outcome.won, given_away

    def note(self, game: vallum.Game, move: str) -> None:
        words, state = move.split(), game.state
        if move in ("hold", "yield"):
            track = state.annex.trackers[state.resolved].as_json()
            icons = [*(track.get("raids") or [circle["icon"] for circle in track["path"]]), None]
            words.insert(0, f"facing {icons[state.lost[state.order[state.resolved]]]}:")
        if words[0] != "assign":
            self.habits[" ".join(words[:2] if words[0] == "glory" else words)] += 1

    def calibration(self) -> float:
        claims, won = np.array(self.claims).T
        bins = [np.minimum(claims * BINS, BINS - 1).astype(int) == number for number in range(BINS)]
        return sum(100 * abs((claims - won)[inside].sum()) for inside in bins) / len(won)

    def errors(self) -> str:
        claims, exact = 100 * np.array(self.estimates).T
        off = abs(claims - exact)
        spans = [abs((claims - exact)[claims // 10 == span].mean()) for span in np.unique(claims // 10)]
        return (
            f"chances off the exact ones by {off.mean():.1f} points on average and {off.max():.1f} at most, "
            f"by over 5 in {(off > 5).mean():.1%} of turns, and by {max(spans):.1f} in the worst span of ten"
        )


def unseen_sheets(count: int) -> list[dict]:
    """In turn: a moderate edit of the built-in one, a sheet of the usual kind, a heavy edit, and a varied sheet.

    Those that are slow to solve are passed over. So are those that are nearly always won or lost, which test nothing.
    """
    kinds = partial(edited_sheet, amount=0.5), random_sheet, partial(edited_sheet, amount=1), varied_sheet
    rng, judge = np.random.default_rng(SEED + 10), vallum.bot("expert", weights=JUDGE)

    def is_open(sheet: dict) -> bool:
        game = vallum.new_game(GAME, sheet=sheet, manual=True)
        size = Scope(model_of(match_of(game).state), 1, START).size
        return size < MOST_POSITIONS and 0.3 < judge.win_chance(game) < 0.85

    return [next(filter(is_open, map(make, repeat(rng)))) for make in islice(cycle(kinds), count)]


def try_sheet(sheet: dict, games: int) -> None:
    solution = solution_of(model_of(match_of(vallum.new_game(GAME, sheet=sheet)).state))
    solution.solve()
    trial = Trial("expert")
    losses = [trial.play(game_seed(SEED, index), sheet=sheet)[1] for index in range(games)]
    print(f"{sheet['name']}, {solution.scope.size:,} positions, {solution.odds()['survival']['normal']:.1%}:", end=" ")
    print(f"expert gave away {with_error(losses)}\n  {trial.errors()}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache")
    parser.add_argument("--games", type=int, default=300, help="for each bot and mode")
    parser.add_argument("--bots", nargs="*", default=["casual", "expert", "master"])
    parser.add_argument("--sheets", type=int, default=4, help="random ones, on which expert is measured too")
    options = parser.parse_args()
    os.environ["VALLUM_CACHE"] = options.cache
    time_the_solve()
    for level in options.bots:
        trial = Trial(level)
        for place, mode in enumerate(MODES):
            games = [trial.play(game_seed(SEED + place, index), difficulty=mode) for index in range(options.games)]
            won, given_away = map(list, zip(*games, strict=True))
            print(f"{level}, {mode}: survived {with_error(won)}, gave away {with_error(given_away)}", flush=True)
        times = np.percentile(1000 * np.array(trial.seconds), [50, 99, 99.9, 100]).round(1)
        print(f"  ms a decision, median, 99%, 99.9%, most: {times}; chances off by {trial.calibration():.1f} points")
        print(" ", trial.errors())
        if level == "master":
            print(" ", dict(sorted(trial.habits.items())))
    for sheet in unseen_sheets(options.sheets):
        try_sheet(sheet, options.games)


if __name__ == "__main__":
    main()
