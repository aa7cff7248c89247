"""A game's numbered actions, and the layout of its observations.

Any change to an action's number or to an observation needs a new version of the environment.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from vallum.core import causes
from vallum.core.errors import OptionError
from vallum.engine.codes import pack, unpack
from vallum.engine.hooks import GameState
from vallum.engine.registry import spec_of
from vallum.engine.ruleset import Ruleset
from vallum.i18n.vocabulary import NUMBER
from vallum.jit.bits import members
from vallum.jit.decorators import Hook, rule
from vallum.jit.structs import Row, Struct

EVERY_SEAT = 31
Fields: TypeAlias = Mapping[str, tuple[tuple[int, ...], int]]
"""By name: the shape, and the highest value."""


@Hook
def observe(state: GameState, at: Any, out: Row, seen: int) -> None:
    """Write into zeros what somebody knows who sees the hands of a set of seats. `at` has each field's place."""
    raise NotImplementedError


@Hook
def progress(state: GameState) -> float:
    """Its changes are the shaped reward. A turn must gain more than it costs, or losing early would pay."""
    raise NotImplementedError


@rule
def put_set(out: Row, at: int, values: int) -> None:
    for value in members(values):
        out[at + value] = 1


class Coding:
    """`at` has an attribute for each field. `wanted` is asked of each move that can be written, by its four parts."""

    def __init__(
        self,
        rules: Ruleset[Any],
        fields: Fields,
        at: Struct,
        chance_verbs: Collection[int],
        numbers: Sequence[int],
        wanted: Callable[[int, int, int, int], bool],
    ) -> None:
        self.rules, self.at = rules, at
        self.fields: dict[str, tuple[slice, tuple[int, ...]]] = {}
        highest: list[int] = []
        for name, (shape, high) in fields.items():
            setattr(at, name, len(highest))
            self.fields[name] = slice(len(highest), len(highest) + math.prod(shape)), shape
            highest += [high] * math.prod(shape)
        self.high = np.array(highest, np.uint8)
        self.codes = [
            code
            for verb, form in rules.notation.forms.items()
            if verb not in chance_verbs
            for values in product(*(numbers if slot is NUMBER else slot.names for slot in form.slots))
            if wanted(*unpack(code := pack(verb, *values)))
        ]
        self.actions = {code: action for action, code in enumerate(self.codes)}
        self.moves = tuple(map(rules.notation.write, self.codes))

    def observation(self, state: GameState, seen: int = EVERY_SEAT) -> NDArray[np.uint8]:
        out = bytearray(len(self.high))
        observe(state, self.at, out, seen)
        return np.frombuffer(out, np.uint8)

    def mask(self, codes: Sequence[int]) -> NDArray[np.int8]:
        mask = np.zeros(len(self.codes), np.int8)
        mask[[self.actions[code] for code in codes]] = 1
        return mask

    def lookup(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """`actions` for compiled code: for each verb a base and two strides, and the table that they index."""
        parts, strides = np.array(list(map(unpack, self.codes))), np.zeros((256, 3), np.int32)
        end = 0
        for verb in np.unique(parts[:, 0]):
            _, firsts, seconds, thirds = parts[parts[:, 0] == verb].max(axis=0) + 1
            strides[verb] = end, firsts, firsts * seconds
            end += firsts * seconds * thirds
        table, (base, second, third) = np.zeros(end, np.int32), strides[parts[:, 0]].T
        table[base + parts[:, 1] + parts[:, 2] * second + parts[:, 3] * third] = np.arange(len(parts))
        return strides, table


def coding_of(game: str) -> Coding:
    coding: Coding | None = spec_of(game).load("rl")
    if coding is None:
        raise OptionError(causes.at("game", causes.CORE.message("lacks.environment", game=game)))
    return coding
