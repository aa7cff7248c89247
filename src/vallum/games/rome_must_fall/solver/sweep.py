"""One turn backwards, compiled: from the next turn's prospects to this one's, for every front under the same raids."""

from typing import NamedTuple

from vallum.games.rome_must_fall.bot.boards import ABILITIES, BLACK_ROLLS, CUBE_COUNTS, Boards, Chances
from vallum.games.rome_must_fall.bot.hands import ADJUSTMENTS
from vallum.games.rome_must_fall.rules.state import MOST_CUBES, Ability
from vallum.games.rome_must_fall.solver.assigning import assign_every_throw
from vallum.games.rome_must_fall.solver.glory import buy_cubes, remember, spend_pair, take_lane
from vallum.games.rome_must_fall.solver.rolling import Programs, result, run
from vallum.games.rome_must_fall.solver.tree import grow_tree
from vallum.games.rome_must_fall.solver.workspace import BATCH, RED_COUNTS, Glory, Workspace
from vallum.jit.bits import has
from vallum.jit.decorators import rule
from vallum.jit.structs import Parts


class Turn(NamedTuple):
    """What is the same under all raids."""

    fronts: Boards
    erased: Boards  # for each front, the places of those that Glory leads to; they come earlier. -1 fills up a row.
    later_fronts: Boards
    programs: Programs


@rule
def spend_pairs(workspace: Workspace, turn: Turn, front: int, red_dice: int, recent: Parts[Glory]) -> None:
    """`recent` keeps the values of the latest boards."""
    own, slots = front * RED_COUNTS + red_dice, workspace.remembered
    if red_dice:
        spend_pair(workspace, recent[(own - 1) % slots])
    for place in turn.erased[front]:
        if place >= 0:
            spend_pair(workspace, recent[(place * RED_COUNTS + red_dice) % slots])
    remember(workspace, recent[own % slots])


@rule
def roll(workspace: Workspace, turn: Turn, front: int, red_dice: int, prospects: Chances) -> None:
    abilities = turn.fronts[front] >> ABILITIES
    ready, gained = abilities & ADJUSTMENTS, has(abilities, Ability.MANPOWER_POOL)
    run(workspace, turn.programs, red_dice, ready)
    for cubes in range(CUBE_COUNTS):
        total = result(workspace, turn.programs, red_dice, ready, min(MOST_CUBES, cubes + gained))
        prospects[front, red_dice, cubes] = total / BLACK_ROLLS


@rule
def sweep(workspace: Workspace, turn: Turn, later: Chances, recent: Parts[Glory], prospects: Chances) -> None:
    """`later` goes by the raids lost in this turn, and then as `prospects` does: by front, red dice and cubes."""
    for first in range(0, len(turn.fronts), BATCH):
        grow_tree(workspace, turn.fronts, first, turn.later_fronts, later)
        assign_every_throw(workspace)
        buy_cubes(workspace)
        for front in range(first, min(first + BATCH, len(turn.fronts))):
            for red_dice in range(RED_COUNTS):
                take_lane(workspace, (front - first) * RED_COUNTS + red_dice)
                spend_pairs(workspace, turn, front, red_dice, recent)
                roll(workspace, turn, front, red_dice, prospects)
