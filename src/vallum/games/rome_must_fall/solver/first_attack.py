"""The first attack, which completes an assignment and so offers a value to its throw."""

from itertools import combinations_with_replacement

from vallum.games.rome_must_fall.bot.boards import CUBE_COUNTS, LOST
from vallum.games.rome_must_fall.bot.hands import THROW_NUMBERS
from vallum.games.rome_must_fall.rules.romans import SIX
from vallum.games.rome_must_fall.solver.attacks import by_die, entry_rows, lost_row
from vallum.games.rome_must_fall.solver.workspace import FIRST_ROWS, ROWS, SIFTED_DICE, THROW_COUNT, Workspace
from vallum.jit.decorators import rule
from vallum.jit.simd import lanes_at, larger_chance, set_lanes

THROW_ROWS = tuple(
    tuple(
        CUBE_COUNTS * THROW_NUMBERS[tuple(sorted(die + 1 for die in (*later, second, first)))] for first in range(SIX)
    )
    for later in combinations_with_replacement(range(SIX), SIFTED_DICE)
    for second in range(SIX)
)
"""By the set of the last four dice with the second, and then by the first: where the throw's values begin."""


@rule
def forget_throws(workspace: Workspace) -> None:
    zeros = lanes_at(workspace.zeros, 0)
    for row in range(THROW_COUNT * CUBE_COUNTS):
        set_lanes(workspace.throws, row, zeros)


@rule
def is_hopeless(strength: int, die: int, cubes: int) -> bool:
    """Even against a black 1. All such dice come to the same."""
    return strength + 1 - die > cubes


@rule
def improve_throws(
    workspace: Workspace, orders: tuple[int, ...], rows: tuple[int, ...], strength: int, cubes: int
) -> None:
    """With the best of the orders. Those are given by their first rows, the steps between them, and their end."""
    held, lost, step, lost_step, end = orders
    a = b = c = d = e = f = lanes_at(workspace.zeros, 0)
    while True:
        new = by_die(workspace.attacks, held, lost, cubes, strength)
        a, b, c = larger_chance(a, new[0]), larger_chance(b, new[1]), larger_chance(c, new[2])
        d, e, f = larger_chance(d, new[3]), larger_chance(e, new[4]), larger_chance(f, new[5])
        held, lost = held + step, lost + lost_step
        if held >= end:
            break
    best = a, b, c, d, e, f
    for die in range(SIX):
        row, value = rows[die] + cubes, a if is_hopeless(strength, die, cubes) else best[die]
        set_lanes(workspace.throws, row, larger_chance(value, lanes_at(workspace.throws, row)))


@rule
def face_first_attack(workspace: Workspace, count: int, later_dice: int, strength: int) -> None:
    improve, stride, branches = improve_throws, entry_rows(workspace, 1), workspace.branches[0]
    step = SIX * stride
    for second in range(SIX):
        held, row = FIRST_ROWS[1] + second * stride, THROW_ROWS[(later_dice * SIX + second) & ROWS]
        orders = held, lost_row(held, branches), step, step * (branches > LOST), held + count * step
        rows = row[0], row[1], row[2], row[3], row[4], row[5]
        improve(workspace, orders, rows, strength, 0)
        improve(workspace, orders, rows, strength, 1)
        improve(workspace, orders, rows, strength, 2)
        improve(workspace, orders, rows, strength, 3)
        improve(workspace, orders, rows, strength, 4)
        improve(workspace, orders, rows, strength, 5)


@rule
def face_first_of_any_strength(workspace: Workspace, count: int, later_dice: int) -> None:
    """For a strength that it knows, the compiler makes code with no branches."""
    strength = workspace.node_strengths[0]
    if strength == 0:
        face_first_attack(workspace, count, later_dice, 0)
    elif strength == 1:
        face_first_attack(workspace, count, later_dice, 1)
    elif strength == 2:
        face_first_attack(workspace, count, later_dice, 2)
    elif strength == 3:
        face_first_attack(workspace, count, later_dice, 3)
    elif strength == 4:
        face_first_attack(workspace, count, later_dice, 4)
    elif strength == 5:
        face_first_attack(workspace, count, later_dice, 5)
    elif strength == 6:
        face_first_attack(workspace, count, later_dice, 6)
    elif strength == 7:
        face_first_attack(workspace, count, later_dice, 7)
    else:
        face_first_attack(workspace, count, later_dice, strength)
