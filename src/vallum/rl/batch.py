"""Many games as arrays, with a row for each, and the compiled call that steps them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vallum.engine.hooks import GameState
from vallum.jit.bits import mask_of
from vallum.rl.setting import Setting
from vallum.rl.stepping import FRESH, ILLEGAL, Scratch, Terms, step_all

Array = NDArray[Any]


class Batch:
    """With `resets_at_once`, the step that ends a game also begins the next, and fills `last_observations`."""

    def __init__(self, setting: Setting, count: int, resets_at_once: bool) -> None:
        from vallum.jit.compiler import array_of, compiled  # Numba is slow to import

        self._setting, coding = setting, setting.coding
        self._terms = terms = Terms()
        terms.winning_reasons, terms.shaping = mask_of(setting.rules.winning_reasons), setting.shaping
        terms.resets_at_once = resets_at_once
        self._states = array_of(type(setting.start), count)
        self._bytes = self._states.view(np.uint8).reshape(count, -1)
        self.seeds, self._actions, self.endings = (np.zeros(count, np.int64) for _ in range(3))
        self.observations, self.last_observations = (np.zeros((count, len(coding.high)), np.uint8) for _ in range(2))
        self.masks, self.rewards = np.zeros((count, len(coding.moves)), np.int8), np.zeros(count)
        self._numbering, self._scratch = (np.array(coding.codes), *coding.lookup()), Scratch()
        self._step_all = compiled(step_all, self._arguments(slice(None)))

    def _arguments(self, rows: slice) -> tuple[Any, ...]:
        games = self._states[rows], self.seeds[rows], self._actions[rows]
        results = self.observations, self.masks, self.rewards, self.endings, self.last_observations
        shared = self._setting.start, self._setting.coding.at, self._terms, self._scratch
        return *shared, games, self._numbering, tuple(array[rows] for array in results)

    def begin(self, chosen: Array, seeds: list[int]) -> None:
        """Deal the games of a mask, and leave the others as they are."""
        self.seeds[chosen], self.endings[chosen] = seeds, FRESH
        for first, end in np.flatnonzero(np.diff(chosen, prepend=False, append=False)).reshape(-1, 2):
            self._step_all(*self._arguments(slice(first, end)))

    def step(self, actions: Array, given_up: Array) -> None:
        """Unless `resets_at_once`, a game that has ended or is in the mask `given_up` begins again instead."""
        self._actions[:], self.endings[given_up] = actions, ILLEGAL
        self._step_all(*self._arguments(slice(None)))

    def state(self, game: int) -> GameState:
        state: GameState = self._setting.start.copy()
        state.restore(self._bytes[game].tobytes())
        return state

    def _lasting(self) -> tuple[Array, ...]:
        return self._bytes, self.seeds, self.endings, self.observations, self.masks

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch, (self._setting, len(self.seeds), bool(self._terms.resets_at_once)), self._lasting()

    def __setstate__(self, arrays: tuple[Array, ...]) -> None:
        for own, stored in zip(self._lasting(), arrays, strict=True):
            own[:] = stored
