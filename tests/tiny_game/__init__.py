"""Pig, a game of one die for one player. It is as little as a game can be: a spec, rules and words."""

from vallum.engine.options import DIFFICULTY, PLAYERS, OptionSpec
from vallum.engine.spec import GameSpec

SPEC = GameSpec(
    name="pig",
    title="Pig",
    summary="Throw a die for points, and bank them before a 1 takes them.",
    package=__name__,
    options=(PLAYERS, DIFFICULTY, OptionSpec("head_start", "number", "points to begin with.", "N", within=range(30))),
    adapters={"rules": ".rules:RULES"},
)
