"""The best assignment of every throw, for a batch of boards.

Working back from the last attack, the value of the attacks still to come depends only on the dice that face them, so
assignments share that work. An order of those dice is dropped if another order of them is as good whatever happens
before. Of the 1,296 orders of four dice about a third are left, and only they go on to the first two attacks.
"""

from itertools import accumulate, combinations_with_replacement

from vallum.games.rome_must_fall.bot.boards import CUBE_COUNTS
from vallum.games.rome_must_fall.rules.romans import SIX
from vallum.games.rome_must_fall.rules.state import TRACKERS
from vallum.games.rome_must_fall.solver.attacks import entry_rows, face_attack, face_second_attack, pay_cubes
from vallum.games.rome_must_fall.solver.first_attack import face_first_of_any_strength, forget_throws
from vallum.games.rome_must_fall.solver.workspace import FIRST_ROWS, SIFTED_DICE, Workspace
from vallum.jit.bits import bit, members
from vallum.jit.decorators import rule
from vallum.jit.simd import Lanes, Matrix, exceeds, lanes_at, larger_chance

_BY_SIZE = [list(combinations_with_replacement(range(SIX), size)) for size in range(SIFTED_DICE + 1)]
_SETS = [dice for sets in _BY_SIZE for dice in sets]
FIRST_SETS = tuple(accumulate(map(len, _BY_SIZE), initial=0))
"""By the number of dice."""
WITHOUT = tuple(
    tuple(
        _SETS.index(dice[: dice.index(die)] + dice[dice.index(die) + 1 :]) if die in dice else -1 for die in range(SIX)
    )
    for dice in _SETS
)
"""By set and die: the set of the others, or -1."""


@rule
def lead_in_node(attacks: Matrix, one: int, other: int, lead: Lanes) -> Lanes:
    """By how much one entry is ahead of another at most. `larger_chance` will do, as `lead` is never negative."""
    for row in range(CUBE_COUNTS):
        lead = larger_chance(lead, lanes_at(attacks, one + row) - lanes_at(attacks, other + row))
    return lead


@rule
def leads_later(workspace: Workspace, one: int, other: int, rows: int) -> bool:
    """In any node but the first."""
    zeros, node = lanes_at(workspace.zeros, 0), CUBE_COUNTS
    lead = zeros
    while node < rows:
        lead = lead_in_node(workspace.attacks, one + node, other + node, lead)
        node += CUBE_COUNTS
    return exceeds(lead, zeros)


@rule
def sifted(workspace: Workspace, first: int, rows: int, useful: int, rivals: int, newest: int) -> int:
    """The orders that are useful, now that there is one more. The first node tells most pairs apart."""
    own, zeros = first + newest * rows, lanes_at(workspace.zeros, 0)
    for rival in members(useful & rivals):
        other = first + rival * rows
        is_better = exceeds(lead_in_node(workspace.attacks, own, other, zeros), zeros)
        is_worse = exceeds(lead_in_node(workspace.attacks, other, own, zeros), zeros)
        if not (is_better or leads_later(workspace, own, other, rows)):
            return useful
        if not (is_worse or leads_later(workspace, other, own, rows)):
            useful &= ~bit(rival)
    return useful | bit(newest)


@rule
def list_orders(workspace: Workspace, level: int, dice: int, first: int) -> int:
    """Fill entries from the row `first` with the useful orders of a set of dice. Give the row after them."""
    rows, later_rows, useful, count = entry_rows(workspace, level), entry_rows(workspace, level + 1), 0, 0
    for die in range(SIX):
        others, rivals = WITHOUT[dice][die], useful  # orders that share this die have been compared already
        if others >= 0:
            for order in members(workspace.useful_orders[others]):
                later = workspace.first_orders[others] + order * later_rows
                face_attack(workspace, level, later, die, first + count * rows)
                useful = sifted(workspace, first, rows, useful, rivals, count)
                count += useful >> count
    pay_cubes(workspace, level - 1, first, count * rows)
    workspace.first_orders[dice], workspace.useful_orders[dice] = first, useful
    return first + count * rows


@rule
def assign_every_throw(workspace: Workspace) -> None:
    """Leave the best value of each throw and count of cubes in `workspace.throws`."""
    forget_throws(workspace)
    pay_cubes(workspace, TRACKERS - 1, FIRST_ROWS[TRACKERS], entry_rows(workspace, TRACKERS))
    workspace.first_orders[0], workspace.useful_orders[0] = FIRST_ROWS[TRACKERS], bit(0)
    for size in range(1, SIFTED_DICE):
        row = FIRST_ROWS[TRACKERS - size]
        for dice in range(FIRST_SETS[size], FIRST_SETS[size + 1]):
            row = list_orders(workspace, TRACKERS - size, dice, row)
    for dice in range(FIRST_SETS[SIFTED_DICE], FIRST_SETS[SIFTED_DICE + 1]):
        list_orders(workspace, 2, dice, FIRST_ROWS[2])
        count = 0
        for order in members(workspace.useful_orders[dice]):
            face_second_attack(workspace, FIRST_ROWS[2] + order * entry_rows(workspace, 2), count)
            count += 1
        face_first_of_any_strength(workspace, count, dice - FIRST_SETS[SIFTED_DICE])
