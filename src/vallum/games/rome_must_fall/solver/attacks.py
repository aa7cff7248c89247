"""The best assignment of every throw, for a batch of boards. Values here are sums over the black dice, not means.

Working back from the last attack, the value of the attacks still to come depends only on the dice that face them. So
the 46,656 assignments share all their work but the first attack's. And an order of the last three dice is dropped if
another order of them is as good whatever happens before, which many are. Dice are counted from 0.

The counts of cubes and the usual strengths are written out as constants. Only then does the compiler know which
shortfalls can be paid, and make straight code that keeps its vectors in registers.
"""

from itertools import combinations_with_replacement, permutations, product

from vallum.games.rome_must_fall.bot.boards import CUBE_COUNTS, LOST, LOST_WITHOUT_CUBE
from vallum.games.rome_must_fall.bot.hands import THROW_NUMBERS
from vallum.games.rome_must_fall.rules.romans import SIX
from vallum.games.rome_must_fall.rules.state import TRACKERS
from vallum.games.rome_must_fall.solver.workspace import FIRST_ROWS, THROW_COUNT, Workspace
from vallum.jit.bits import bit, members
from vallum.jit.decorators import rule
from vallum.jit.simd import Lanes, Matrix, exceeds, lanes_at, larger_chance, set_lanes

_TRIPLES = list(combinations_with_replacement(range(SIX), 3))
_ORDERS = [sorted(set(permutations(triple))) for triple in _TRIPLES]
ORDER_COUNTS = tuple(map(len, _ORDERS))
ORDERS = tuple(tuple((orders * SIX)[:SIX]) for orders in _ORDERS)
"""For each throw of the last three dice, the ways to assign it."""
THROW_ROWS = tuple(
    tuple(
        CUBE_COUNTS * THROW_NUMBERS[tuple(sorted(die + 1 for die in (*triple, *pair, first)))] for first in range(SIX)
    )
    for triple in _TRIPLES
    for pair in product(range(SIX), repeat=2)
)
"""By the last three dice with the third and the second, and then by the first: where the throw's values begin."""
LOST_ROW = LOST * CUBE_COUNTS


@rule
def short_by(attacks: Matrix, held: int, cubes: int, needed: int, kept: Lanes, lost: Lanes) -> Lanes:
    if needed <= 0:
        return kept
    if needed > cubes:
        return lost
    return larger_chance(lanes_at(attacks, held + cubes - needed), lost)


@rule
def by_die(attacks: Matrix, held: int, cubes: int, strength: int) -> tuple[Lanes, ...]:
    """The value of one attack for each die. Neighbouring dice have two shortfalls in common."""
    kept, lost = lanes_at(attacks, held + cubes), lanes_at(attacks, held + LOST_ROW + cubes)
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
def rows_a_die(workspace: Workspace, level: int) -> int:
    return (workspace.first_nodes[level + 1] - workspace.first_nodes[level]) * CUBE_COUNTS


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
def fill_dice(workspace: Workspace, held: int, row: int, stride: int, strength: int, cubes: int) -> None:
    values = by_die(workspace.attacks, held, cubes, strength)
    for die in range(SIX):
        set_lanes(workspace.attacks, row + die * stride + cubes, values[die])


@rule
def fill_node(workspace: Workspace, held: int, row: int, stride: int, strength: int) -> None:
    fill = fill_dice  # named once, so that this rule counts as light enough to be inlined
    fill(workspace, held, row, stride, strength, 0)
    fill(workspace, held, row, stride, strength, 1)
    fill(workspace, held, row, stride, strength, 2)
    fill(workspace, held, row, stride, strength, 3)
    fill(workspace, held, row, stride, strength, 4)
    fill(workspace, held, row, stride, strength, 5)


@rule
def fill_node_of_any_strength(workspace: Workspace, held: int, row: int, stride: int, strength: int) -> None:
    if strength == 1:
        fill_node(workspace, held, row, stride, 1)
    elif strength == 2:
        fill_node(workspace, held, row, stride, 2)
    elif strength == 3:
        fill_node(workspace, held, row, stride, 3)
    elif strength == 4:
        fill_node(workspace, held, row, stride, 4)
    else:
        fill_node(workspace, held, row, stride, strength)


@rule
def face_attack(workspace: Workspace, level: int, later: int, place: int) -> None:
    """From one entry of the next level, fill six entries of this one: one for each die."""
    stride, first = rows_a_die(workspace, level), workspace.first_nodes[level]
    children, row = FIRST_ROWS[level + 1] + later * rows_a_die(workspace, level + 1), FIRST_ROWS[level] + place * stride
    for node in range(workspace.first_nodes[level + 1] - first):
        held, strength = (
            children + node * workspace.branches[level] * CUBE_COUNTS,
            workspace.node_strengths[first + node],
        )
        fill_node_of_any_strength(workspace, held, row + node * CUBE_COUNTS, stride, strength)
    pay_cubes(workspace, level - 1, row, SIX * stride)


