"""What Fall of Rome adds to set-up: the treasury, and the placing of pawns."""

from vallum.engine.codes import Journal, note
from vallum.engine.hooks import draw_roles
from vallum.games.fall_of_rome.rules.board import ALL_CITIES, CARDS, CARDS_OF_CITY, CITY_CARDS, CITY_OF, DAYS
from vallum.games.fall_of_rome.rules.forces import add_legions
from vallum.games.fall_of_rome.rules.state import ALL_ROLES, SOLITAIRE_ROLES, Noted, State
from vallum.games.pandemic_family.rules.opening import deal, draw_roles_from, precedence, seat_being_dealt
from vallum.games.pandemic_family.rules.pieces import hand_owner
from vallum.games.pandemic_family.rules.player_deck import take_from_pool
from vallum.games.pandemic_family.rules.state import Phase
from vallum.jit.bits import bit, lowest, members
from vallum.jit.decorators import rule

OPENING_LEGIONS = 2
EVENTS_IN_DECK = {1: 4, 2: 4, 3: 5, 4: 6, 5: 8}  # by the number of players


def events_in_deck(state: State) -> int:
    return EVENTS_IN_DECK[1 if state.solitaire else state.seats]


@draw_roles.of(State)
def draw_roman_roles(state: State, seed: int) -> None:
    draw_roles_from(state, SOLITAIRE_ROLES if state.solitaire else ALL_ROLES, seed)


@precedence.of(State)
def days_from_roma(state: State, card: int) -> int:
    return DAYS[CITY_OF[card]] if card < CARDS else -1


@rule
def deal_card(state: State, journal: Journal, card: int) -> None:
    if state.solitaire and seat_being_dealt(state):
        take_from_pool(state, card)
        state.treasury |= bit(card)
        state.due -= 1
        note(journal, Noted.DEPOSITED, card)
    else:
        deal(state, journal, card)
    if not state.due:
        state.phase = Phase.PLACE
        state.due = state.seats


@rule
def placer(state: State) -> int:
    return state.seats - state.due


@rule
def placing_cards(state: State) -> int:
    return state.hands[hand_owner(state, placer(state))] & CITY_CARDS & ~state.drawn


@rule
def starting_cities(state: State) -> int:
    """Those of the placer's City cards; with none, any."""
    cities = 0
    for card in members(placing_cards(state)):
        cities |= bit(CITY_OF[card])
    return cities if cities else ALL_CITIES


@rule
def place(state: State, journal: Journal, city: int) -> None:
    cards = placing_cards(state) & CARDS_OF_CITY[city]
    if cards:
        state.drawn |= bit(lowest(cards))
    state.pawns[placer(state)] = city
    note(journal, Noted.PAWN_PLACED, placer(state), city)
    add_legions(state, journal, city, OPENING_LEGIONS)
    state.due -= 1
    if not state.due:
        state.drawn = 0
        state.phase = Phase.START
