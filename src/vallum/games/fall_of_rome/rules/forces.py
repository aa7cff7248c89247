"""Legions, the pawns that lead them, and barbarians leaving the board."""

from vallum.engine.codes import Journal, note
from vallum.engine.hooks import finish
from vallum.games.fall_of_rome.rules.board import ALL_TRIBES, BAND_CUBES, BANDS_WITH_AT_MOST, ESCORT_LIMIT, TRIBES
from vallum.games.fall_of_rome.rules.state import Ending, Noted, State
from vallum.games.pandemic_family.rules.pieces import change_cubes, move_pawn, remove_cubes
from vallum.games.pandemic_family.rules.state import CUBE_LIMIT
from vallum.games.pandemic_family.rules.tasks import end_move
from vallum.jit.bits import has, members
from vallum.jit.decorators import rule


@rule
def close_move(state: State) -> None:
    end_move(state)
    state.may_stop = state.tribes = state.picked = state.hits = state.losses = state.specials = 0


@rule
def legions_available(state: State, city: int) -> int:
    """How many could be added to a city."""
    return 0 if has(state.barred, city) else state.legion_supply


@rule
def add_legions(state: State, journal: Journal, city: int, wanted: int) -> None:
    count = min(wanted, legions_available(state, city))
    if count:
        state.legions[city] += count
        state.legion_supply -= count
        note(journal, Noted.LEGIONS_ADDED, city, count)


@rule
def lose_legions(state: State, journal: Journal, city: int, count: int, happening: int) -> None:
    state.legions[city] -= count
    state.legion_supply += count
    note(journal, happening, city, count)


@rule
def largest_escort(state: State, seat: int) -> int:
    return min(ESCORT_LIMIT, state.legions[state.pawns[seat]])


@rule
def bands_in(state: State, city: int) -> int:
    bands = -1
    for tribe in range(TRIBES):
        bands &= BANDS_WITH_AT_MOST[tribe][state.cubes[city, tribe]]
    return bands


@rule
def bands_with_room_in(state: State, city: int) -> int:
    bands = -1
    for tribe in range(TRIBES):
        bands &= BANDS_WITH_AT_MOST[tribe][CUBE_LIMIT - state.cubes[city, tribe]]
    return bands


@rule
def lead(state: State, journal: Journal, seat: int, city: int, legions: int, band: int) -> None:
    """Move a pawn with its escort. No legion defends against barbarians that arrive this way."""
    origin = state.pawns[seat]
    move_pawn(state, journal, seat, city)
    if legions:
        state.legions[origin] -= legions
        state.legions[city] += legions
        note(journal, Noted.LEGIONS_MOVED, origin, city, legions)
    if band:
        for tribe in range(TRIBES):
            cubes = BAND_CUBES[band][tribe]
            if cubes:
                change_cubes(state, origin, tribe, -cubes)
                change_cubes(state, city, tribe, cubes)
                note(journal, Noted.CUBES_MOVED, origin, city, tribe, cubes)


@rule
def barbarians_in(state: State, city: int) -> int:
    count = 0
    for tribe in range(TRIBES):
        count += state.cubes[city, tribe]
    return count


@rule
def occupied_cities(state: State) -> int:
    cities = 0
    for tribe in range(TRIBES):
        cities |= state.present[tribe]
    return cities


@rule
def at_peace(state: State) -> bool:
    threatened = 0
    for tribe in members(ALL_TRIBES & ~state.settled):
        threatened |= state.present[tribe]
    return not threatened


@rule
def remove_barbarians(state: State, journal: Journal, city: int, tribe: int, count: int) -> None:
    remove_cubes(state, journal, city, tribe, count)
    if at_peace(state):
        finish(state, Ending.PEACE)
