"""Fits Rome Must Fall's estimate to thousands of sheets, from the last turn back to the first.

No sheet is solved. A turn's samples are exact but for the estimate of the turn after, which has just been fitted.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from vallum.bots.weights import save_weights
from vallum.core.errors import OptionError
from vallum.core.files import shown
from vallum.engine.chance import check_seed
from vallum.engine.options import read_count
from vallum.games.rome_must_fall.bot.boards import Model, model_of
from vallum.games.rome_must_fall.bot.estimate import SHAPES
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.sheet import read_sheet
from vallum.games.rome_must_fall.rules.state import TURNS, State
from vallum.games.rome_must_fall.training.gradients import gradients
from vallum.games.rome_must_fall.training.optimiser import Optimiser
from vallum.games.rome_must_fall.training.random_sheets import edited_sheet, random_sheet, short_sheet, varied_sheet
from vallum.games.rome_must_fall.training.samples import Group, groups_of

USUAL_GAMES = 2500  # each is a group of boards for every turn
MOST_GAMES = 20_000
Kinds = dict[Callable[[np.random.Generator], dict[str, Any]], float]
"""Of sheets, with their shares."""
USUAL_KINDS: Kinds = {edited_sheet: 0.5, random_sheet: 0.25, varied_sheet: 0.25}
RARE_KINDS: Kinds = {short_sheet: 1.0}
RARE_SHARE = 0.25  # games on those, for each of the others
GROUPS_A_BATCH = 48
STEPS_A_GAME = 0.4  # after each turn's samples
LAST_STEPS = 5  # times as many
FIRST_RATE = 3e-3


def random_model(kinds: Kinds, rng: np.random.Generator) -> Model:
    make, state = list(kinds)[rng.choice(len(kinds), p=list(kinds.values()))], State()
    read_sheet(make(rng)).lay_into(state)
    return model_of(state)


class Fitting:
    """Making one checks the options; `run` samples and fits."""

    def __init__(self, out: Path, *, games: int | None, seed: int) -> None:
        self.out = out
        self.games = read_count("games", USUAL_GAMES if games is None else games, 1, MOST_GAMES)
        self._rng = rng = np.random.default_rng(check_seed(seed))
        if out.exists():
            raise OptionError(f"{shown(out)} is already there: remove it, or give another --out")
        self._weights = {name: rng.normal(0, 0.5 / size[0] ** 0.5, size).astype("f") for name, size in SHAPES.items()}
        self._optimisers = {name: Optimiser(weights) for name, weights in self._weights.items()}
        self._groups: list[Group] = []

    def _new_groups(self, kinds: Kinds, turn: int) -> Iterator[Group]:
        while True:
            yield from groups_of(self._weights, random_model(kinds, self._rng), turn, self._rng)

    def _fit(self, newest: int, steps: int) -> float:
        """With half of each batch from the newest so many groups. It gives the typical error."""
        errors, count = [], len(self._groups)
        for step in range(steps):
            batch = self._rng.integers([0, count - newest] * (GROUPS_A_BATCH // 2), count)
            slopes, error = gradients(self._weights, [self._groups[each] for each in batch])
            errors.append(error)
            rate = FIRST_RATE * min(1, (step + 1) / min(50, steps / 5)) * (1 - step / steps)
            for name, slope in slopes.items():
                self._optimisers[name].step(slope, rate)
        return float(np.mean(errors[-1 - steps // 20 :]) ** 0.5)

    def _go_back(self, kinds: Kinds, games: int, on_group: Callable[[], None]) -> None:
        for turn in range(TURNS, 0, -1):
            for group in islice(self._new_groups(kinds, turn), games):
                self._groups.append(group)
                on_group()
            self._fit(min(len(self._groups), 2 * games), math.ceil(STEPS_A_GAME * games))

    def run(self, on_games: Callable[[float], None] = lambda games: None) -> float:
        """Write the weights, and give their typical error."""
        rare = math.ceil(RARE_SHARE * self.games)
        on_group = partial(on_games, self.games / (self.games + rare) / TURNS)
        self._go_back(USUAL_KINDS, self.games, on_group)
        self._go_back(RARE_KINDS, rare, on_group)
        error = self._fit(len(self._groups), LAST_STEPS * math.ceil(STEPS_A_GAME * self.games))
        save_weights(self.out, RULES.name, {**self._weights, "games": self.games})
        return error
