"""The Virulent Strain challenge: which disease is the strain, and what each of its eight Epidemics does."""

from vallum.engine.codes import NONE, Journal, Moves, note, unpack
from vallum.games.on_the_brink.rules.state import PURPLE, STRAIN_CARDS, NewNoted, State, StrainCard
from vallum.games.pandemic.rules.actions import moved_seat
from vallum.games.pandemic.rules.board import CITIES_OF, COLOUR_OF, COLOURS
from vallum.games.pandemic.rules.disease import outbreak, protector
from vallum.games.pandemic.rules.state import Action, Event
from vallum.games.pandemic_family.rules.chains import attack, overflow
from vallum.games.pandemic_family.rules.state import FATAL_DAMAGE
from vallum.jit.bits import bit, has, members
from vallum.jit.decorators import rule

MOST_CUBES_LOST = 4


@rule
def unseen_strain_cards(state: State) -> int:
    return STRAIN_CARDS & ~state.strain_cards


@rule
def commonest_colours(state: State) -> int:
    """Those with the most cubes on the map, one of which becomes the strain. It is never purple."""
    most = colours = 0
    for colour in range(COLOURS):
        cubes = 0
        for city in members(state.present[colour]):
            cubes += state.cubes[city, colour]
        if cubes > most:
            most, colours = cubes, 0
        if cubes == most:
            colours |= bit(colour)
    return colours


@rule
def take_effect(state: State, journal: Journal) -> None:
    """Of the card that was turned as this Epidemic began."""
    card = state.strain_card
    state.strain_card = NONE
    state.strain_cards |= bit(card)
    lasts = card >= StrainCard.CHRONIC_EFFECT
    note(journal, NewNoted.STRAIN_CARD_LASTS if lasts else NewNoted.STRAIN_CARD_ACTED, card, state.strain)
    if card == StrainCard.HIDDEN_POCKET:
        hidden_pocket(state, journal)
    elif card == StrainCard.UNACCEPTABLE_LOSS:
        state.strain_cubes_lost = min(MOST_CUBES_LOST, state.supply[state.strain])
        state.supply[state.strain] -= state.strain_cubes_lost
        note(journal, NewNoted.STRAIN_CUBES_LOST, state.strain, state.strain_cubes_lost)
    elif card == StrainCard.UNCOUNTED_POPULATIONS:
        add_one_where(state, journal, state.strain, 1)


@rule
def add_one_where(state: State, journal: Journal, colour: int, cubes: int) -> None:
    """To each city that has exactly so many of a colour."""
    for city in members(state.present[colour]):
        if state.cubes[city, colour] == cubes and not state.outcome:
            attack(state, journal, city, colour, 1)


@rule
def hidden_pocket(state: State, journal: Journal) -> None:
    cities, exposed = state.threat_discard & CITIES_OF[state.strain], False
    for city in members(cities):
        exposed |= protector(state, city, state.strain) == NONE
    if exposed and has(state.eradicated, state.strain):
        state.eradicated &= ~bit(state.strain)
        note(journal, NewNoted.STRAIN_RETURNED, state.strain)
        for city in members(cities):
            if not state.outcome:
                attack(state, journal, city, state.strain, 1)


@rule
def afflicts(state: State, card: int, colour: int) -> bool:
    """Whether a lasting card is in force, and this colour is the strain."""
    return colour == state.strain and has(state.strain_cards, card)


# Chronic Effect and Rate Effect


@rule
def cubes_for_card(state: State, journal: Journal, city: int) -> int:
    """How many of its own colour a city's card places in the Infect step."""
    colour = COLOUR_OF[city]
    is_chronic = afflicts(state, StrainCard.CHRONIC_EFFECT, colour) and not has(state.eradicated, colour)
    if not is_chronic or state.cubes[city, colour] or protector(state, city, colour) != NONE:
        return 1
    note(journal, NewNoted.CUBE_DOUBLED, city, colour)
    return 2


@rule
def earn_extra_card(state: State, journal: Journal, city: int) -> None:
    colour = COLOUR_OF[city]
    if afflicts(state, StrainCard.RATE_EFFECT, colour) and not has(state.eradicated, colour) and not state.extra_card:
        state.extra_card = True
        state.due += 1
        note(journal, NewNoted.EXTRA_CARD_EARNED, colour)


# Government Interference


@rule
def mark_treated(state: State, city: int, colour: int) -> None:
    """Of any colour, as the strain may be chosen later in the turn."""
    if state.virulent_strain and colour != PURPLE:
        state.treated[colour] |= bit(city)


@rule
def closed_cities(state: State) -> int:
    """Those that no pawn may leave."""
    if not has(state.strain_cards, StrainCard.GOVERNMENT_INTERFERENCE):
        return 0
    return state.present[state.strain] & ~state.treated[state.strain]


@rule
def traveller(state: State, move: int) -> int:
    """The seat whose pawn a move takes to another city, or NONE."""
    verb, first, second, _ = unpack(move)
    if Action.DRIVE <= verb <= Action.SHUTTLE:
        return moved_seat(state, second)
    if verb == Action.GATHER or verb == Event.AIRLIFT:
        return first
    return state.active if verb == Action.OPERATIONS else NONE


@rule
def withdraw_departures(state: State, moves: Moves, start: int) -> None:
    """Of the moves offered from `start` on, take back those that would leave a closed city."""
    closed = closed_cities(state)
    if closed:
        end, moves.count = moves.count, start
        for index in range(start, end):
            seat = traveller(state, moves.codes[index])
            if seat == NONE or not has(closed, state.pawns[seat]):
                moves.codes[moves.count] = moves.codes[index]
                moves.count += 1


# Slippery Slope


@overflow.of(State)
def outbreak_of_strain(state: State, journal: Journal, city: int, colour: int) -> int:
    """The outbreak itself is counted next, and the track ends at eight."""
    if afflicts(state, StrainCard.SLIPPERY_SLOPE, colour) and state.damage + 1 < FATAL_DAMAGE:
        state.damage += 1
        note(journal, NewNoted.OUTBREAK_DOUBLED, state.damage + 1)
    return outbreak(state, journal, city, colour)
