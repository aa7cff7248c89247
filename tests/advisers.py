"""An adviser for tests, which needs no worker process."""

from dataclasses import replace

from vallum.bots.planner import Thinker


class Quick:
    """It gives hints the budget of `expert`."""

    def think(self, game, level, manners=None, lines=1):
        level = replace(level, futures=replace(level.futures, rounds=2, glances=4, studies=1), guesses=4)
        return Thinker.shipped(game.name).think(game.state, level, 0, manners, lines), False
