"""Walks of several steps, so that going somewhere is one click."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from vallum.engine.codes import unpack
from vallum.engine.ruleset import Ruleset
from vallum.i18n.vocabulary import SEAT
from vallum.tables.presenting.presenter import option
from vallum.tables.types.presenter import Option

Steps = tuple[int, ...]


@lru_cache(maxsize=512)
def known_steps(rules: Ruleset[Any], conditions: Hashable) -> dict[int, Steps]:
    """The free steps from each city under some conditions. The caller fills it in as they are needed."""
    return {}


@lru_cache(maxsize=4096)
def _by_company(steps: Steps) -> dict[int, list[tuple[int, int]]]:
    """Each step with the city that it reaches. The result is shared, so it must not be changed."""
    by_company: dict[int, list[tuple[int, int]]] = {}
    for step in steps:
        by_company.setdefault(step >> 16, []).append((unpack(step)[1], step))
    return by_company


def walks(
    seat: int, start: int, first_steps: Sequence[int], actions: int, steps_from: Callable[[int, int], Steps]
) -> Iterator[Steps]:
    """A shortest walk to each city that takes more than one step, for each company that can go all the way.

    A step is a move whose first argument is its city, and whose others say who goes: a pawn, or legions and a band.
    """
    onward: dict[int, dict[int, list[tuple[int, int]]]] = {}
    waiting: deque[tuple[int, Steps]] = deque((unpack(step)[1], (step,)) for step in first_steps)
    reached = {(city, walk[0] >> 16) for city, walk in waiting}
    while waiting and len(waiting[0][1]) < actions:
        city, walk = waiting.popleft()
        if city not in onward:
            onward[city] = _by_company(steps_from(seat, city))
        company = walk[0] >> 16
        for neighbour, step in onward[city].get(company, ()):
            if neighbour != start and (neighbour, company) not in reached:
                reached.add((neighbour, company))
                waiting.append((neighbour, (*walk, step)))
                yield (*walk, step)


@lru_cache(maxsize=30_000)
def journey(rules: Ruleset[Any], seat: int, path: Steps) -> Option:
    """A way for a pawn to travel. The result is shared, so it must not be changed."""
    steps = [option(rules, move) for move in path]
    parts: Option = {**steps[-1], "seat": SEAT[seat], "cost": len(path)}
    if len(path) > 1:
        parts |= {"moves": [step["moves"][0] for step in steps], "via": [step["city"] for step in steps[:-1]]}
    return parts
