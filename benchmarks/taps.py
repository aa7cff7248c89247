"""Taps to follow a game at a real table, now and in the first release. See docs/coach.md, and tests/tap_count.py."""

import argparse
import statistics
import sys
from pathlib import Path

import vallum
from vallum.engine.game import match_of
from vallum.lab.playouts import game_seed

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from tap_count import count_taps

SEED = 20261230  # for this benchmark alone


def played(name: str, level: str, number: int) -> vallum.Game:
    game, bot = vallum.new_game(name, seed=game_seed(SEED, number)), vallum.bot(level)
    while not game.outcome:
        game.play(bot.choose(game))
    return match_of(game)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--bot", default="casual")
    parser.add_argument("--only", nargs="+", default=["pandemic", "fall-of-rome"])
    arguments = parser.parse_args()
    for name in arguments.only:
        games = [played(name, arguments.bot, number) for number in range(arguments.games)]
        for label, first_release in (("first release", True), ("now", False)):
            counts = [count_taps(game, first_release=first_release) for game in games]
            figures = {
                "set-up": [each.set_up for each in counts],
                "entries a turn": [each.entries / each.turns for each in counts],
                "moves a turn": [each.moves / each.turns for each in counts],
                "a whole turn": [(each.entries + each.moves) / each.turns for each in counts],
            }
            told = (
                f"{what} {statistics.mean(taps):.1f} ± {statistics.stdev(taps) / len(taps) ** 0.5:.1f}"
                for what, taps in figures.items()
            )
            print(f"{name}, {label}: {', '.join(told)}", flush=True)


if __name__ == "__main__":
    main()
