"""The roll and its adjustments as a straight-line program, which is the same for every board.

Its first values are the throws'. Each step makes one more: the best or the sum of a few earlier ones. The result is a
weighted sum of a few of those.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vallum.games.rome_must_fall.bot.hands import ADJUSTMENTS, Hand, before_roll, following
from vallum.games.rome_must_fall.rules.state import MOST_RED_DICE
from vallum.games.rome_must_fall.solver.workspace import MOST_STEPS, ROWS, THROW_COUNT, Workspace
from vallum.jit.decorators import rule
from vallum.jit.simd import lanes_at, larger_chance, set_lanes

MOST_SOURCES = 6  # of a sum
BEST, MEAN, SUM = range(3)


class Programs(NamedTuple):
    """One for each count of red dice and set of adjustments."""

    spans: NDArray[np.int64]  # by those: where its runs begin and end, where its terms do, and how many rolls it has
    runs: NDArray[np.int64]  # steps that are alike: their kind, their sources each, and where those begin and end
    sources: NDArray[np.uint16]
    terms: NDArray[np.int64]  # a row, and how many rolls lead to it


def _rolled(start: Hand) -> Counter[Hand]:
    """In how many ways each hand comes up."""
    hands = Counter([start])
    for _ in start.rolling:
        earlier, hands = hands, Counter()
        for hand, ways in earlier.items():
            for each in following(hand):
                hands[each] += ways
    return hands


def _program(start: Hand) -> tuple[list[tuple[int, ...]], list[tuple[int, int]]]:
    """The steps, each as its kind and its sources; and the terms."""
    steps: dict[tuple[int, ...], int] = {}
    heights = [0] * THROW_COUNT

    def step(kind: int, sources: list[int]) -> int:
        if len(sources) == 1:
            return sources[0]
        if len(sources) > MOST_SOURCES:
            return step(kind, [*sources[MOST_SOURCES:], step(kind, sources[:MOST_SOURCES])])
        if (kind, *sources) not in steps:
            steps[kind, *sources] = len(heights)
            heights.append(1 + max(heights[source] for source in sources))
        return steps[kind, *sources]

    @cache
    def value(hand: Hand) -> int:
        sources = list(map(value, following(hand)))
        return step(MEAN, sources) if hand.rolling else step(BEST, sorted({hand.throw, *sources}))

    ways_to, as_likely = Counter[int](), defaultdict(list)
    for hand, ways in _rolled(start).items():
        ways_to[value(hand)] += ways
    for row, ways in sorted(ways_to.items()):
        as_likely[ways].append(row)
    terms = [(step(SUM, rows), ways) for ways, rows in as_likely.items()]
    ordered = sorted(steps, key=lambda each: (heights[steps[each]], each[0], len(each)))
    places = dict(enumerate(range(THROW_COUNT))) | {steps[each]: n for n, each in enumerate(ordered, THROW_COUNT)}
    assert len(places) <= MOST_STEPS
    written = [(kind, *map(places.__getitem__, sources)) for kind, *sources in ordered]
    return written, [(places[row], ways) for row, ways in terms]


@cache
def programs() -> Programs:
    spans = np.zeros((MOST_RED_DICE + 1, ADJUSTMENTS + 1, 5), np.int64)
    runs: list[tuple[int, ...]] = []
    sources: list[int] = []
    terms: list[tuple[int, int]] = []
    for red_dice, ready in np.ndindex(spans.shape[:2]):
        if not ready & ~ADJUSTMENTS:
            (steps, own_terms), first_run = _program(before_roll(red_dice, ready)), len(runs)
            for shape, alike in groupby(steps, lambda step: (step[0], len(step) - 1)):
                start = len(sources)
                sources += [source for step in alike for source in step[1:]]
                runs.append((*shape, start, len(sources)))
            rolls = _rolled(before_roll(red_dice, ready)).total()
            spans[red_dice, ready] = first_run, len(runs), len(terms), len(terms) + len(own_terms), rolls
            terms += own_terms
    return Programs(spans, np.array(runs, np.int64), np.array(sources, np.uint16), np.array(terms, np.int64))


@rule
def take_steps(workspace: Workspace, sources: NDArray[np.uint16], kind: int, row: int, count: int) -> int:
    """With so many sources each. Give the row after them."""
    values, divisor, at = workspace.steps, lanes_at(workspace.numbers, count if kind == MEAN else 1), 0
    while at < len(sources):
        value = lanes_at(values, sources[at & ROWS])
        if kind == BEST:
            for source in range(1, count):
                value = larger_chance(value, lanes_at(values, sources[(at & ROWS) + source]))
        else:
            for source in range(1, count):
                value = value + lanes_at(values, sources[(at & ROWS) + source])
            value = value / divisor
        set_lanes(values, row, value)
        at, row = at + count, row + 1
    return row


@rule
def run(workspace: Workspace, program: Programs, red_dice: int, ready: int) -> None:
    """The counts of sources are written out, so that the compiler unrolls the loops over them."""
    row = THROW_COUNT
    for index in range(program.spans[red_dice, ready, 0], program.spans[red_dice, ready, 1]):
        kind, count = program.runs[index, 0], program.runs[index, 1]
        sources = program.sources[program.runs[index, 2] : program.runs[index, 3]]
        if count == 2:
            row = take_steps(workspace, sources, kind, row, 2)
        elif count == 3:
            row = take_steps(workspace, sources, kind, row, 3)
        elif count == 4:
            row = take_steps(workspace, sources, kind, row, 4)
        elif count == 5:
            row = take_steps(workspace, sources, kind, row, 5)
        else:
            row = take_steps(workspace, sources, kind, row, MOST_SOURCES)


@rule
def result(workspace: Workspace, program: Programs, red_dice: int, ready: int, cubes: int) -> float:
    """Of the program that has just run. It is added up in 64 bits, so that a certainty stays one."""
    weighted = 0.0
    for term in range(program.spans[red_dice, ready, 2], program.spans[red_dice, ready, 3]):
        weighted += workspace.steps[program.terms[term & ROWS, 0] & ROWS, cubes] * program.terms[term & ROWS, 1]
    return weighted / int(program.spans[red_dice, ready, 4])
