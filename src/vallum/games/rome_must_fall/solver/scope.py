"""The boards that can be reached from a position, turn by turn. Any front is taken to go with any raids."""

import math
from typing import Any

import numpy as np

from vallum.core.errors import SheetError
from vallum.games.rome_must_fall.bot.boards import (
    ABILITIES,
    CUBE_COUNTS,
    FRONT,
    HUNS,
    MARK_SHIFTS,
    RAIDS,
    SEA,
    Boards,
    Model,
    marks_on,
    stands,
)
from vallum.games.rome_must_fall.rules.notation import CATALOGUE
from vallum.games.rome_must_fall.rules.state import MOST_RED_DICE, TRIBES, TURNS, Ability
from vallum.jit.bits import members

MOST_POSITIONS = 250_000_000
_MOST_LISTED = 50_000
PER_FRONT = (MOST_RED_DICE + 1, CUBE_COUNTS)


def _union(one: Boards, other: Boards) -> Boards:
    both = np.sort(np.concatenate([one, other]), kind="stable")  # which merges sorted runs in linear time
    return both[np.diff(both, prepend=-1) > 0]


def can_erase(fronts: Boards, tribe: int) -> Any:
    return (fronts >> ABILITIES + Ability.ROMAN_OFFENSIVE & 1) * (marks_on(fronts, tribe) > 0)


def raid_results(model: Model, raids: int) -> list[int]:
    """After neither raid is lost, the first, the second, and both. Each has the red dice that it costs."""
    at_sea = model.after_loss(raids, SEA)
    return [raids, int(at_sea), int(model.after_loss(raids, HUNS)), int(model.after_loss(at_sea, HUNS))]


def after_attacks(model: Model, fronts: Boards) -> Boards:
    for tribe in members(TRIBES):
        lost = model.after_loss(fronts, tribe) & FRONT
        fronts = _union(fronts, lost[stands(lost)])
    return fronts


def places_after_erasing(fronts: Boards) -> Boards:
    """By front and tribe; or -1 where nothing can be erased, or the result is not among the fronts."""
    tribes = list(members(TRIBES))
    erased = fronts[:, None] - (1 << np.array(MARK_SHIFTS, np.int64)[tribes])
    places, allowed = np.searchsorted(fronts, erased), np.stack([can_erase(fronts, each) for each in tribes], axis=1)
    return np.where(allowed & (fronts[places] == erased), places, -1).astype(np.int64)


class Scope:
    """From some boards in turn `first` to those that the last turn leaves. `sizes` counts each turn's positions.

    Of a scope that is far too large, the later turns are not listed, and their sizes are too low.
    """

    def __init__(self, model: Model, first: int, boards: Boards) -> None:
        self.model, self.first = model, first
        self.fronts = {first: self._with_glory(np.unique(boards & FRONT))}
        self.raids = {first: np.unique(boards & RAIDS).tolist()}
        self.sizes: dict[int, int] = {}
        for turn in range(first, TURNS + 1):
            fronts = self.fronts[turn]
            self.sizes[turn] = len(fronts) * len(self.raids[turn]) * math.prod(PER_FRONT)
            hopeless = len(fronts) > _MOST_LISTED and self.sizes[turn] * (TURNS + 1 - turn) > MOST_POSITIONS
            self.fronts[turn + 1] = fronts if hopeless else self._with_glory(after_attacks(model, fronts))
            results = {each & RAIDS for raids in self.raids[turn] for each in raid_results(model, raids)}
            self.raids[turn + 1] = sorted(results)
        self.size = sum(self.sizes.values())
        self.can_be_solved = self.size <= MOST_POSITIONS

    def refuse_if_too_large(self) -> None:
        if not self.can_be_solved:
            sizes = {"millions": self.size / 1e6, "gigabytes": 4 * self.size / 1e9, "limit": MOST_POSITIONS // 10**6}
            raise SheetError(CATALOGUE.say("solving.too-large", **sizes))

    def places(self, turn: int, boards: Boards) -> Boards | None:
        """Of the boards' fronts in the turn's list; or `None` if any board is out of scope."""
        if turn < self.first or not set((boards & RAIDS).tolist()) <= set(self.raids[turn]):
            return None
        fronts = self.fronts[turn]
        places = np.searchsorted(fronts, boards & FRONT) % len(fronts)
        return places if np.array_equal(fronts[places], boards & FRONT) else None

    @staticmethod
    def _with_glory(fronts: Boards) -> Boards:
        for tribe in members(TRIBES):
            count = 0
            while count < (count := len(fronts)):
                fronts = _union(fronts, fronts[can_erase(fronts, tribe) > 0] - (1 << MARK_SHIFTS[tribe]))
        return fronts
