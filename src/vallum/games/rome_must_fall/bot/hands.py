"""The Imperial dice, from the roll to the last adjustment, and the order in which tables list them."""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vallum.games.rome_must_fall.rules.romans import SIX
from vallum.games.rome_must_fall.rules.state import DICE, SIDES, Ability, Colour, Phase, State
from vallum.jit.bits import bit, has

FACES = range(1, SIX + 1)
ADJUSTMENTS = bit(Ability.SALT_MINES) | bit(Ability.GRAIN_PRODUCTION)

THROWS = sorted(combinations_with_replacement(FACES, DICE), key=lambda values: -values.count(SIX))
"""What the six dice can show, whatever their colours and order. Those with the most sixes come first."""
THROW_NUMBERS = {values: number for number, values in enumerate(THROWS)}
SIXES = tuple(values.count(SIX) for values in THROWS)


@cache
def throws_of_assignments() -> NDArray[np.int16]:
    """An assignment is a number in base 6, with a digit for each tracker."""
    digits = np.indices([SIX] * DICE).reshape(DICE, -1) + 1
    keys = ((DICE + 1) ** np.array(THROWS)).sum(axis=1)
    order = np.argsort(keys)
    return np.asarray(order[np.searchsorted(keys[order], ((DICE + 1) ** digits).sum(axis=0))], np.int16)


class Hand(NamedTuple):
    dice: tuple[tuple[int, int], ...]  # each one's colour and value, sorted
    ready: int  # the adjustments that are left
    rolling: tuple[int, ...] = ()  # the colours of the dice that are still to be rolled

    @property
    def throw(self) -> int:
        return THROW_NUMBERS[tuple(sorted(value for _, value in self.dice))]


def before_roll(red_dice: int, ready: int) -> Hand:
    return Hand((), ready, (Colour.WHITE,) * (DICE - red_dice) + (Colour.RED,) * red_dice)


def hand_of(state: State) -> Hand:
    colours = (Colour.WHITE, Colour.RED)
    dice = tuple((colour, value) for colour in colours for value in FACES for _ in range(state.dice[colour, value]))
    ready = 0 if state.phase >= Phase.GLORY else state.abilities & ~state.used & ADJUSTMENTS
    if state.phase == Phase.ROLL:
        return Hand(dice, ready, before_roll(state.red_dice, ready).rolling[state.rolled :])
    return Hand(dice, ready, (state.rerolling,) if state.phase == Phase.REROLL else ())


@cache
def following(hand: Hand) -> list[Hand]:
    """The results of the next die, each as likely; or if none is to be rolled, of each adjustment."""
    if hand.rolling:
        colour, later = hand.rolling[0], hand.rolling[1:]
        return [Hand(_with(hand.dice, colour, value + 1), hand.ready, later) for value in range(SIDES[colour])]
    found = []
    for place, (colour, value) in enumerate(hand.dice):
        others = hand.dice[:place] + hand.dice[place + 1 :]
        if has(hand.ready, Ability.GRAIN_PRODUCTION):
            found.append(Hand(others, hand.ready & ~bit(Ability.GRAIN_PRODUCTION), (colour,)))
        if has(hand.ready, Ability.SALT_MINES) and value < SIX:
            found.append(Hand(_with(others, colour, value + 1), hand.ready & ~bit(Ability.SALT_MINES)))
    return list(dict.fromkeys(found))


def _with(dice: tuple[tuple[int, int], ...], colour: int, value: int) -> tuple[tuple[int, int], ...]:
    return tuple(sorted((*dice, (colour, value))))
