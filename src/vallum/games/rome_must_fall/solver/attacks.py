"""The best assignment of every throw, for a batch of boards. Values here are sums over the black dice, not means.

Working back from the last attack, the value of the attacks still to come depends only on the dice that face them. So
the 46,656 assignments share all their work but the first attack's. And an order of the last three dice is dropped if
another order of them is as good whatever happens before, which more than half are. Dice are counted from 0.
"""

from itertools import combinations_with_replacement, permutations, product

from vallum.games.rome_must_fall.bot.boards import CUBE_COUNTS, LOST, LOST_WITHOUT_CUBE
from vallum.games.rome_must_fall.bot.hands import THROW_NUMBERS
from vallum.games.rome_must_fall.rules.romans import SIX
from vallum.games.rome_must_fall.solver.workspace import FIRST_ROWS, THROW_COUNT, Workspace
from vallum.jit.bits import bit, members
from vallum.jit.decorators import rule
from vallum.jit.simd import Lanes, Matrix, exceeds, lanes_at, larger, set_lanes, where_positive

_TRIPLES = list(combinations_with_replacement(range(SIX), 3))
_ORDERS = [sorted(set(permutations(triple))) for triple in _TRIPLES]
ORDER_COUNTS = tuple(map(len, _ORDERS))
ORDERS = tuple(tuple((orders * SIX)[:SIX]) for orders in _ORDERS)
"""For each throw of the last three dice, the ways to assign it."""
THROW_OF = tuple(
    THROW_NUMBERS[tuple(sorted(die + 1 for die in triple + earlier))]
    for triple in _TRIPLES
    for earlier in product(range(SIX), repeat=3)
)


@rule
def short_by(attacks: Matrix, held: int, cubes: int, needed: int, kept: Lanes, lost: Lanes) -> Lanes:
    if needed <= 0:
        return kept
    if needed > cubes:
        return lost
    return larger(lanes_at(attacks, held + cubes - needed), lost)


@rule
def by_die(attacks: Matrix, held: int, lost: Lanes, cubes: int, strength: int) -> tuple[Lanes, ...]:
    """The value of one attack for each die. Neighbouring dice have two shortfalls in common."""
    kept, worst = lanes_at(attacks, held + cubes), strength + 3  # a 1 against a black 3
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
def if_lost(workspace: Workspace, level: int, held: int, cubes: int) -> Lanes:
    """Only a level with a third branch has lanes in which a loss costs a cube."""
    lost = held + LOST * CUBE_COUNTS + cubes
    if workspace.branches[level] == LOST_WITHOUT_CUBE:
        return lanes_at(workspace.attacks, lost)
    paid = lanes_at(workspace.attacks, lost - 1 if cubes else held + LOST_WITHOUT_CUBE * CUBE_COUNTS)
    return where_positive(lanes_at(workspace.pays_cube, level), paid, lanes_at(workspace.attacks, lost))


@rule
def rows_a_die(workspace: Workspace, level: int) -> int:
    return (workspace.first_nodes[level + 1] - workspace.first_nodes[level]) * CUBE_COUNTS


@rule
def face_attack(workspace: Workspace, level: int, later: int, place: int) -> None:
    """From one entry of the next level, fill six entries of this one: one for each die."""
    stride, first = rows_a_die(workspace, level), workspace.first_nodes[level]
    children = FIRST_ROWS[level + 1] + later * rows_a_die(workspace, level + 1)
    for node in range(workspace.first_nodes[level + 1] - first):
        held, strength = (
            children + node * workspace.branches[level] * CUBE_COUNTS,
            workspace.node_strengths[first + node],
        )
        row = FIRST_ROWS[level] + place * stride + node * CUBE_COUNTS
        for cubes in range(CUBE_COUNTS):
            values = by_die(workspace.attacks, held, if_lost(workspace, level, held, cubes), cubes, strength)
            for die in range(SIX):
                set_lanes(workspace.attacks, row + die * stride + cubes, values[die])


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
            kept, lost = lanes_at(attacks, held + cubes), if_lost(workspace, 3, held, cubes)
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
def face_first_attack(workspace: Workspace, known_dice: int, strength: int) -> None:
    attacks, throws = workspace.attacks, workspace.throws
    for second in range(SIX):
        held, dice = FIRST_ROWS[1] + second * rows_a_die(workspace, 1), (known_dice * SIX + second) * SIX & 0xFFFF
        for cubes in range(CUBE_COUNTS):
            values = by_die(attacks, held, if_lost(workspace, 0, held, cubes), cubes, strength)
            for die in range(SIX):
                row = THROW_OF[dice + die] * CUBE_COUNTS + cubes
                set_lanes(throws, row, larger(values[die], lanes_at(throws, row)))


@rule
def face_first_of_any_strength(workspace: Workspace, known_dice: int) -> None:
    """Most of the time is spent here. For a strength that it knows, the compiler makes code with no branches."""
    strength = workspace.node_strengths[0]
    if strength == 2:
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
    face_attack(workspace, 5, 0, 0)
    for last in range(SIX):
        face_attack(workspace, 4, last, last * SIX)
    for triple in range(len(ORDER_COUNTS)):
        for order in members(useful_orders(workspace, triple)):
            face_attack(workspace, 2, order, 0)
            for third in range(SIX):
                face_attack(workspace, 1, third, 0)
                face_first_of_any_strength(workspace, triple * SIX + third)
