"""Walks of several steps, so that going somewhere is one click."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from vallum.core.codes import unpack
from vallum.core.ruleset import Ruleset
from vallum.core.words import SEAT
from vallum.server.games.presenter import Json, option


def walks(
    seat: int, start: int, first_steps: Sequence[int], actions: int, steps_from: Callable[[int, int], list[int]]
) -> Iterator[tuple[int, ...]]:
    """A shortest walk to each city that takes more than one step, for each company that can go all the way.

    A step is a move whose first argument is its city, and whose others say who goes: a pawn, or legions and a band.
    """

    @cache
    def onward(city: int) -> dict[int, list[tuple[int, int]]]:
        by_company: dict[int, list[tuple[int, int]]] = {}
        for step in steps_from(seat, city):
            by_company.setdefault(step >> 16, []).append((unpack(step)[1], step))
        return by_company

    waiting: deque[tuple[int, tuple[int, ...]]] = deque((unpack(step)[1], (step,)) for step in first_steps)
    reached = {(city, walk[0] >> 16) for city, walk in waiting}
    while waiting:
        city, walk = waiting.popleft()
        company = walk[0] >> 16
        for neighbour, step in onward(city).get(company, ()) if len(walk) < actions else ():
            if neighbour != start and (neighbour, company) not in reached:
                reached.add((neighbour, company))
                waiting.append((neighbour, (*walk, step)))
                yield (*walk, step)


@lru_cache(maxsize=30_000)
def journey(rules: Ruleset[Any], seat: int, path: tuple[int, ...]) -> Json:
    """A way for a pawn to travel. The result is shared, so it must not be changed."""
    steps = [option(rules, move) for move in path]
    parts = steps[-1] | {"seat": SEAT[seat], "cost": len(path)}
    if len(path) > 1:
        parts |= {"moves": [step["moves"][0] for step in steps], "via": [step["city"] for step in steps[:-1]]}
    return parts
