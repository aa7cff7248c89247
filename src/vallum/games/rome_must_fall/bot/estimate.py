"""Prospects without a solve: a small network fitted to thousands of sheets, and a beginner's rule of thumb."""

from collections.abc import Callable
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

import numpy as np

from vallum.bots.weights import Arrays, Network, load_weights
from vallum.core.files import FilePath
from vallum.engine.options import Options
from vallum.games.rome_must_fall.bot import first_network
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
    model_of,
)
from vallum.games.rome_must_fall.bot.features import OF_BOARD, OF_TRACKER, Description, describe, sum_over_trackers
from vallum.games.rome_must_fall.bot.layers import chances_of, exact_product, in_steps, rectified
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.state import ALL_ABILITIES, MOST_RED_DICE, TURNS

UNITS = 64
SHAPES = {
    "tracker": (len(OF_TRACKER), UNITS),  # the features include constants, so no layer needs a bias
    "board": (len(OF_BOARD), 2 * UNITS),
    "hidden": (UNITS, UNITS),
    "deeper": (UNITS, UNITS),
    "output": (UNITS, (MOST_RED_DICE + 1) * CUBE_COUNTS),
}
NETWORK = Network([*OF_BOARD, *OF_TRACKER], SHAPES, used_by=("expert",), earlier=(first_network.NETWORK,))


class Layers(NamedTuple):
    standings: Chances
    summed: Chances
    hidden: Chances
    deeper: Chances
    logits: Chances  # by board, and then by red dice and cubes


def layers(weights: Arrays, boards: Description, times: Callable[[Any, Any], Any] = np.matmul) -> Layers:
    """Each tracker goes through one layer, and their sum through two more."""
    context = times(boards.of_board, weights["board"])
    standings = rectified(times(boards.of_standing, weights["tracker"]))
    summed = sum_over_trackers(standings, boards.standings)
    hidden = rectified(times(summed, weights["hidden"]) + context[:, :UNITS])
    deeper = rectified(times(hidden, weights["deeper"]) + context[:, UNITS:]) + hidden
    return Layers(standings, summed, hidden, deeper, times(deeper, weights["output"]))


def _logits(weights: Arrays, model: Model, turn: int, boards: Boards) -> Chances:
    logits = layers(weights, describe(model, turn, boards), exact_product).logits
    own: Chances = logits.reshape(len(boards), -1, CUBE_COUNTS)[np.arange(len(boards)), boards >> RED_DICE]
    return own


class Estimate:
    def __init__(self, weights: FilePath | None = None) -> None:
        arrays = load_weights(RULES.name, weights)
        network = NETWORK.or_earlier(arrays)
        self._logits = _logits if network is NETWORK else first_network.logits
        self._weights = {name: in_steps(arrays[name].astype(np.float32)) for name in network.shapes}

    def __call__(self, model: Model, turn: int, boards: Boards) -> Chances:
        return chances_of(self._logits(self._weights, model, turn, boards))


@cache
def shipped_estimate() -> Callable[[Model, int, Boards], Chances]:
    """The built-in sheet has a network of its own, which gives away less there than the one for every sheet."""
    general, built_in = Estimate(), model_of(RULES.set_up(Options())[0]).key
    with resources.as_file(resources.files(__package__) / "built_in_sheet.npz") as path:
        special = Estimate(path)
    return lambda model, turn, boards: (special if model.key == built_in else general)(model, turn, boards)


def rule_of_thumb(model: Model, turn: int, boards: Boards) -> Chances:
    """It fears fires, likes cubes and abilities, and thinks one mark as bad as another, whatever lies ahead."""
    marks = (boards[:, None] >> np.array(MARK_SHIFTS) & FIELD).sum(axis=1)
    gone = np.bitwise_count(ALL_ABILITIES & ~(boards >> ABILITIES))
    harm = 0.6 * (boards >> FIRES & FIELD) + 0.15 * (boards >> RED_DICE) + 0.7 * gone + 0.25 * marks
    logits = 4 - 0.3 * (TURNS + 1 - turn) - harm[:, None] + 0.1 * np.arange(CUBE_COUNTS)
    return chances_of(logits)
