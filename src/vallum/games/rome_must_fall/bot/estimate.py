"""Prospects without a solve: a small network fitted to thousands of sheets, and a beginner's rule of thumb."""

from collections.abc import Callable
from functools import cache

import numpy as np

from vallum.bots.weights import Arrays, Network, load_weights
from vallum.core.files import FilePath
from vallum.games.rome_must_fall.bot import first_network, second_network
from vallum.games.rome_must_fall.bot.boards import (
    ABILITIES,
    CUBE_COUNTS,
    FIELD,
    FIRES,
    FRONT,
    MARK_SHIFTS,
    RAIDS,
    RED_DICE,
    Boards,
    Chances,
    Model,
)
from vallum.games.rome_must_fall.bot.features import OF_BOARD, OF_TRACKER, Description, describe, sum_over_trackers
from vallum.games.rome_must_fall.bot.layers import chances_of, exact_product, in_steps, softened
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.state import ALL_ABILITIES, MOST_RED_DICE, TURNS

UNITS = 96
SHAPES = {
    "tracker": (len(OF_TRACKER), UNITS),  # the features include constants, so no layer needs a bias
    "tracker again": (UNITS, UNITS),
    "first": (UNITS + len(OF_BOARD), UNITS),
    "second": (UNITS, UNITS),
    "third": (UNITS, UNITS),
    "output": (UNITS, (MOST_RED_DICE + 1) * CUBE_COUNTS),
}
_EARLIER = (first_network, second_network)
NETWORK = Network(
    [*OF_BOARD, *OF_TRACKER], SHAPES, used_by=("expert",), earlier=tuple(each.NETWORK for each in _EARLIER)
)


def logits_of(boards: Description, times: Callable[[Chances, str], Chances]) -> Chances:
    """By board, and then by red dice and cubes. Each tracker goes through two layers, and their sum through three.

    `times` multiplies some rows by the weights of a name.
    """
    standings = softened(times(boards.of_standing, "tracker"))
    standings = standings + softened(times(standings, "tracker again"))
    summed = sum_over_trackers(standings, boards.standings)
    hidden = softened(times(np.concatenate([summed, boards.of_board], axis=1), "first"))
    for name in ("second", "third"):
        hidden = hidden + softened(times(hidden, name))
    return times(hidden, "output")


def _logits(weights: Arrays, model: Model, turn: int, boards: Boards) -> Chances:
    distinct, places = np.unique(boards & (FRONT | RAIDS), return_inverse=True)
    logits = logits_of(describe(model, turn, distinct), lambda rows, name: exact_product(rows, weights[name]))
    own: Chances = logits.reshape(len(distinct), -1, CUBE_COUNTS)[places, boards >> RED_DICE]
    return own


class Estimate:
    def __init__(self, weights: FilePath | None = None) -> None:
        arrays = load_weights(RULES.name, weights)
        network = NETWORK.or_earlier(arrays)
        self._logits = next((each.logits for each in _EARLIER if each.NETWORK is network), _logits)
        self._weights = {name: in_steps(arrays[name].astype(np.float32)) for name in network.shapes}

    def __call__(self, model: Model, turn: int, boards: Boards) -> Chances:
        return chances_of(self._logits(self._weights, model, turn, boards))


@cache
def shipped_estimate() -> Estimate:
    return Estimate()


def rule_of_thumb(model: Model, turn: int, boards: Boards) -> Chances:
    """It fears fires, likes cubes and abilities, and thinks one mark as bad as another, whatever lies ahead."""
    marks = (boards[:, None] >> np.array(MARK_SHIFTS) & FIELD).sum(axis=1)
    gone = np.bitwise_count(ALL_ABILITIES & ~(boards >> ABILITIES))
    harm = 0.6 * (boards >> FIRES & FIELD) + 0.15 * (boards >> RED_DICE) + 0.7 * gone + 0.25 * marks
    logits = 4 - 0.3 * (TURNS + 1 - turn) - harm[:, None] + 0.1 * np.arange(CUBE_COUNTS)
    return chances_of(logits)
