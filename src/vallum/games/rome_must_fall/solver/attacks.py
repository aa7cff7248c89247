"""One attack backwards, for a batch of boards. Values here are sums over the black dice, not means.

An *entry* holds the values of the attacks from some level on, for one order of their dice. Dice are counted from 0.

The counts of cubes and the usual strengths are written out as constants. Only then does the compiler know which
shortfalls can be paid, and make straight code that keeps its vectors in registers.
"""

from vallum.games.rome_must_fall.bot.boards import CUBE_COUNTS, LOST, LOST_WITHOUT_CUBE
from vallum.games.rome_must_fall.rules.romans import SIX
from vallum.games.rome_must_fall.solver.workspace import FALLEN_ROW, FIRST_ROWS, Workspace
from vallum.jit.decorators import rule
from vallum.jit.simd import Lanes, Matrix, lanes_at, larger_chance, set_lanes

LOST_ROW = LOST * CUBE_COUNTS


@rule
def entry_rows(workspace: Workspace, level: int) -> int:
    return (workspace.first_nodes[level + 1] - workspace.first_nodes[level]) * CUBE_COUNTS


@rule
def lost_row(held: int, branches: int) -> int:
    """Where a node's values after a loss begin, given those after holding."""
    return held + LOST_ROW if branches > LOST else FALLEN_ROW


@rule
def short_by(attacks: Matrix, held: int, cubes: int, needed: int, kept: Lanes, lost: Lanes) -> Lanes:
    if needed <= 0:
        return kept
    if needed > cubes:
        return lost
    return larger_chance(lanes_at(attacks, held + cubes - needed), lost)


@rule
def by_die(attacks: Matrix, held: int, given_up: int, cubes: int, strength: int) -> tuple[Lanes, ...]:
    """The value of one attack for each die. Neighbouring dice have two shortfalls in common."""
    kept, lost = lanes_at(attacks, held + cubes), lanes_at(attacks, given_up + cubes)
    worst = strength + 3  # a 1 against a black 3
    a = short_by(attacks, held, cubes, worst, kept, lost)
    b = short_by(attacks, held, cubes, worst - 1, kept, lost)
    c = short_by(attacks, held, cubes, worst - 2, kept, lost)
    d = short_by(attacks, held, cubes, worst - 3, kept, lost)
    e = short_by(attacks, held, cubes, worst - 4, kept, lost)
    f = short_by(attacks, held, cubes, worst - 5, kept, lost)
    g = short_by(attacks, held, cubes, worst - 6, kept, lost)
    h = short_by(attacks, held, cubes, worst - 7, kept, lost)
    bc, de, fg = b + c, d + e, f + g
    return a + bc, bc + d, c + de, de + f, e + fg, fg + h


@rule
def pay_cubes(workspace: Workspace, level: int, first: int, rows: int) -> None:
    """Where losing this level's attack costs a cube, work that into some rows of the next level, once and for all."""
    if workspace.branches[level] > LOST_WITHOUT_CUBE:
        attacks, pays = workspace.attacks, lanes_at(workspace.pays_cube, level)
        for lost in range(first + LOST_ROW, first + rows, (LOST_WITHOUT_CUBE + 1) * CUBE_COUNTS):
            paid = lanes_at(attacks, lost + CUBE_COUNTS)
            for row in range(lost, lost + CUBE_COUNTS):
                unpaid = lanes_at(attacks, row)
                set_lanes(attacks, row, unpaid - pays * unpaid + pays * paid)  # exact, as `pays` is 0 or 1
                paid = unpaid


@rule
def by_one_die(attacks: Matrix, held: int, given_up: int, cubes: int, worst: int) -> Lanes:
    kept, lost = lanes_at(attacks, held + cubes), lanes_at(attacks, given_up + cubes)
    value = short_by(attacks, held, cubes, worst, kept, lost) + short_by(attacks, held, cubes, worst - 1, kept, lost)
    return value + short_by(attacks, held, cubes, worst - 2, kept, lost)


