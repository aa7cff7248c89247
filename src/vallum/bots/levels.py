"""How hard each bot thinks. Every budget counts positions, never time."""

from dataclasses import dataclass, replace

from vallum.jit.structs import Struct


@dataclass(frozen=True)
class Search:
    """The settings of an `Effort`."""

    width: int
    crowd: int
    breadth: int
    event_nodes: int
    event_breadth: int
    care: int
    endings: int
    budget: int = 100_000
    margin: float = 1.5
    noise: float = 0.0
    curious: bool = False
    card_samples: int = 0


@dataclass(frozen=True)
class Futures:
    """The settings of a `Sampling`."""

    rounds: int = 0
    shallow_rollouts: int = 8
    deep_rollouts: int = 0
    margin: float = 0.5
    trust: float = 0.6
    fewest: int = 1


@dataclass(frozen=True)
class Level:
    search: Search
    futures: Futures = Futures()
    deep_rollout: Search = Search(
        width=2, crowd=1, breadth=12, event_nodes=1, event_breadth=3, care=1, endings=1, margin=0.15
    )
    guesses: int = 16
    """How many deals of the hidden hands, if any, each position is valued on."""


def adopt(target: Struct, settings: Search | Futures) -> None:
    vars(target).update(vars(settings))


NARROW = Search(width=2, crowd=1, breadth=9, event_nodes=1, event_breadth=3, care=1, endings=2, margin=0.15)
WIDE = Search(
    width=20, crowd=4, breadth=32, event_nodes=2, event_breadth=14, care=3, endings=5, margin=0.25, card_samples=16
)
WITH_DEEP_ROLLOUTS = Level(
    replace(WIDE, endings=8, margin=0.3), Futures(rounds=3, deep_rollouts=2, margin=0.4, trust=0.8)
)

SHALLOW = Level(
    Search(width=2, crowd=1, breadth=9, event_nodes=1, event_breadth=2, care=1, endings=4, budget=160),
    Futures(shallow_rollouts=2),
    guesses=3,
)
"""What plain Python can do in a second or two."""


def sure_of_chance(level: Level, lines: int = 2) -> Level:
    """The same search, but its best few lines are ranked to the last, even where the move is already plain."""
    search = replace(level.search, noise=0.0)
    if lines > 2:  # the runners-up are wanted too, even if they are well behind
        search = replace(search, margin=1.0, endings=lines)
    return replace(level, search=search, futures=replace(level.futures, fewest=lines))
