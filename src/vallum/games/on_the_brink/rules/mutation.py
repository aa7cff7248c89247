"""The Mutation challenge: the two Mutation cards, the three Mutation events, and purple in the Infect step."""

from vallum.engine.codes import Journal, note
from vallum.games.on_the_brink.rules.epidemics import has_bottom_city
from vallum.games.on_the_brink.rules.state import MUTATION_CARDS, PURPLE, MutationEvent, NewNoted, NewPhase, State
from vallum.games.on_the_brink.rules.virulent_strain import add_one_where
from vallum.games.pandemic_family.rules.chains import attack
from vallum.games.pandemic_family.rules.player_deck import take_from_deck
from vallum.games.pandemic_family.rules.state import CUBE_LIMIT, Phase
from vallum.games.pandemic_family.rules.turn import after_threat_card
from vallum.jit.bits import card_bit, has
from vallum.jit.decorators import rule

SPREAD_CITIES = 3


@rule
def is_mutation_card(card: int) -> bool:
    return card < MutationEvent.MUTATION_THREATENS and has(MUTATION_CARDS, card)


@rule
def draw_mutation_event(state: State, journal: Journal, event: int) -> None:
    take_from_deck(state, event)
    state.mutations_due |= card_bit(event)
    state.due -= 1
    note(journal, NewNoted.MUTATION_DRAWN, state.active, event)


@rule
def begin_mutation_event(state: State, journal: Journal, event: int) -> None:
    """It then leaves the game."""
    state.mutations_due &= ~card_bit(event)
    note(journal, NewNoted.MUTATION_BEGAN, event)
    if event == MutationEvent.MUTATION_INTENSIFIES:
        add_one_where(state, journal, PURPLE, CUBE_LIMIT - 1)
        end_mutation(state, journal)
    else:
        mutate(state, journal, event, SPREAD_CITIES if event == MutationEvent.MUTATION_SPREADS else 1)


@rule
def mutate(state: State, journal: Journal, card: int, cities: int) -> None:
    """A Mutation card or event asks for so many cities from the bottom of the Infection deck."""
    state.mutating, state.bottoms_due = card, cities
    if has(state.eradicated, PURPLE):
        note(journal, NewNoted.MUTATION_FIZZLED)
        end_mutation(state, journal)
    else:
        await_next_city(state, journal)


@rule
def await_next_city(state: State, journal: Journal) -> None:
    if state.bottoms_due and has_bottom_city(state, journal):
        state.phase = NewPhase.MUTATE
    else:
        end_mutation(state, journal)


@rule
def mutate_in(state: State, journal: Journal, city: int) -> None:
    attack(state, journal, city, PURPLE, CUBE_LIMIT if state.mutating == MutationEvent.MUTATION_THREATENS else 1)
    state.bottoms_due -= 1
    if not state.outcome:
        await_next_city(state, journal)


@rule
def end_mutation(state: State, journal: Journal) -> None:
    in_infect_step = is_mutation_card(state.mutating)
    state.mutating = state.bottoms_due = 0
    if in_infect_step:
        after_threat_card(state, journal)
    else:
        state.phase = Phase.BETWEEN_CRISES if state.mutations_due or state.crises_due else Phase.BEFORE_CARDS


@rule
def grow_purple(state: State, journal: Journal, city: int) -> None:
    """In the Infect step, after the city's own colour."""
    if state.cubes[city, PURPLE] and not state.outcome:
        note(journal, NewNoted.PURPLE_GREW, city)
        attack(state, journal, city, PURPLE, 1)
