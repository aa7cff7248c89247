"""An adviser for tests, which needs no worker process."""

from dataclasses import replace

from vallum.bots.planner import Planner


class Quick:
    """It gives hints the budget of `expert`."""

    def think(self, game, level, constraints=None, lines=1):
        level = replace(level, futures=replace(level.futures, rounds=2, shallow_rollouts=4, deep_rollouts=1), guesses=4)
        return Planner.shipped(game.name).think(game.state, level, 0, constraints, lines), False
