"""Cures and winning, which samples, the strain and the purple disease all change."""

from vallum.engine.codes import Journal, Moves, offer, offer_each, pack, unpack
from vallum.games.on_the_brink.rules.roles import return_samples
from vallum.games.on_the_brink.rules.state import DISEASES, PURPLE, NewRole, State, StrainCard
from vallum.games.on_the_brink.rules.virulent_strain import afflicts
from vallum.games.pandemic.rules.actions import city_cards, cure_cards, cure_price, usual_cure_price
from vallum.games.pandemic.rules.board import ALL_COLOURS
from vallum.games.pandemic.rules.disease import cure, has_won
from vallum.games.pandemic.rules.state import Action
from vallum.games.pandemic_family.rules.pieces import here, is_role
from vallum.games.pandemic_family.rules.state import Task, Verb
from vallum.games.pandemic_family.rules.tasks import ask, begin_move, end_move
from vallum.jit.bits import bit, has, lowest, size
from vallum.jit.decorators import rule

SAMPLES_A_CURE = 3
CARDS_SAVED = 2


@cure_price.of(State)
def price_with_strain(state: State, seat: int, colour: int) -> int:
    return usual_cure_price(state, seat, colour) + afflicts(state, StrainCard.COMPLEX_MOLECULAR_STRUCTURE, colour)


@rule
def cards_owed(state: State, colour: int, with_samples: int) -> int:
    return cure_price(state, state.active, colour) - CARDS_SAVED * with_samples


@rule
def cards_for_cure(state: State, colour: int) -> int:
    return city_cards(state) if colour == PURPLE else cure_cards(state, colour)


@rule
def has_samples(state: State, colour: int) -> bool:
    return is_role(state, NewRole.FIELD_OPERATIVE) and state.samples[colour] >= SAMPLES_A_CURE


@rule
def can_pay_for_cure(state: State, colour: int, with_samples: int) -> bool:
    cards = cards_for_cure(state, colour)
    if colour == PURPLE and not cards & state.present[PURPLE]:
        return False
    return size(cards) >= cards_owed(state, colour, with_samples)


@rule
def offer_new_cures(state: State, moves: Moves) -> None:
    if has(state.bases, here(state)):
        for colour in range(DISEASES):
            if not has(state.settled, colour):
                if colour == PURPLE and can_pay_for_cure(state, colour, 0):
                    offer(moves, pack(Action.CURE, colour))
                if has_samples(state, colour) and can_pay_for_cure(state, colour, 1):
                    offer(moves, pack(Action.CURE, colour, 1))


@rule
def begin_cure(state: State, move: int) -> None:
    _, colour, with_samples, _ = unpack(move)
    begin_move(state, move, state.active)
    ask(state, Task.PAY, cards_for_cure(state, colour), cards_owed(state, colour, with_samples))


@rule
def owes_purple_city(state: State) -> bool:
    """Whether the next card paid is the first of the purple cure."""
    verb, colour, with_samples, _ = unpack(state.pending)
    return verb == Action.CURE and colour == PURPLE and state.owed == cards_owed(state, colour, with_samples)


@rule
def offer_purple_cities(state: State, moves: Moves) -> None:
    cards = state.choices & state.present[PURPLE]
    if size(state.choices) == state.owed:  # every card will go, so nothing is asked
        offer(moves, pack(Verb.PAY, lowest(cards)))
    else:
        offer_each(moves, Verb.PAY, cards)


@rule
def finish_cure(state: State, journal: Journal) -> None:
    _, colour, with_samples, _ = unpack(state.pending)
    end_move(state)
    if with_samples:
        return_samples(state, journal, colour, SAMPLES_A_CURE)
    cure(state, journal, colour)
    state.just_cured = bit(colour) if state.present[colour] else 0


@has_won.of(State)
def no_disease_remains(state: State) -> bool:
    """The four usual ones are cured, and purple is cured or off the map."""
    return state.settled & ALL_COLOURS == ALL_COLOURS and (has(state.settled, PURPLE) or not state.present[PURPLE])
