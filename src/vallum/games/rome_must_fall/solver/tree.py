"""The boards that a turn's attacks can lead to, for a batch of fronts, and their prospects."""

from vallum.games.rome_must_fall.bot.boards import (
    CUBE_COUNTS,
    FIELD,
    FRONT,
    HELD,
    HUNS,
    LOST,
    LOST_WITHOUT_CUBE,
    MARK_SHIFTS,
    MARKS,
    RED_DICE,
    SEA,
    Boards,
    Chances,
)
from vallum.games.rome_must_fall.rules.state import MOST_RED_DICE, TRACKERS
from vallum.games.rome_must_fall.solver.workspace import FIRST_ROWS, LANES, Bench
from vallum.jit.decorators import rule


@rule
def raids_lost(bench: Bench, board: int) -> int:
    changed = board ^ bench.raids
    return 1 * (changed >> MARK_SHIFTS[SEA] & FIELD != 0) + 2 * (changed >> MARK_SHIFTS[HUNS] & FIELD != 0)


@rule
def place_of(fronts: Boards, front: int) -> int:
    """Or -1, which means that Rome has fallen."""
    low, count = 0, len(fronts)
    while count > 1:
        half = count >> 1
        low += half * (fronts[low + half] <= front)
        count -= half
    return low if fronts[low] == front else -1


@rule
def grow_level(bench: Bench, level: int) -> None:
    tracker, first, end = bench.order[level], bench.first_nodes[level], bench.first_nodes[level + 1]
    branches = 2
    for lane in range(LANES):
        takes_cube = bench.takes_cube[tracker * MARKS + (bench.boards[lane] >> MARK_SHIFTS[tracker] & FIELD)]
        bench.pays_cube[level, lane] = takes_cube
        branches = max(branches, 2 + takes_cube)
    bench.branches[level], bench.first_nodes[level + 2] = branches, end + (end - first) * branches
    for node in range(first, end):
        bench.node_strengths[node] = bench.strengths[raids_lost(bench, bench.boards[node * LANES]) * TRACKERS + tracker]
        child = end + (node - first) * branches
        for lane in range(LANES):
            board = bench.boards[node * LANES + lane]
            mark = tracker * MARKS + (board >> MARK_SHIFTS[tracker] & FIELD)
            bench.boards[(child + HELD) * LANES + lane] = board
            for branch in range(LOST, branches):
                reddened = 1 * (branch == LOST_WITHOUT_CUBE) << RED_DICE
                bench.boards[(child + branch) * LANES + lane] = board + bench.added[mark] + reddened & bench.kept[mark]


@rule
def grow_tree(bench: Bench, fronts: Boards, first: int, later_fronts: Boards) -> None:
    """A short last batch repeats its last front."""
    for lane in range(LANES):
        bench.boards[lane] = fronts[min(first + lane, len(fronts) - 1)] | bench.raids
    bench.first_nodes[1] = 1
    for level in range(TRACKERS):
        grow_level(bench, level)
    leaves = bench.first_nodes[TRACKERS] * LANES
    for index in range(bench.first_nodes[TRACKERS + 1] * LANES - leaves):
        bench.later_fronts[index] = place_of(later_fronts, bench.boards[leaves + index] & FRONT)


@rule
def fill_leaves(bench: Bench, red_dice: int, later: Chances) -> None:
    leaves, start = bench.first_nodes[TRACKERS], FIRST_ROWS[TRACKERS]
    for leaf in range(bench.first_nodes[TRACKERS + 1] - leaves):
        for lane in range(LANES):
            board, front = bench.boards[(leaves + leaf) * LANES + lane], bench.later_fronts[leaf * LANES + lane]
            raids, red = raids_lost(bench, board), min(MOST_RED_DICE, red_dice + (board >> RED_DICE))
            for cubes in range(CUBE_COUNTS):
                chance = later[raids, front, red, cubes] if front >= 0 else 0
                bench.attacks[start + leaf * CUBE_COUNTS + cubes, lane] = chance