@rule
def fill_nodes(attacks: Matrix, held: int, branches: int, row: int, nodes: int, worst: int) -> None:
    value = by_one_die  # named once, so that this rule counts as light enough to be inlined
    for _ in range(nodes):
        lost = lost_row(held, branches)
        a, b = value(attacks, held, lost, 0, worst), value(attacks, held, lost, 1, worst)
        c, d = value(attacks, held, lost, 2, worst), value(attacks, held, lost, 3, worst)
        e, f = value(attacks, held, lost, 4, worst), value(attacks, held, lost, 5, worst)
        set_lanes(attacks, row, a)
        set_lanes(attacks, row + 1, b)
        set_lanes(attacks, row + 2, c)
        set_lanes(attacks, row + 3, d)
        set_lanes(attacks, row + 4, e)
        set_lanes(attacks, row + 5, f)
        held, row = held + branches * CUBE_COUNTS, row + CUBE_COUNTS


@rule
def fill_nodes_of_any_strength(attacks: Matrix, held: int, branches: int, row: int, nodes: int, worst: int) -> None:
    """`worst` is the shortfall against a black 3."""
    if worst <= 0:
        fill_nodes(attacks, held, branches, row, nodes, 0)
    elif worst == 1:
        fill_nodes(attacks, held, branches, row, nodes, 1)
    elif worst == 2:
        fill_nodes(attacks, held, branches, row, nodes, 2)
    elif worst == 3:
        fill_nodes(attacks, held, branches, row, nodes, 3)
    elif worst == 4:
        fill_nodes(attacks, held, branches, row, nodes, 4)
    elif worst == 5:
        fill_nodes(attacks, held, branches, row, nodes, 5)
    elif worst == 6:
        fill_nodes(attacks, held, branches, row, nodes, 6)
    elif worst == 7:
        fill_nodes(attacks, held, branches, row, nodes, 7)
    else:
        fill_nodes(attacks, held, branches, row, nodes, 8)


@rule
def face_attack(workspace: Workspace, level: int, later: int, die: int, row: int) -> None:
    """From the next level's entry at the row `later`, fill one of this level's."""
    node, branches = workspace.first_nodes[level], workspace.branches[level]
    while node < workspace.first_nodes[level + 1]:
        alike, worst = workspace.alike_nodes[node], workspace.node_strengths[node] + 3 - die
        fill_nodes_of_any_strength(workspace.attacks, later, branches, row, alike, worst)
        node, later, row = node + alike, later + alike * branches * CUBE_COUNTS, row + alike * CUBE_COUNTS


@rule
def fill_dice(workspace: Workspace, held: int, lost: int, row: int, stride: int, strength: int, cubes: int) -> None:
    values = by_die(workspace.attacks, held, lost, cubes, strength)
    for die in range(SIX):
        set_lanes(workspace.attacks, row + die * stride + cubes, values[die])


@rule
def fill_node(workspace: Workspace, held: int, lost: int, row: int, stride: int, strength: int) -> None:
    fill = fill_dice
    fill(workspace, held, lost, row, stride, strength, 0)
    fill(workspace, held, lost, row, stride, strength, 1)
    fill(workspace, held, lost, row, stride, strength, 2)
    fill(workspace, held, lost, row, stride, strength, 3)
    fill(workspace, held, lost, row, stride, strength, 4)
    fill(workspace, held, lost, row, stride, strength, 5)


@rule
def fill_node_of_any_strength(workspace: Workspace, held: int, lost: int, row: int, stride: int, strength: int) -> None:
    if strength == 1:
        fill_node(workspace, held, lost, row, stride, 1)
    elif strength == 2:
        fill_node(workspace, held, lost, row, stride, 2)
    elif strength == 3:
        fill_node(workspace, held, lost, row, stride, 3)
    elif strength == 4:
        fill_node(workspace, held, lost, row, stride, 4)
    else:
        fill_node(workspace, held, lost, row, stride, strength)


@rule
def face_second_attack(workspace: Workspace, later: int, place: int) -> None:
    """Fill an entry for each die."""
    stride, branches = entry_rows(workspace, 1), workspace.branches[1]
    first = FIRST_ROWS[1] + place * SIX * stride
    for node in range(workspace.branches[0]):
        held, row = later + node * branches * CUBE_COUNTS, first + node * CUBE_COUNTS
        strength = workspace.node_strengths[1 + node]
        fill_node_of_any_strength(workspace, held, lost_row(held, branches), row, stride, strength)
    pay_cubes(workspace, 0, first, SIX * stride)
