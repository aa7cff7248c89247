"""What a throw is worth once its sixes are spent in the best way."""

from vallum.games.rome_must_fall.bot.boards import CUBE_COUNTS
from vallum.games.rome_must_fall.bot.hands import SIXES
from vallum.games.rome_must_fall.rules.state import MOST_CUBES
from vallum.games.rome_must_fall.solver.workspace import AFTER_PAIRS, ENOUGH_SIXES, LANES, THROW_COUNT, Glory, Workspace
from vallum.jit.decorators import rule
from vallum.jit.simd import lanes_at, larger_chance, set_lanes

SPENDING = tuple(
    (throw, SIXES[throw] - 2 * pairs) for pairs, throws in enumerate(ENOUGH_SIXES) for throw in range(throws)
)
"""For each of the rows that `AFTER_PAIRS` counts: the throw, and the sixes that are left for cubes."""


@rule
def buy_cubes(workspace: Workspace) -> None:
    """Fill `by_board`, where each board of the batch has its own rows, and each count of cubes a lane."""
    for row in range(AFTER_PAIRS[-1]):
        first, sixes = SPENDING[row][0] * CUBE_COUNTS, SPENDING[row][1]
        for cubes in range(CUBE_COUNTS):
            set_lanes(workspace.with_cubes, cubes, lanes_at(workspace.throws, first + cubes))
        for _ in range(sixes):
            for cubes in range(MOST_CUBES):
                best = larger_chance(lanes_at(workspace.with_cubes, cubes), lanes_at(workspace.with_cubes, cubes + 1))
                set_lanes(workspace.with_cubes, cubes, best)
        for lane in range(LANES):
            for cubes in range(CUBE_COUNTS):
                workspace.by_board[lane * AFTER_PAIRS[-1] + row, cubes] = workspace.with_cubes[cubes, lane]


@rule
def take_lane(workspace: Workspace, lane: int) -> None:
    """Make one board's values the first steps."""
    for row in range(AFTER_PAIRS[-1]):
        set_lanes(workspace.steps, row, lanes_at(workspace.by_board, lane * AFTER_PAIRS[-1] + row))


@rule
def spend_pair(workspace: Workspace, better: Glory) -> None:
    """A pair of sixes leads to a better board, with a pair fewer."""
    for pairs in range(1, len(ENOUGH_SIXES)):
        for throw in range(ENOUGH_SIXES[pairs]):
            row, there = (
                AFTER_PAIRS[pairs - 1] + throw,
                lanes_at(better.values, AFTER_PAIRS[pairs] - THROW_COUNT + throw),
            )
            set_lanes(workspace.steps, row, larger_chance(lanes_at(workspace.steps, row), there))


@rule
def remember(workspace: Workspace, glory: Glory) -> None:
    for row in range(THROW_COUNT, AFTER_PAIRS[-1]):
        set_lanes(glory.values, row - THROW_COUNT, lanes_at(workspace.steps, row))
