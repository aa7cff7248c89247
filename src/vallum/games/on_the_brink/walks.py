"""Walks on which an arrival changes something, and which are therefore found by playing them."""

from collections.abc import Callable, Iterator

from vallum.engine import hooks
from vallum.engine.codes import Journal, Moves, unpack
from vallum.games.on_the_brink.rules.state import DISEASES, State
from vallum.games.pandemic_family.journeys import Steps
from vallum.jit.structs import leading


def _cubes_in_supply(state: State) -> int:
    return sum(state.supply[colour] for colour in range(DISEASES))


def played_walks(state: State, seat: int, first_steps: Steps, is_step: Callable[[int], bool]) -> Iterator[Steps]:
    """A shortest walk to each city that takes more than one step. Of several, it is the one that clears most cubes.

    A walk ends where the game would ask anything, or would keep the pawn.
    """
    reached, left = {state.pawns[seat]}, {state.pawns[seat]}
    ends: list[tuple[State, Steps, Steps]] = [(state, (), first_steps)]
    while ends:
        further = []
        for before, walk, steps in ends:
            for step in steps:
                city = unpack(step)[1]
                if walk and city not in reached:
                    yield (*walk, step)
                reached.add(city)
                if city not in left and before.actions > 1:
                    hooks.play(after := before.copy(), Journal(), offered := Moves(), step)
                    if onward := tuple(filter(is_step, leading(offered.codes, offered.count))):
                        left.add(city)
                        further.append((after, (*walk, step), onward))
        ends = sorted(further, key=lambda end: -_cubes_in_supply(end[0]))
