"""The exact prospects of every board in a scope: solving them, and looking them up."""

import threading
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from vallum.core.folders import cache_folder
from vallum.core.machine import usable_cores
from vallum.games.rome_must_fall.bot.boards import (
    ABILITIES,
    AIM,
    CUBE_COUNTS,
    FIRES,
    RAIDS,
    RED_DICE,
    Boards,
    Chances,
    Model,
)
from vallum.games.rome_must_fall.rules.ruleset import DIFFICULTY
from vallum.games.rome_must_fall.rules.state import ALL_ABILITIES, TURNS
from vallum.games.rome_must_fall.solver.disk_cache import DiskCache
from vallum.games.rome_must_fall.solver.scope import PER_FRONT, Scope

START = np.array([ALL_ABILITIES << ABILITIES | aim << FIRES for aim in AIM.names], np.int64)
_TABLES_AT_HAND = 48


class UnsolvedError(LookupError):
    """A solution lacks some boards. It names the turn, and any that are out of scope."""


class Solution:
    """Without a disk cache, or if that cannot be written, it is kept in memory."""

    def __init__(self, scope: Scope, disk_cache: DiskCache | None = None) -> None:
        self.scope, self.disk_cache = scope, disk_cache
        self.in_memory: dict[int, dict[int, Chances]] = {}
        self._recent_table = lru_cache(_TABLES_AT_HAND)(self._table)
        self._solving = threading.Lock()

    def _table(self, turn: int, raids: int) -> Chances:
        if turn > TURNS:
            return np.ones((len(self.scope.fronts[turn]), *PER_FRONT), np.float32)
        if turn in self.in_memory:
            return self.in_memory[turn][raids]
        if self.disk_cache is None or (table := self.disk_cache.read(turn, raids)) is None:
            raise UnsolvedError(turn, np.empty(0, np.int64))
        return table

    def prospects(self, turn: int, boards: Boards) -> Chances:
        places, found = self.scope.places(turn, boards), np.empty((len(boards), CUBE_COUNTS), np.float32)
        if places is None:
            raise UnsolvedError(turn, boards)
        for raids in set((boards & RAIDS).tolist()):
            under = boards & RAIDS == raids
            found[under] = self._recent_table(turn, raids)[places[under], boards[under] >> RED_DICE]
        return found

    def has(self, turn: int) -> bool:
        """Without reading it, and so without knowing that it is whole."""
        return turn in self.in_memory or (self.disk_cache is not None and self.disk_cache.has(turn))

    def is_done(self) -> bool:
        return all(map(self.has, self.scope.sizes))

    def odds(self) -> dict[str, dict[str, float]]:
        """From the start of the game, by aim and mode."""
        return {
            aim: {mode: round(float(chances[cubes]), 7) for cubes, mode in DIFFICULTY.names.items()}
            for aim, chances in zip(AIM.names.values(), self.prospects(1, START), strict=True)
        }

    def _is_whole(self, turn: int) -> bool:
        try:
            return all(self._table(turn, raids).size for raids in self.scope.raids[turn])
        except UnsolvedError:
            return False

    def solve(
        self,
        first: int = 1,
        *,
        workers: int | None = None,
        on_progress: Callable[[int], None] = lambda positions: None,
        on_compile: Callable[[], None] | None = None,
    ) -> None:
        """Back to the start of turn `first`, skipping the turns that are already there."""
        from vallum.games.rome_must_fall.solver.induction import solve_turn  # its tables take a moment to make

        scope = self.scope
        scope.refuse_if_too_large()
        with self._solving:
            if self.disk_cache:
                self.disk_cache.make_room()
            turn = TURNS
            while turn >= max(first, scope.first):
                if self._is_whole(turn):
                    on_progress(scope.sizes[turn])
                    turn -= 1
                    continue
                tables, later = {}, partial(self._table, turn + 1)
                try:
                    for raids, table in solve_turn(scope, turn, later, workers or usable_cores(), on_compile):
                        tables[raids] = table
                        on_progress(table.size)
                except UnsolvedError:  # the cache was cleared meanwhile
                    on_progress(-sum(table.size for table in tables.values()) - scope.sizes[turn + 1])
                    turn += 1
                    continue
                if not (self.disk_cache and self.disk_cache.write(turn, tables)):
                    self.in_memory[turn] = tables
                turn -= 1


def solution_of(model: Model) -> Solution:
    """Of the whole game, for every mode and aim, with whatever the cache has of it."""
    with _ONE_EACH:
        return _solution_in(cache_folder(), model)


_ONE_EACH = threading.Lock()


@lru_cache(maxsize=6)
def _solution_in(cache: Path, model: Model) -> Solution:
    scope = Scope(model, 1, START)
    return Solution(scope, DiskCache(scope))
