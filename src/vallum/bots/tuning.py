"""What a game tells the shared search: how hard to think, how to read the values, and what to train on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from vallum.bots.levels import Level
from vallum.engine.options import Options
from vallum.engine.registry import spec_of


@dataclass(frozen=True, kw_only=True)
class Tuning:
    levels: Mapping[str, Level]
    """By the name of the bot."""
    reviewing: Level
    """A review searches every turn of a game while somebody waits."""
    factors: Mapping[str, tuple[float, ...]]
    """Of `calibration.terms`, by the name of the bot."""
    private_factors: tuple[float, ...] = ()
    """Of `calibration.private_terms`, in a game with private hands."""
    training_games: int
    training_mix: Sequence[Options]
    """The settings of those games, each as often as it is to be played."""


def mix_of(**shares: Mapping[Any, int]) -> list[Options]:
    """Every combination of some options' values, as often as the product of their shares."""
    return [
        Options.of(**dict(zip(shares, values, strict=True)))
        for values in product(*(Counter(each).elements() for each in shares.values()))
    ]


def tuning_of(game: str) -> Tuning:
    tuning: Tuning = spec_of(game).load("search")
    return tuning
