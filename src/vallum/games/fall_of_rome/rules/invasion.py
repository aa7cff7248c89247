"""Invasion along the paths, defence, sacks and Revolts."""

from vallum.engine.codes import NONE, Journal, note
from vallum.engine.hooks import finish
from vallum.games.fall_of_rome.rules.board import CARD_BEFORE, CITY_OF, INVASION_RATE, NEIGHBOURS, ROMA, TRIBE_OF
from vallum.games.fall_of_rome.rules.forces import lose_legions
from vallum.games.fall_of_rome.rules.state import Ending, Noted, State
from vallum.games.pandemic_family.rules.chains import Struck, attack, overflow, strike
from vallum.games.pandemic_family.rules.pieces import add_cube, add_damage, remove_base, seats_in
from vallum.games.pandemic_family.rules.state import CUBE_LIMIT
from vallum.games.pandemic_family.rules.turn import threat_rate
from vallum.jit.bits import has
from vallum.jit.decorators import rule


@threat_rate.of(State)
def invasion_rate(state: State, revolts: int) -> int:
    return INVASION_RATE[revolts]


@strike.of(State)
def invade(state: State, journal: Journal, city: int, tribe: int) -> int:
    """Add one barbarian, unless legions defend; a fourth sacks the city instead."""
    if has(state.barbarians_barred, city):
        note(journal, Noted.TURNED_AWAY, city, tribe, state.damage + 1)
        add_damage(state)
    elif state.legions[city]:
        defend(state, journal, city)
    elif state.cubes[city, tribe] == CUBE_LIMIT:
        return Struck.FULL
    else:
        add_cube(state, journal, city, tribe)
    return Struck.TAKEN


@rule
def defend(state: State, journal: Journal, city: int) -> None:
    if has(state.bases, city) or seats_in(state, city):
        lose_legions(state, journal, city, 1, Noted.DEFENDED)
    else:
        lose_legions(state, journal, city, state.legions[city], Noted.AMBUSHED)


@overflow.of(State)
def sack(state: State, journal: Journal, city: int, tribe: int) -> int:
    if has(state.bases, city):
        remove_base(state, journal, city)
    if city == ROMA:
        finish(state, Ending.ROMA)
    return NEIGHBOURS[city]


@rule
def within_reach(state: State, card: int) -> bool:
    """Whether the card's tribe is in its city or the one before, or enters the board there."""
    present, before = state.present[TRIBE_OF[card]], CARD_BEFORE[card]
    return before == NONE or has(present, CITY_OF[card]) or has(present, CITY_OF[before])


@rule
def resolve_invasion(state: State, journal: Journal, card: int) -> int:
    while not within_reach(state, card):
        note(journal, Noted.FELL_BACK, CITY_OF[card], CITY_OF[CARD_BEFORE[card]], TRIBE_OF[card])
        card = CARD_BEFORE[card]
    attack(state, journal, CITY_OF[card], TRIBE_OF[card], 1)
    return CITY_OF[card]


@rule
def resolve_revolt(state: State, journal: Journal, card: int) -> int:
    attack(state, journal, CITY_OF[card], TRIBE_OF[card], CUBE_LIMIT)
    return CITY_OF[card]
