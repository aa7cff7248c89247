"""The memory in which the compiled solver works. Each lane of a vector is another front, under the same raids."""

from itertools import accumulate

from vallum.games.rome_must_fall.bot.boards import CUBE_COUNTS, MARKS
from vallum.games.rome_must_fall.bot.hands import SIXES, THROWS
from vallum.games.rome_must_fall.rules.romans import SIX
from vallum.games.rome_must_fall.rules.state import DICE, TRACKERS
from vallum.jit.simd import Matrix, table
from vallum.jit.structs import Row, Struct, wide_row

LANES = 16
MOST_LEAVES = 3**4 * 2**2  # an attack is held or lost, and a tribe's may also be lost with no cube to pay
MOST_NODES = 2 * MOST_LEAVES
MOST_STEPS = 8192

# Where each level's entries begin. An entry has a row for each node and count of cubes.
_ENTRIES = (0, SIX, SIX, SIX, SIX * SIX, SIX, 1)
_ROWS = [entries * min(3**level, MOST_LEAVES) * CUBE_COUNTS for level, entries in enumerate(_ENTRIES)]
FIRST_ROWS = tuple(accumulate(_ROWS, initial=0))

# By the pairs of sixes that are spent: how many throws have them, and the first row of their values.
ENOUGH_SIXES = tuple(sum(sixes >= 2 * pairs for sixes in SIXES) for pairs in range(DICE // 2 + 1))
AFTER_PAIRS = tuple(CUBE_COUNTS * sum(ENOUGH_SIXES[:pairs]) for pairs in range(len(ENOUGH_SIXES) + 1))
THROW_COUNT = len(THROWS)


class Workspace(Struct):
    # The sheet and the turn, as `Model` has them.
    order: Row = wide_row(TRACKERS)
    added: Row = wide_row(TRACKERS * MARKS)
    kept: Row = wide_row(TRACKERS * MARKS)
    takes_cube: Row = wide_row(TRACKERS * MARKS)
    raids: int
    last_turn: int
    strengths: Row = wide_row(4 * TRACKERS)  # by `raids_lost`, then tracker

    # The tree of attacks has a level for each tracker, and then the leaves.
    branches: Row = wide_row(TRACKERS)
    first_nodes: Row = wide_row(TRACKERS + 2)
    boards: Row = wide_row(MOST_NODES * LANES)
    node_strengths: Row = wide_row(MOST_NODES)
    later_fronts: Row = wide_row(MOST_LEAVES * LANES)
    pays_cube: Matrix = table(TRACKERS, LANES)
    attacks: Matrix = table(FIRST_ROWS[-1], LANES)

    throws: Matrix = table(AFTER_PAIRS[-1], LANES)
    one_lane: Matrix = table(1, ENOUGH_SIXES[1] * CUBE_COUNTS)
    steps: Matrix = table(MOST_STEPS, LANES)
    sixes: Matrix = table(1, LANES)
    zeros: Matrix = table(1, LANES)