@rule
def face_fourth_attack(workspace: Workspace, later: int, place: int, die: int) -> None:
    """The same for one die, and one entry."""
    attacks, first, children = (
        workspace.attacks,
        workspace.first_nodes[3],
        FIRST_ROWS[4] + later * rows_a_die(workspace, 4),
    )
    for node in range(workspace.first_nodes[4] - first):
        held, worst = (
            children + node * workspace.branches[3] * CUBE_COUNTS,
            workspace.node_strengths[first + node] + 3 - die,
        )
        for cubes in range(CUBE_COUNTS):
            kept, lost = lanes_at(attacks, held + cubes), lanes_at(attacks, held + LOST_ROW + cubes)
            value = short_by(attacks, held, cubes, worst, kept, lost)
            value = value + short_by(attacks, held, cubes, worst - 1, kept, lost)
            value = value + short_by(attacks, held, cubes, worst - 2, kept, lost)
            set_lanes(attacks, FIRST_ROWS[3] + place * rows_a_die(workspace, 3) + node * CUBE_COUNTS + cubes, value)


@rule
def is_ever_better(workspace: Workspace, one: int, other: int) -> bool:
    attacks, start, rows = workspace.attacks, FIRST_ROWS[3], rows_a_die(workspace, 3)
    for row in range(start, start + rows):
        if exceeds(lanes_at(attacks, row + one * rows), lanes_at(attacks, row + other * rows)):
            return True
    return False


@rule
def useful_orders(workspace: Workspace, triple: int) -> int:
    """Fill the fourth attack's entries with the orders of a triple, and give the set of those that are needed."""
    useful = 0
    for order in range(ORDER_COUNTS[triple]):
        dice = ORDERS[triple][order]
        face_fourth_attack(workspace, dice[2] * SIX + dice[1], order, dice[0])
        is_useful = True
        for rival in members(useful):
            is_useful = is_useful and is_ever_better(workspace, order, rival)
            if is_useful and not is_ever_better(workspace, rival, order):
                useful &= ~bit(rival)
        useful |= is_useful * bit(order)
    return useful


@rule
def improve_throws(workspace: Workspace, held: int, rows: tuple[int, ...], strength: int, cubes: int) -> None:
    values = by_die(workspace.attacks, held, cubes, strength)
    for die in range(SIX):
        row = rows[die] + cubes
        set_lanes(workspace.throws, row, larger_chance(values[die], lanes_at(workspace.throws, row)))


@rule
def face_first_attack(workspace: Workspace, known_dice: int, strength: int) -> None:
    improve, stride = improve_throws, rows_a_die(workspace, 1)
    for second in range(SIX):
        held, row = FIRST_ROWS[1] + second * stride, THROW_ROWS[(known_dice * SIX + second) & 0xFFFF]
        rows = row[0], row[1], row[2], row[3], row[4], row[5]
        improve(workspace, held, rows, strength, 0)
        improve(workspace, held, rows, strength, 1)
        improve(workspace, held, rows, strength, 2)
        improve(workspace, held, rows, strength, 3)
        improve(workspace, held, rows, strength, 4)
        improve(workspace, held, rows, strength, 5)


@rule
def face_first_of_any_strength(workspace: Workspace, known_dice: int) -> None:
    """Most of the time is spent here. For a strength that it knows, the compiler makes code with no branches."""
    strength = workspace.node_strengths[0]
    if strength == 1:
        face_first_attack(workspace, known_dice, 1)
    elif strength == 2:
        face_first_attack(workspace, known_dice, 2)
    elif strength == 3:
        face_first_attack(workspace, known_dice, 3)
    elif strength == 4:
        face_first_attack(workspace, known_dice, 4)
    elif strength == 5:
        face_first_attack(workspace, known_dice, 5)
    elif strength == 6:
        face_first_attack(workspace, known_dice, 6)
    else:
        face_first_attack(workspace, known_dice, strength)


@rule
def assign_every_throw(workspace: Workspace) -> None:
    """Leave the best value of each throw and count of cubes at the top of `workspace.throws`."""
    for row in range(THROW_COUNT * CUBE_COUNTS):
        set_lanes(workspace.throws, row, lanes_at(workspace.zeros, 0))
    pay_cubes(workspace, 5, FIRST_ROWS[TRACKERS], rows_a_die(workspace, TRACKERS))
    face_attack(workspace, 5, 0, 0)
    for last in range(SIX):
        face_attack(workspace, 4, last, last * SIX)
    for triple in range(len(ORDER_COUNTS)):
        for order in members(useful_orders(workspace, triple)):
            pay_cubes(workspace, 2, FIRST_ROWS[3] + order * rows_a_die(workspace, 3), rows_a_die(workspace, 3))
            face_attack(workspace, 2, order, 0)
            for third in range(SIX):
                face_attack(workspace, 1, third, 0)
                face_first_of_any_strength(workspace, triple * SIX + third)
