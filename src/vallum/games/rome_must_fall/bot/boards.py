"""Boards as integers, and what a loss does to one. Every number in a `Model` is read off the rules."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from vallum.engine.codes import Journal
from vallum.games.rome_must_fall.rules.barbarians import give_way, raid_bonus
from vallum.games.rome_must_fall.rules.state import (
    ALL_ABILITIES,
    BRILLIANT_FIRES,
    FATAL_FIRES,
    LONGEST_TRACK,
    MOST_CUBES,
    RAIDERS,
    TRACKERS,
    TURNS,
    State,
)
from vallum.i18n.vocabulary import Vocabulary
from vallum.jit.bits import members
from vallum.jit.structs import leading

Boards: TypeAlias = NDArray[np.int64]
"""Always name this type when making one: in a browser, NumPy's usual integer has only 32 bits."""
Chances: TypeAlias = NDArray[np.float32]
Prospects: TypeAlias = Callable[[int, Boards], Chances]
"""For a turn and some boards on which Rome stands: a row for each, and a column for each count of cubes."""

# A brilliant victory is survival with two more fires lit. So an aim is a number of fires to add to the board.
SURVIVAL, BRILLIANCE = 0, FATAL_FIRES - BRILLIANT_FIRES - 1
AIM = Vocabulary("aim", {SURVIVAL: "survival", BRILLIANCE: "brilliant"})

CUBE_COUNTS = MOST_CUBES + 1
HELD, LOST, LOST_WITHOUT_CUBE = range(3)  # how an attack can end
BLACK_ROLLS = 3**TRACKERS
MARKS = LONGEST_TRACK + 1

# Where each field begins. Fires and red dice have room to run past their limits.
FIELD = 31
MARK_SHIFTS = (15, 10, 5, 30, 35, 0)  # by tracker
FIRES, ABILITIES, RED_DICE = 20, 25, 40
FRONT = (1 << 30) - 1
RAIDS = (1 << RED_DICE) - 1 - FRONT
SEA, HUNS = members(RAIDERS)


def board_of(state: State, aim: int = SURVIVAL) -> int:
    marks = sum(state.lost[tracker] << shift for tracker, shift in enumerate(MARK_SHIFTS))
    return marks | state.fires + aim << FIRES | state.abilities << ABILITIES | state.red_dice << RED_DICE


def marks_on(boards: Any, tracker: int) -> Any:
    return boards >> MARK_SHIFTS[tracker] & FIELD


def stands(boards: Any) -> Any:
    return boards >> FIRES & FIELD < FATAL_FIRES


class Model:
    """A sheet, as tables. Sheets that differ only in names and places have the same one."""

    def __init__(self, sheet: State) -> None:
        self.order = leading(sheet.order, TRACKERS)
        self.timelines = np.array(sheet.timelines, np.int64)
        # By tracker and the marks that it has. A loss adds to a board and then masks it.
        self.added = np.zeros((TRACKERS, MARKS), np.int64)
        self.kept = np.full((TRACKERS, MARKS), -1, np.int64)
        self.takes_cube = np.zeros((TRACKERS, MARKS), np.int64)  # or, if there is none, turns a die red
        self.bonuses = np.zeros((TRACKERS, MARKS, TRACKERS), np.int64)  # the last is the tribe that gains
        for place, tracker in enumerate(self.order):
            for mark in range(sheet.track_lengths[tracker] + 1):
                self._read_loss(sheet.copy(), place, mark)
        tables = (self.order, self.timelines, self.added, self.kept, self.takes_cube, self.bonuses)
        self.key = hashlib.sha256(b"".join(np.array(each, "<i8").tobytes() for each in tables)).hexdigest()[:24]

    def _read_loss(self, state: State, place: int, mark: int) -> None:
        tracker = self.order[place]
        state.lost[tracker], state.resolved, state.cubes, state.abilities = mark, place, 1, ALL_ABILITIES
        self.bonuses[tracker, mark] = [raid_bonus(state, tribe) for tribe in range(TRACKERS)]
        before = board_of(state)
        give_way(state, Journal())
        gone = (ALL_ABILITIES & ~state.abilities) << ABILITIES
        self.added[tracker, mark], self.kept[tracker, mark] = board_of(state) + gone - before, ~gone
        self.takes_cube[tracker, mark] = not state.cubes

    def after_loss(self, boards: Any, tracker: int) -> Any:
        """With a cube in hand."""
        marks = marks_on(boards, tracker)
        return boards + self.added[tracker, marks] & self.kept[tracker, marks]

    def bonus(self, boards: Any, tracker: int) -> Any:
        return self.bonuses[SEA, marks_on(boards, SEA), tracker] + self.bonuses[HUNS, marks_on(boards, HUNS), tracker]

    def strength(self, turn: int, boards: Any, tracker: int) -> Any:
        return self.timelines[tracker, turn - 1] + self.bonus(boards, tracker)


def model_of(state: State) -> Model:
    return _model(tuple(bytes(getattr(state, name)) for name in _SHEET))


_SHEET = ("order", "timelines", "track_lengths", "icons")


@lru_cache(maxsize=16)
def _model(fields: tuple[bytes, ...]) -> Model:
    sheet = State()
    for name, values in zip(_SHEET, fields, strict=True):
        getattr(sheet, name).cast("B")[:] = values
    sheet.turn = TURNS - 1
    return Model(sheet)
