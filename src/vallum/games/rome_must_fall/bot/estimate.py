"""Prospects without a solve: a small network fitted to solved sheets, and a beginner's rule of thumb."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from vallum.bots.weights import Arrays, Network, load_weights
from vallum.core.files import FilePath
from vallum.games.rome_must_fall.bot.boards import (
    ABILITIES,
    CUBE_COUNTS,
    FIELD,
    FIRES,
    MARK_SHIFTS,
    RED_DICE,
    Boards,
    Chances,
    Model,
)
from vallum.games.rome_must_fall.bot.features import OF_BOARD, OF_TRACKER, describe
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.state import ALL_ABILITIES, TURNS
from vallum.jit.arithmetic import exp

FEATURES = [*OF_BOARD, *OF_TRACKER]
UNITS = 48
LEAK = np.float32(0.1)
_STEPS = 2.0**20  # to a unit, in the numbers that are multiplied
SHAPES = {
    "tracker": (len(OF_TRACKER), UNITS),
    "board": (len(OF_BOARD), 2 * UNITS),  # the features of a board include constants, so no layer needs a bias
    "hidden": (UNITS, UNITS),
    "output": (UNITS, CUBE_COUNTS),
}
NETWORK = Network(FEATURES, SHAPES, used_by=("expert",))


def chances_of(logits: Any) -> Chances:
    return np.asarray(1 / (1 + exp(-np.clip(logits, -30, 30, dtype=np.float64))), np.float32)


def _in_steps(numbers: Any) -> Any:
    return np.rint(numbers * _STEPS, dtype=np.float64)


def _exact_product(rows: Any, weights: Any) -> Any:
    """BLAS adds in an order that depends on the processor, which makes no difference to whole numbers."""
    return (_in_steps(rows) @ weights / _STEPS / _STEPS).astype(np.float32)


def layers(
    weights: Arrays, of_board: Chances, of_tracker: Chances, times: Callable[[Any, Any], Any] = np.matmul
) -> tuple[Chances, Chances, Chances]:
    """Each tracker goes through one layer, and their sum through another. The last result is the logits."""
    context = times(of_board, weights["board"])
    trackers = times(of_tracker.reshape(-1, len(OF_TRACKER)), weights["tracker"]).reshape(len(of_board), -1, UNITS)
    trackers += context[:, None, :UNITS]
    trackers = np.maximum(trackers, LEAK * trackers)
    hidden = times(trackers.sum(axis=1), weights["hidden"]) + context[:, UNITS:]
    hidden = np.maximum(hidden, LEAK * hidden)
    return trackers, hidden, times(hidden, weights["output"])


class Estimate:
    def __init__(self, weights: FilePath | None = None) -> None:
        arrays = load_weights(RULES.name, weights)
        self._weights = {name: _in_steps(arrays[name].astype(np.float32)) for name in SHAPES}

    def __call__(self, model: Model, turn: int, boards: Boards) -> Chances:
        logits = layers(self._weights, *describe(model, turn, boards), _exact_product)[2]
        return chances_of(logits)


shipped_estimate = cache(Estimate)


def rule_of_thumb(model: Model, turn: int, boards: Boards) -> Chances:
    """It fears fires, likes cubes and abilities, and thinks one mark as bad as another, whatever lies ahead."""
    marks = (boards[:, None] >> np.array(MARK_SHIFTS) & FIELD).sum(axis=1)
    gone = np.bitwise_count(ALL_ABILITIES & ~(boards >> ABILITIES))
    harm = 0.6 * (boards >> FIRES & FIELD) + 0.15 * (boards >> RED_DICE) + 0.7 * gone + 0.25 * marks
    logits = 4 - 0.3 * (TURNS + 1 - turn) - harm[:, None] + 0.1 * np.arange(CUBE_COUNTS)
    return chances_of(logits)
