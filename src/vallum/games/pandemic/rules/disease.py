"""Cubes coming and going: infection, outbreaks, treatment, cures and eradication."""

from vallum.engine.codes import NONE, Journal, note
from vallum.engine.hooks import finish
from vallum.games.pandemic.rules.board import ALL_COLOURS, COLOUR_OF, INFECTION_RATE, NEIGHBOURS
from vallum.games.pandemic.rules.state import Noted, Role, State, Win
from vallum.games.pandemic_family.rules.chains import Struck, attack, overflow, strike
from vallum.games.pandemic_family.rules.pieces import add_cube, move_pawn, remove_cubes, seat_with_role
from vallum.games.pandemic_family.rules.state import CUBE_LIMIT, Happened
from vallum.games.pandemic_family.rules.turn import threat_rate
from vallum.jit.bits import bit, has, members
from vallum.jit.decorators import Hook, rule


@threat_rate.of(State)
def infection_rate(state: State, epidemics: int) -> int:
    return INFECTION_RATE[epidemics]


@rule
def protector(state: State, city: int, colour: int) -> int:
    """The role that keeps this colour out of this city, or NONE."""
    for seat in range(state.seats):
        role, pawn = state.roles[seat], state.pawns[seat]
        if role == Role.QUARANTINE_SPECIALIST and (pawn == city or has(NEIGHBOURS[pawn], city)):
            return role
        if role == Role.MEDIC and pawn == city and has(state.settled, colour):
            return role
    return NONE


@strike.of(State)
def infect(state: State, journal: Journal, city: int, colour: int) -> int:
    if has(state.eradicated, colour):
        note(journal, Noted.SPARED_BY_ERADICATION, city, colour)
        return Struck.PREVENTED
    role = protector(state, city, colour)
    if role != NONE:
        note(journal, Noted.SPARED_BY_ROLE, city, colour, role)
        return Struck.PREVENTED
    if state.cubes[city, colour] == CUBE_LIMIT:
        return Struck.FULL
    add_cube(state, journal, city, colour)
    return Struck.TAKEN


@overflow.of(State)
def outbreak(state: State, journal: Journal, city: int, colour: int) -> int:
    return NEIGHBOURS[city]


@rule
def resolve_infection(state: State, journal: Journal, city: int) -> int:
    attack(state, journal, city, COLOUR_OF[city], 1)
    return city


@rule
def resolve_epidemic(state: State, journal: Journal, city: int) -> int:
    attack(state, journal, city, COLOUR_OF[city], CUBE_LIMIT)
    return city


@rule
def check_eradication(state: State, journal: Journal, colour: int) -> None:
    if has(state.settled & ~state.eradicated, colour) and not state.present[colour]:
        state.eradicated |= bit(colour)
        note(journal, Noted.ERADICATED, colour)


@rule
def treat(state: State, journal: Journal, seat: int, colour: int) -> None:
    city = state.pawns[seat]
    thorough = state.roles[seat] == Role.MEDIC or has(state.settled, colour)
    remove_cubes(state, journal, city, colour, state.cubes[city, colour] if thorough else 1)
    check_eradication(state, journal, colour)


@rule
def medic_clears(state: State, journal: Journal) -> None:
    medic = seat_with_role(state, Role.MEDIC)
    if medic != NONE:
        for colour in members(state.settled):
            if state.cubes[state.pawns[medic], colour]:
                treat(state, journal, medic, colour)


@Hook
def travel(state: State, journal: Journal, seat: int, city: int) -> None:
    """Move a pawn by any means."""
    raise NotImplementedError


@travel.of(State)
def arrive(state: State, journal: Journal, seat: int, city: int) -> None:
    move_pawn(state, journal, seat, city)
    if state.settled:
        medic_clears(state, journal)


@Hook
def has_won(state: State) -> bool:
    raise NotImplementedError


@has_won.of(State)
def all_are_cured(state: State) -> bool:
    return state.settled == ALL_COLOURS


@rule
def cure(state: State, journal: Journal, colour: int) -> None:
    state.settled |= bit(colour)
    note(journal, Happened.SETTLED, state.active, colour)
    medic_clears(state, journal)
    check_eradication(state, journal, colour)
    if has_won(state):
        finish(state, Win.CURES)
