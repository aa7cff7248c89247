"""The roll and its adjustments as a straight-line program, which is the same for every board.

Its first values are the throws'. Each step makes one more: the mean or the best of six earlier ones.
"""

from functools import cache
from itertools import cycle, islice

import numpy as np
from numpy.typing import NDArray

from vallum.games.rome_must_fall.bot.hands import ADJUSTMENTS, Hand, before_roll, following
from vallum.games.rome_must_fall.rules.state import MOST_RED_DICE
from vallum.games.rome_must_fall.solver.workspace import MOST_STEPS, THROW_COUNT, Workspace
from vallum.jit.decorators import rule
from vallum.jit.simd import lanes_at, larger_chance, set_lanes

SOURCES = 6


def _program(start: Hand) -> list[list[int]]:
    """A step is its sources and then whether it takes their mean."""
    steps: dict[tuple[int, ...], int] = {}
    heights = [0] * THROW_COUNT

    def step(sources: list[int], mean: bool) -> int:
        if len(sources) > SOURCES:
            return step([step(sources[:SOURCES], mean), *sources[SOURCES:]], mean)
        if len(sources) == 1:
            return sources[0]
        written = (*islice(cycle(sources), SOURCES), mean)
        if written not in steps:
            steps[written] = len(heights)
            heights.append(1 + max(heights[source] for source in sources))
        return steps[written]

    @cache
    def value(hand: Hand) -> int:
        sources = list(map(value, following(hand)))
        return step(sources, True) if hand.rolling else step(sorted({hand.throw, *sources}), False)

    value(start)
    ordered = sorted(steps, key=lambda each: (heights[steps[each]], each[-1]))  # like with like, which runs faster
    places = dict(enumerate(range(THROW_COUNT))) | {steps[each]: n for n, each in enumerate(ordered, THROW_COUNT)}
    assert len(places) <= MOST_STEPS
    return [[*map(places.__getitem__, each[:SOURCES]), each[-1]] for each in ordered]


@cache
def programs() -> tuple[NDArray[np.uint16], NDArray[np.int64]]:
    """All the steps; and where those for some red dice and adjustments begin and end."""
    steps: list[list[int]] = []
    spans = np.zeros((MOST_RED_DICE + 1, ADJUSTMENTS + 1, 2), np.int64)
    for red_dice, ready in np.ndindex(spans.shape[:2]):
        if not ready & ~ADJUSTMENTS:
            program = _program(before_roll(red_dice, ready))
            spans[red_dice, ready] = len(steps), len(steps) + len(program)
            steps += program
    return np.array(steps, np.uint16), spans


@rule
def run(workspace: Workspace, program: NDArray[np.uint16], start: int, end: int) -> int:
    """Give the row of `workspace.steps` that has the result."""
    values, row = workspace.steps, THROW_COUNT
    for step in range(start & 0xFFFF, end & 0xFFFF):
        a, b = lanes_at(values, program[step, 0]), lanes_at(values, program[step, 1])
        c, d = lanes_at(values, program[step, 2]), lanes_at(values, program[step, 3])
        e, f = lanes_at(values, program[step, 4]), lanes_at(values, program[step, 5])
        if program[step, SOURCES]:
            set_lanes(values, row, ((a + b) + (c + d) + (e + f)) / lanes_at(workspace.sixes, 0))
        else:
            best_of_four = larger_chance(larger_chance(a, b), larger_chance(c, d))
            set_lanes(values, row, larger_chance(best_of_four, larger_chance(e, f)))
        row += 1
    return row - 1
