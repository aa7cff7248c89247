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
from vallum.games.rome_must_fall.solver.workspace import FIRST_ROWS, LANES, Workspace
from vallum.jit.decorators import rule


@rule
def raids_lost(workspace: Workspace, board: int) -> int:
    changed = board ^ workspace.raids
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
def grow_level(workspace: Workspace, level: int) -> None:
    tracker, first, end = workspace.order[level], workspace.first_nodes[level], workspace.first_nodes[level + 1]
    branches = 2
    for lane in range(LANES):
        takes_cube = workspace.takes_cube[tracker * MARKS + (workspace.boards[lane] >> MARK_SHIFTS[tracker] & FIELD)]
        workspace.pays_cube[level, lane] = takes_cube
        branches = max(branches, 2 + takes_cube)
    workspace.branches[level], workspace.first_nodes[level + 2] = branches, end + (end - first) * branches
    for node in range(first, end):
        workspace.node_strengths[node] = workspace.strengths[
            raids_lost(workspace, workspace.boards[node * LANES]) * TRACKERS + tracker
        ]
        child = end + (node - first) * branches
        for lane in range(LANES):
            board = workspace.boards[node * LANES + lane]
            mark = tracker * MARKS + (board >> MARK_SHIFTS[tracker] & FIELD)
            workspace.boards[(child + HELD) * LANES + lane] = board
            for branch in range(LOST, branches):
                reddened = 1 * (branch == LOST_WITHOUT_CUBE) << RED_DICE
                workspace.boards[(child + branch) * LANES + lane] = (
                    board + workspace.added[mark] + reddened & workspace.kept[mark]
                )


@rule
def grow_tree(workspace: Workspace, fronts: Boards, first: int, later_fronts: Boards) -> None:
    """A short last batch repeats its last front."""
    for lane in range(LANES):
        workspace.boards[lane] = fronts[min(first + lane, len(fronts) - 1)] | workspace.raids
    workspace.first_nodes[1] = 1
    for level in range(TRACKERS):
        grow_level(workspace, level)
    leaves = workspace.first_nodes[TRACKERS] * LANES
    for index in range(workspace.first_nodes[TRACKERS + 1] * LANES - leaves):
        workspace.later_fronts[index] = place_of(later_fronts, workspace.boards[leaves + index] & FRONT)


@rule
def fill_leaves(workspace: Workspace, red_dice: int, later: Chances) -> None:
    leaves, start = workspace.first_nodes[TRACKERS], FIRST_ROWS[TRACKERS]
    for leaf in range(workspace.first_nodes[TRACKERS + 1] - leaves):
        for lane in range(LANES):
            board, front = workspace.boards[(leaves + leaf) * LANES + lane], workspace.later_fronts[leaf * LANES + lane]
            raids, red = raids_lost(workspace, board), min(MOST_RED_DICE, red_dice + (board >> RED_DICE))
            for cubes in range(CUBE_COUNTS):
                chance = later[raids, front, red, cubes] if front >= 0 else 0
                workspace.attacks[start + leaf * CUBE_COUNTS + cubes, lane] = chance
