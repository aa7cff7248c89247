"""Compiles the games' searches side by side into VALLUM_TEST_CACHE. `make test` runs this before the tests.

Otherwise one test would compile while the others waited for its lock, or searched slowly in plain Python.
"""

import gc
import os
from concurrent.futures import ProcessPoolExecutor

from vallum.bots.planner import Planner
from vallum.engine.registry import searched_games


def compile_search(game):
    gc.set_threshold(200_000)  # the compiler makes millions of objects, and keeps most of them
    Planner.shipped(game).prepare()


def main():
    os.environ["VALLUM_CACHE"] = os.environ["VALLUM_TEST_CACHE"]
    games = searched_games()
    with ProcessPoolExecutor(len(games)) as pool:
        list(pool.map(compile_search, games))


if __name__ == "__main__":
    main()
