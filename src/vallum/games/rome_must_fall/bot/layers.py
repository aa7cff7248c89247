"""The arithmetic of the estimate's layers, which gives the same result on every processor."""

from typing import Any

import numpy as np

from vallum.games.rome_must_fall.bot.boards import Chances
from vallum.jit.arithmetic import exp

LEAK = np.float32(0.1)
_STEPS = 2.0**20  # to a unit, in the numbers that are multiplied


def chances_of(logits: Any) -> Chances:
    return np.asarray(1 / (1 + exp(-np.clip(logits, -30, 30, dtype=np.float64))), np.float32)


def in_steps(numbers: Any) -> Any:
    return np.rint(numbers * _STEPS, dtype=np.float64)


def exact_product(rows: Any, weights: Any) -> Any:
    """With weights that are `in_steps`. BLAS adds in any order, which makes no difference to whole numbers."""
    return (in_steps(rows) @ weights / _STEPS / _STEPS).astype(np.float32)


def rectified(sums: Chances) -> Chances:
    kept: Chances = np.maximum(sums, LEAK * sums)
    return kept


def softened(sums: Chances) -> Chances:
    """A rectifier with no corner, as corners would distort the small differences between boards that decide a move."""
    return np.asarray(sums * (0.5 + sums / np.sqrt(4 * sums * sums + 8)))
