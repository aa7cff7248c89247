"""What a game tells the shared search: how hard to think, how to read the values, and what to train on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from vallum.bots.levels import Level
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
    offset: Callable[[Any], float] = lambda state: 0.0
    """What to add to the network's value of a state, in logits."""
    training_games: int
    training_variant: Mapping[str, Any] | None = None
    """The options of a variant that some of those games play."""


def tuning_of(game: str) -> Tuning:
    tuning: Tuning = spec_of(game).load("search")
    return tuning
