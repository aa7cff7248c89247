"""95% intervals from sampled futures, each of which gives a chance from 0 to 1."""

import math
from collections.abc import Sequence

Z = 1.959964
UNSEEN = 3
"""What happens in none of n samples is rarer than 3 in n, with 95% confidence."""
_NO_VARIANCE = 1e-14


def _mean_and_variance(values: Sequence[float]) -> tuple[float, float]:
    """The variance is that of the mean."""
    count, mean = len(values), math.fsum(values) / len(values)
    return mean, math.fsum((value - mean) ** 2 for value in values) / (count - 1) / count


def mean_chance(chances: Sequence[float]) -> tuple[float, float, float]:
    """The mean and its bounds: Wilson's interval, for as many whole games as would give the same variance.

    Near the end of a game the futures are simply won or lost, and a normal interval would be too narrow.
    """
    mean, variance = _mean_and_variance(chances)
    games = mean * (1 - mean) / variance if variance > _NO_VARIANCE else len(chances)
    weight = Z * Z / games
    centre = (mean + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * mean * (1 - mean) + weight * weight / 4) / (1 + weight)
    return mean, max(0.0, min(mean, centre - margin)), min(1.0, max(mean, centre + margin))


def paired_margin(differences: Sequence[float]) -> float:
    """Half the width of the interval of their mean."""
    _, variance = _mean_and_variance(differences)
    return Z * math.sqrt(variance) if variance > _NO_VARIANCE else UNSEEN / len(differences)
