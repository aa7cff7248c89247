"""The boards that a turn's attacks can lead to, for a batch of fronts, and their prospects."""

from vallum.games.rome_must_fall.bot.boards import (
    CUBE_COUNTS,
    FIELD,
    FIRES,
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
from vallum.games.rome_must_fall.rules.state import FATAL_FIRES, MOST_RED_DICE, TRACKERS
from vallum.games.rome_must_fall.solver.workspace import BATCH, FIRST_ROWS, RED_COUNTS, ROWS, Workspace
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
    branches = 1  # a loss that is fatal for the whole batch needs no node
    for front in range(BATCH):
        mark = tracker * MARKS + (workspace.boards[front] >> MARK_SHIFTS[tracker] & FIELD)
        takes_cube = workspace.takes_cube[mark]
        for lane in range(front * RED_COUNTS, (front + 1) * RED_COUNTS):
            workspace.pays_cube[level, lane] = takes_cube
        if workspace.boards[front] + workspace.added[mark] >> FIRES & FIELD < FATAL_FIRES:
            branches = max(branches, 2 + takes_cube)
    workspace.branches[level], workspace.first_nodes[level + 2] = branches, end + (end - first) * branches
    for node in range(first, end):
        workspace.node_strengths[node] = workspace.strengths[
            raids_lost(workspace, workspace.boards[node * BATCH]) * TRACKERS + tracker
        ]
        child = end + (node - first) * branches
        for front in range(BATCH):
            board = workspace.boards[node * BATCH + front]
            mark = tracker * MARKS + (board >> MARK_SHIFTS[tracker] & FIELD)
            workspace.boards[(child + HELD) * BATCH + front] = board
            for branch in range(LOST, branches):
                reddened = 1 * (branch == LOST_WITHOUT_CUBE) << RED_DICE
                workspace.boards[(child + branch) * BATCH + front] = (
                    board + workspace.added[mark] + reddened & workspace.kept[mark]
                )
    for node in range(end - 1, first - 1, -1):
        is_like_next = node + 1 < end and workspace.node_strengths[node] == workspace.node_strengths[node + 1]
        workspace.alike_nodes[node] = 1 + is_like_next * workspace.alike_nodes[node + 1]


@rule
def fill_leaves(workspace: Workspace, front: int, later_fronts: Boards, later: Chances) -> None:
    leaves, known, place = workspace.first_nodes[TRACKERS], -1, -1
    for leaf in range(workspace.first_nodes[TRACKERS + 1] - leaves):
        board, row = workspace.boards[(leaves + leaf) * BATCH + front], FIRST_ROWS[TRACKERS] + leaf * CUBE_COUNTS & ROWS
        if board & FRONT != known:
            known, place = board & FRONT, place_of(later_fronts, board & FRONT)
        raids = raids_lost(workspace, board)
        for red_dice in range(RED_COUNTS):
            lane = front * RED_COUNTS + red_dice & ROWS
            red = min(MOST_RED_DICE, red_dice + (board >> RED_DICE)) & ROWS
            for cubes in range(CUBE_COUNTS):
                workspace.attacks[row + cubes, lane] = later[raids, place, red, cubes] if place >= 0 else 0


@rule
def grow_tree(workspace: Workspace, fronts: Boards, first: int, later_fronts: Boards, later: Chances) -> None:
    """A short last batch repeats its last front."""
    for front in range(BATCH):
        workspace.boards[front] = fronts[min(first + front, len(fronts) - 1)] | workspace.raids
    workspace.first_nodes[1] = 1
    for level in range(TRACKERS):
        grow_level(workspace, level)
    for front in range(BATCH):
        fill_leaves(workspace, front, later_fronts, later)
