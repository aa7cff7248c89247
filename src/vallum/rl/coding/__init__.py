"""How each game looks to a learner. Any change here to an action's number or an observation needs a new version."""

from importlib import import_module

from vallum.rl.coding.base import Coding


def coding_of(game: str) -> Coding:
    coding: Coding = import_module(f"vallum.rl.coding.{game.replace('-', '_')}").CODING
    return coding
