"""The second network of the estimate, which reads only the basic features. Users may have trained weights for it."""

import numpy as np

from vallum.bots.weights import Arrays, Network
from vallum.games.rome_must_fall.bot.boards import CUBE_COUNTS, RED_DICE, Boards, Chances, Model
from vallum.games.rome_must_fall.bot.features import BASICS_OF_BOARD, BASICS_OF_TRACKER, describe, sum_over_trackers
from vallum.games.rome_must_fall.bot.layers import exact_product, rectified
from vallum.games.rome_must_fall.rules.state import MOST_RED_DICE

UNITS = 64
SHAPES = {
    "tracker": (len(BASICS_OF_TRACKER), UNITS),
    "board": (len(BASICS_OF_BOARD), 2 * UNITS),
    "hidden": (UNITS, UNITS),
    "deeper": (UNITS, UNITS),
    "output": (UNITS, (MOST_RED_DICE + 1) * CUBE_COUNTS),
}
NETWORK = Network([*BASICS_OF_BOARD, *BASICS_OF_TRACKER], SHAPES)


def logits(weights: Arrays, model: Model, turn: int, boards: Boards) -> Chances:
    of_board, of_standing, standings = describe(model, turn, boards)
    context = exact_product(of_board[:, : len(BASICS_OF_BOARD)], weights["board"])
    trackers = rectified(exact_product(of_standing[:, : len(BASICS_OF_TRACKER)], weights["tracker"]))
    hidden = rectified(exact_product(sum_over_trackers(trackers, standings), weights["hidden"]) + context[:, :UNITS])
    deeper = rectified(exact_product(hidden, weights["deeper"]) + context[:, UNITS:]) + hidden
    by_red_dice = exact_product(deeper, weights["output"]).reshape(len(boards), -1, CUBE_COUNTS)
    return np.asarray(by_red_dice[np.arange(len(boards)), boards >> RED_DICE])
