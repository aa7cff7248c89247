"""The memory in which the compiled solver works.

In the attacks, each lane of a vector is another board. In Glory and the roll, each is another count of cubes.
"""

from itertools import accumulate
from math import factorial

from vallum.games.rome_must_fall.bot.boards import CUBE_COUNTS, MARKS
from vallum.games.rome_must_fall.bot.hands import SIXES, THROWS
from vallum.games.rome_must_fall.rules.romans import SIX
from vallum.games.rome_must_fall.rules.state import DICE, MOST_RED_DICE, TRACKERS
from vallum.jit.simd import Matrix, table
from vallum.jit.structs import Row, Struct, wide_row

LANES = 8
RED_COUNTS = MOST_RED_DICE + 1
BATCH = LANES // RED_COUNTS  # fronts, each of which takes a lane for each count of red dice
ROWS = 0xFFFFF  # a mask that tells the compiler that an index is not negative
MOST_LEAVES = 3**4 * 2**2  # an attack is held or lost, and a tribe's may also be lost with no cube to pay
MOST_NODES = 2 * MOST_LEAVES
MOST_STEPS = 5120
SIFTED_DICE = 4  # the last so many have their useless orders dropped
DICE_SETS = 210  # what up to so many dice can show

# Where each level's entries begin. An entry has a row for each node and count of cubes.
_ENTRIES = (1, SIX * factorial(SIFTED_DICE), factorial(SIFTED_DICE), SIX**3, SIX**2, SIX, 1)
_ROWS = [entries * min(3**level, MOST_LEAVES) * CUBE_COUNTS for level, entries in enumerate(_ENTRIES)]
FIRST_ROWS = tuple(accumulate(_ROWS, initial=0))
FALLEN_ROW = FIRST_ROWS[0]  # the first attack needs no entry, so its rows stay zero

# By the pairs of sixes that are spent: how many throws have them, and the first row of their values.
ENOUGH_SIXES = tuple(sum(sixes >= 2 * pairs for sixes in SIXES) for pairs in range(DICE // 2 + 1))
AFTER_PAIRS = tuple(accumulate(ENOUGH_SIXES, initial=0))
THROW_COUNT = len(THROWS)


class Glory(Struct):
    """A board's values for the throws that reach it by spending pairs of sixes."""

    values: Matrix = table(AFTER_PAIRS[-1] - THROW_COUNT, LANES)


class Workspace(Struct):
    # The sheet and the turn, as `Model` has them.
    order: Row = wide_row(TRACKERS)
    added: Row = wide_row(TRACKERS * MARKS)
    kept: Row = wide_row(TRACKERS * MARKS)
    takes_cube: Row = wide_row(TRACKERS * MARKS)
    raids: int
    remembered: int  # how many boards keep their `Glory`
    strengths: Row = wide_row(4 * TRACKERS)  # by `raids_lost`, then tracker

    # The tree of attacks has a level for each tracker, and then the leaves.
    branches: Row = wide_row(TRACKERS)
    first_nodes: Row = wide_row(TRACKERS + 2)
    boards: Row = wide_row(MOST_NODES * BATCH)
    node_strengths: Row = wide_row(MOST_NODES)
    alike_nodes: Row = wide_row(MOST_NODES)  # how many of a level have the same strength, from each one on
    pays_cube: Matrix = table(TRACKERS, LANES)
    attacks: Matrix = table(FIRST_ROWS[-1], LANES)

    # By set of dice: the row of its first order, and which of its orders are needed.
    first_orders: Row = wide_row(DICE_SETS)
    useful_orders: Row = wide_row(DICE_SETS)

    throws: Matrix = table(THROW_COUNT * CUBE_COUNTS, LANES)
    with_cubes: Matrix = table(CUBE_COUNTS, LANES)
    by_board: Matrix = table(LANES * AFTER_PAIRS[-1], LANES)
    steps: Matrix = table(MOST_STEPS, LANES)
    numbers: Matrix = table(SIX + 1, LANES)  # each row holds its own number
    zeros: Matrix = table(1, LANES)
