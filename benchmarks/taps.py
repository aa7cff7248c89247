"""Taps to follow a game at a real table, now and in the first release. See docs/coach.md, and tests/tap_count.py."""

import argparse
import statistics
import sys
from pathlib import Path

import vallum
from vallum.lab.playouts import game_seed

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from tap_count import count_taps

SEED = 20261230  # for this benchmark alone


def played(name: str, level: str, number: int) -> vallum.Game:
    game, bot = vallum.new_game(name, seed=game_seed(SEED, number)), vallum.bot(level)
    while not game.outcome:
        game.play(bot.choose(game))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--bot", default="casual")
    parser.add_argument("--only", nargs="+", default=["pandemic", "fall-of-rome", "rome-must-fall"])
    arguments = parser.parse_args()
    for name in arguments.only:
        games = [played(name, arguments.bot, number) for number in range(arguments.games)]
        for label, first_release in (("first release", True), ("now", False)):
            counts = [count_taps(game, first_release=first_release) for game in games]
            set_up, a_turn = [each.set_up for each in counts], [each.in_turns / each.turns for each in counts]
            error = statistics.stdev(a_turn) / len(games) ** 0.5
            print(
                f"{name}, {label}: set-up {statistics.mean(set_up):.1f}, "
                f"a turn {statistics.mean(a_turn):.1f} ± {error:.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
