"""What the estimate is fitted for, and its slope."""

from collections.abc import Sequence

import numpy as np

from vallum.bots.weights import Arrays
from vallum.games.rome_must_fall.bot.boards import CUBE_COUNTS, Chances
from vallum.games.rome_must_fall.bot.estimate import UNITS, logits_of
from vallum.games.rome_must_fall.bot.features import Description
from vallum.games.rome_must_fall.training.samples import SIBLINGS, Group, logistic

CONTRAST = 12.0
IMPORTANCE = np.repeat(np.array([1.4, 1.3, 0.8, 0.5], np.float32), CUBE_COUNTS)  # good play has few red dice


def _through(slopes: Chances, sums: Chances) -> Chances:
    """Back through `softened`."""
    inverse = 1 / (4 * sums * sums + 8)
    return np.asarray(slopes * (0.5 + sums * np.sqrt(inverse) * (1 + 8 * inverse)))


def _together(groups: Sequence[Group]) -> Description:
    of_board, of_standing, standings = zip(*(group.boards for group in groups), strict=True)
    firsts = np.cumsum([0, *map(len, of_standing[:-1])])[:, None, None]
    rows = np.concatenate(of_standing, dtype=np.float32)
    return Description(np.concatenate(of_board), rows, np.concatenate(np.array(standings) + firsts))


def gradients(weights: Arrays, groups: Sequence[Group]) -> tuple[Arrays, float]:
    """Of the cross-entropy, with more weight on the errors that siblings do not share. And the mean squared error."""
    boards, prospects, inputs, sums = _together(groups), np.array([group.prospects for group in groups]), {}, {}

    def times(rows: Chances, name: str) -> Chances:
        inputs[name], sums[name] = rows, rows @ weights[name]
        return np.asarray(sums[name])

    chances = logistic(logits_of(boards, times)).reshape(prospects.shape)
    errors = chances - prospects
    apart = errors - (errors * IMPORTANCE).mean(axis=(1, 2), keepdims=True)
    at_logits = IMPORTANCE * (errors + 4 * CONTRAST * chances * (1 - chances) * apart) / errors.size
    at_sums = {"output": at_logits.reshape(len(boards.of_board), -1)}
    at_hidden = at_sums["output"] @ weights["output"].T
    for name in ("third", "second"):
        at_sums[name] = _through(at_hidden, sums[name])
        at_hidden += at_sums[name] @ weights[name].T
    at_sums["first"] = _through(at_hidden, sums["first"])
    at_summed, at_standings = at_sums["first"] @ weights["first"][:UNITS].T, np.zeros_like(sums["tracker"])
    for sibling in range(SIBLINGS):  # only siblings share a standing
        at_standings[boards.standings[sibling::SIBLINGS]] += at_summed[sibling::SIBLINGS, None]
    at_sums["tracker again"] = _through(at_standings, sums["tracker again"])
    at_standings += at_sums["tracker again"] @ weights["tracker again"].T
    at_sums["tracker"] = _through(at_standings, sums["tracker"])
    return {name: inputs[name].T @ at_sums[name] for name in inputs}, float((IMPORTANCE * errors**2).mean())
