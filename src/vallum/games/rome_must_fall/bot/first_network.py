"""The first network of the estimate, with its features. Only weights that users trained for it need it."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from vallum.bots.weights import Arrays, Network
from vallum.games.rome_must_fall.bot.boards import (
    ABILITIES,
    CUBE_COUNTS,
    FIELD,
    FIRES,
    HUNS,
    MARK_SHIFTS,
    MARKS,
    RED_DICE,
    SEA,
    Boards,
    Chances,
    Model,
)
from vallum.games.rome_must_fall.bot.layers import exact_product, rectified
from vallum.games.rome_must_fall.rules.notation import ABILITY
from vallum.games.rome_must_fall.rules.state import FATAL_FIRES, MOST_RED_DICE, RAIDERS, TRACKERS, TURNS
from vallum.jit.bits import has

AHEAD = 3  # losses whose icons are looked at
SPARE = 6
STRONGEST = 8
_ICONS = ("fires", "red die", "cube", "bonus", *ABILITY.names.values())

OF_BOARD = [
    "turns left",
    *(f"turn {turn + 1}" for turn in range(TURNS)),
    *(f"{fires} fires" for fires in range(FATAL_FIRES)),
    *(f"{red} red dice" for red in range(MOST_RED_DICE + 1)),
    *ABILITY.names.values(),
]
OF_TRACKER = [
    *(f"loss {loss + 1} costs {icon}" for loss in range(AHEAD) for icon in _ICONS),
    "is a raid",
    "place in the order",
    "has marks",
    "its last mark lit a fire",
    *(f"{spare} losses bring {end}" for end in ("a fire", "the end") for spare in range(1, SPARE + 1)),
    *(f"strength at least {strength}" for strength in range(1, STRONGEST)),
    "strength in the next turn",
    "strength in the turn after",
    "mean strength",
    *(f"losses to come with a {die}" for die in (2, 4, 6)),
]
_TRACKERS = np.arange(TRACKERS)
UNITS = 48
SHAPES = {
    "tracker": (len(OF_TRACKER), UNITS),
    "board": (len(OF_BOARD), 2 * UNITS),
    "hidden": (UNITS, UNITS),
    "output": (UNITS, CUBE_COUNTS),
}
NETWORK = Network([*OF_BOARD, *OF_TRACKER], SHAPES)


def _losses(model: Model, tracker: int, mark: int, count: int) -> list[int]:
    """The marks at which the next few losses come."""
    marks = [mark]
    for _ in range(count - 1):
        marks.append(marks[-1] + (model.added[tracker, marks[-1]] >> MARK_SHIFTS[tracker] & 1))
    return marks


@lru_cache(maxsize=16)
def _track_tables(model: Model) -> tuple[Chances, Chances]:
    """By tracker and mark: what lies ahead. And by those and the fires that can be borne: when they run out."""
    ahead = np.zeros((TRACKERS, MARKS, AHEAD * len(_ICONS) + 4), np.float32)
    spare = np.zeros((TRACKERS, MARKS, FATAL_FIRES, SPARE), np.float32)
    fires = model.added >> FIRES & FIELD
    for tracker, mark in np.ndindex(TRACKERS, MARKS):
        losses, row = _losses(model, tracker, mark, SPARE + 1), []
        for at, after in pairwise(losses[: AHEAD + 1]):
            bonus = (model.bonuses[tracker, after] - model.bonuses[tracker, at]).sum()
            row += [fires[tracker, at] / 2, model.added[tracker, at] >> RED_DICE, model.takes_cube[tracker, at], bonus]
            row += [~model.kept[tracker, at] >> ABILITIES + ability & 1 for ability in ABILITY.names]
        place = model.order.index(tracker) / TRACKERS
        ahead[tracker, mark] = [*row, has(RAIDERS, tracker), place, mark > 0, mark > 0 and fires[tracker, mark - 1] > 0]
        spare[tracker, mark] = np.cumsum(fires[tracker, losses[:SPARE]]) > np.arange(FATAL_FIRES)[:, None]
    return ahead, spare


@lru_cache(maxsize=64)
def _strength_table(model: Model, turn: int) -> Chances:
    """By tracker and bonus."""
    coming = model.timelines[:, None, turn - 1 :] + np.arange(STRONGEST)[:, None]
    padded = np.pad(coming, [(0, 0), (0, 0), (0, 2)])
    losses = [np.clip((coming + 4 - die) / 3, 0, 1).sum(axis=2) / 6 for die in (2, 4, 6)]
    levels = [coming[..., 0] >= strength for strength in range(1, STRONGEST)]
    columns = [*levels, padded[..., 1] / 4, padded[..., 2] / 4, coming.mean(axis=2) / 4, *losses]
    return np.stack(columns, axis=2, dtype=np.float32)


def _one_hot(values: Any, count: int) -> Any:
    return values[:, None] == np.arange(count)


def describe(model: Model, turn: int, boards: Boards) -> tuple[Chances, Chances]:
    """A row for each board, and one for each of its trackers."""
    marks, fires = boards[:, None] >> np.array(MARK_SHIFTS) & FIELD, boards >> FIRES & FIELD
    held = boards[:, None] >> ABILITIES + np.arange(len(ABILITY)) & 1
    time = np.broadcast_to([(TURNS + 1 - turn) / 6, *(np.arange(TURNS) == turn - 1)], (len(boards), TURNS + 1))
    of_board = [time, _one_hot(fires, FATAL_FIRES), _one_hot(boards >> RED_DICE, MOST_RED_DICE + 1), held]

    ahead, spare = _track_tables(model)
    icons = ahead[_TRACKERS, marks]
    for loss in range(1, AHEAD + 1):  # an ability that is gone costs nothing more
        icons[..., loss * len(_ICONS) - len(ABILITY) : loss * len(_ICONS)] *= held[:, None]
    bonuses = np.minimum(STRONGEST - 1, model.bonuses[SEA, marks[:, SEA]] + model.bonuses[HUNS, marks[:, HUNS]])
    of_tracker = [
        icons,
        spare[_TRACKERS, marks, 0],
        spare[_TRACKERS, marks, FATAL_FIRES - 1 - fires[:, None]],
        _strength_table(model, turn)[_TRACKERS, bonuses],
    ]
    return np.concatenate(of_board, axis=1, dtype=np.float32), np.concatenate(of_tracker, axis=2)


def logits(weights: Arrays, model: Model, turn: int, boards: Boards) -> Chances:
    """Each tracker goes through one layer, and their sum through another."""
    of_board, of_tracker = describe(model, turn, boards)
    context = exact_product(of_board, weights["board"])
    trackers = exact_product(of_tracker.reshape(-1, len(OF_TRACKER)), weights["tracker"])
    trackers = rectified(trackers.reshape(len(boards), -1, UNITS) + context[:, None, :UNITS])
    hidden = rectified(exact_product(trackers.sum(axis=1), weights["hidden"]) + context[:, UNITS:])
    return np.asarray(exact_product(hidden, weights["output"]))
