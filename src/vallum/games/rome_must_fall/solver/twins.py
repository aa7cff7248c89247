"""Fronts that are bound to have the same prospects, so that only one of them need be solved.

With three fires lit, for instance, a fire is as bad as the fall of the city. In the last turns most of a track no
longer matters at all.
"""

from functools import lru_cache

import numpy as np

from vallum.games.rome_must_fall.bot.boards import ABILITIES, FRONT, RED_DICE, Boards, Model, marks_on, stands
from vallum.games.rome_must_fall.rules.state import ALL_ABILITIES, DICE, TRIBES, TURNS, Ability
from vallum.games.rome_must_fall.solver.scope import Scope, places_after_erasing
from vallum.jit.bits import bit, members

_IN_THE_ROLL = ALL_ABILITIES & ~bit(Ability.ROMAN_OFFENSIVE)


def labels_of(columns: list[Boards]) -> Boards:
    """A number for each row, which only equal rows share. No entry may be negative."""
    labels = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        if labels.max() >= 1 << 32:
            labels = np.unique(labels, return_inverse=True)[1].astype(np.int64)
        labels = labels * (column.max() + 1) + column
    return np.unique(labels, return_inverse=True)[1].astype(np.int64)


def _labels_before(model: Model, turn: int, fronts: Boards, later_fronts: Boards, later_labels: Boards) -> Boards:
    """Twins roll alike, their attacks end alike, and what Glory makes of them is alike too."""
    columns, ends = [fronts >> ABILITIES & _IN_THE_ROLL], [fronts]
    for tribe in members(TRIBES):
        marks = marks_on(fronts, tribe)
        columns += [model.takes_cube[tribe, marks], (model.added[tribe, marks] >> RED_DICE) * (turn < TURNS)]
        ends += [model.after_loss(each, tribe) & FRONT for each in ends]
    for end in ends:
        columns.append(stands(end) * (1 + later_labels.take(np.searchsorted(later_fronts, end), mode="clip")))
    labels, erased = labels_of(columns), places_after_erasing(fronts)
    for _ in range(DICE // 2):
        labels = labels_of([labels, *np.where(erased.T < 0, labels, labels[erased.T])])
    return labels


@lru_cache(maxsize=1)
def twin_labels(scope: Scope) -> dict[int, Boards]:
    """By turn: a number for each front, which it shares with its twins."""
    fronts = scope.fronts
    labels = {TURNS + 1: np.zeros(len(fronts[TURNS + 1]), np.int64)}
    for turn in range(TURNS, scope.first - 1, -1):
        labels[turn] = _labels_before(scope.model, turn, fronts[turn], fronts[turn + 1], labels[turn + 1])
    return labels
