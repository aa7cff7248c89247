"""One turn backwards, compiled: from the next turn's prospects to this one's, for every front under the same raids."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vallum.games.rome_must_fall.bot.boards import ABILITIES, BLACK_ROLLS, CUBE_COUNTS, Boards, Chances
from vallum.games.rome_must_fall.bot.hands import ADJUSTMENTS, SIXES
from vallum.games.rome_must_fall.rules.state import MOST_CUBES, MOST_RED_DICE, Ability
from vallum.games.rome_must_fall.solver.attacks import assign_every_throw
from vallum.games.rome_must_fall.solver.rolling import run
from vallum.games.rome_must_fall.solver.tree import fill_leaves, grow_tree
from vallum.games.rome_must_fall.solver.workspace import AFTER_PAIRS, ENOUGH_SIXES, LANES, THROW_COUNT, Workspace
from vallum.jit.bits import bit, has, members
from vallum.jit.decorators import rule
from vallum.jit.simd import lanes_at, larger_chance, set_lanes

REMEMBERED = AFTER_PAIRS[-1] - AFTER_PAIRS[1]
ROWS = 0xFFFF  # a mask that tells the compiler that an index is not negative


class Turn(NamedTuple):
    """What is the same under all raids."""

    fronts: Boards
    erased: Boards  # for each front, the places of those that Glory leads to; they come earlier. -1 fills up a row.
    later_fronts: Boards
    program: NDArray[np.uint16]
    spans: NDArray[np.int64]


@rule
def slot_after_erasing(turn: Turn, front: int, tribe: int, slots: int) -> int:
    """Or the front's own, if nothing can be erased."""
    place: int = turn.erased[front, tribe]
    return (front if place < 0 else place) % slots


@rule
def spend_pairs(workspace: Workspace, turn: Turn, front: int, red_dice: int, recent: Chances) -> None:
    """A pair of sixes leads to a better board, with a pair fewer. `recent` keeps those values for the latest fronts."""
    lane, slots, restored = front % LANES & ROWS, len(recent), max(0, red_dice - 1)
    own, fewer_red = recent[front % slots, red_dice], recent[front % slots, restored]
    a, b = slot_after_erasing(turn, front, 0, slots), slot_after_erasing(turn, front, 1, slots)
    c, d = slot_after_erasing(turn, front, 2, slots), slot_after_erasing(turn, front, 3, slots)
    for row in range(ENOUGH_SIXES[1] * CUBE_COUNTS):
        workspace.one_lane[0, row] = workspace.throws[row, lane]
    for pairs in range(1, len(ENOUGH_SIXES)):
        count, start = ENOUGH_SIXES[pairs] * CUBE_COUNTS & ROWS, AFTER_PAIRS[pairs] - AFTER_PAIRS[1] & ROWS
        for row in range(count):
            own[start + row] = workspace.one_lane[0, row]
        for row in range(count):  # in one pass: a running maximum would be compiled to slow masked stores
            at = start + row
            erased = max(recent[a, red_dice, at], recent[b, red_dice, at], recent[c, red_dice, at])
            workspace.one_lane[0, row] = max(erased, recent[d, red_dice, at], own[at], fewer_red[at])
        for row in range(count):
            workspace.throws[AFTER_PAIRS[1] + start + row, lane] = workspace.one_lane[0, row]


@rule
def claim_glory(workspace: Workspace, cubes: int) -> None:
    """Set each throw's value, with its sixes spent in the best way."""
    for throw in range(THROW_COUNT):
        best = lanes_at(workspace.throws, throw * CUBE_COUNTS + cubes)
        for pairs in range(SIXES[throw] // 2 + 1):
            for reserve in range(cubes, min(MOST_CUBES, cubes + SIXES[throw] - 2 * pairs) + 1):
                best = larger_chance(
                    best, lanes_at(workspace.throws, AFTER_PAIRS[pairs] + throw * CUBE_COUNTS + reserve)
                )
        set_lanes(workspace.steps, throw, best)


@rule
def roll(workspace: Workspace, turn: Turn, first: int, red_dice: int, prospects: Chances) -> None:
    lanes, kinds = min(LANES, len(turn.fronts) - first), 0
    for lane in range(lanes):
        kinds |= bit(turn.fronts[first + lane] >> ABILITIES & ADJUSTMENTS)
    for cubes in range(CUBE_COUNTS):
        claim_glory(workspace, cubes)
        for ready in members(kinds):
            row = run(workspace, turn.program, turn.spans[red_dice, ready, 0], turn.spans[red_dice, ready, 1])
            for lane in range(lanes):
                if turn.fronts[first + lane] >> ABILITIES & ADJUSTMENTS == ready:
                    prospects[first + lane, red_dice, cubes] = workspace.steps[row, lane] / BLACK_ROLLS
    for front in range(first, first + lanes):
        if has(turn.fronts[front] >> ABILITIES, Ability.MANPOWER_POOL):
            for cubes in range(MOST_CUBES):
                prospects[front, red_dice, cubes] = prospects[front, red_dice, cubes + 1]


@rule
def sweep(workspace: Workspace, turn: Turn, later: Chances, recent: Chances, prospects: Chances) -> None:
    """`later` goes by the raids lost in this turn, and then as `prospects` does: by front, red dice and cubes."""
    for first in range(0, len(turn.fronts), LANES):
        grow_tree(workspace, turn.fronts, first, turn.later_fronts)
        for red_dice in range(MOST_RED_DICE + 1):
            if not (workspace.last_turn and red_dice):  # after the last roll, red dice no longer matter
                fill_leaves(workspace, red_dice, later)
                assign_every_throw(workspace)
            for front in range(first, min(first + LANES, len(turn.fronts))):
                spend_pairs(workspace, turn, front, red_dice, recent)
            roll(workspace, turn, first, red_dice, prospects)
