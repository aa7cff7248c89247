"""Epidemics, and what comes after each drawn card that has to be resolved."""

from vallum.engine.codes import NONE, Journal, note
from vallum.games.on_the_brink.rules.state import NewNoted, NewPhase, State
from vallum.games.on_the_brink.rules.virulent_strain import commonest_colours, take_effect
from vallum.games.pandemic.rules.board import ALL_CITIES
from vallum.games.pandemic_family.rules.state import Phase
from vallum.games.pandemic_family.rules.threat_deck import restock
from vallum.games.pandemic_family.rules.turn import begin_crisis
from vallum.jit.bits import lowest, size
from vallum.jit.decorators import rule


@rule
def has_bottom_city(state: State, journal: Journal) -> bool:
    """Make sure that a city can come from the bottom. That fails only if a position took them all out of the game."""
    return state.threat_removed != ALL_CITIES and restock(state, journal)


@rule
def begin_epidemic(state: State, journal: Journal) -> None:
    begin_crisis(state, journal)
    if state.virulent_strain:
        state.phase = NewPhase.VIRULENT
    else:
        await_city(state, journal)


@rule
def turn_strain_card(state: State, journal: Journal, card: int) -> None:
    state.strain_card = card
    note(journal, NewNoted.STRAIN_CARD_TURNED, card)
    await_city(state, journal)


@rule
def await_city(state: State, journal: Journal) -> None:
    if has_bottom_city(state, journal):
        state.phase = Phase.BOTTOM
    else:
        after_city(state, journal)


@rule
def after_city(state: State, journal: Journal) -> None:
    """The Epidemic has infected its city. The strain's card takes effect before the window that precedes Intensify."""
    state.phase = Phase.BEFORE_INTENSIFY
    if state.virulent_strain and not state.outcome:
        if state.strain != NONE:
            take_effect(state, journal)
        elif size(commonest_colours(state)) > 1:
            state.phase = NewPhase.STRAIN
        else:
            choose_strain(state, journal, lowest(commonest_colours(state)))


@rule
def choose_strain(state: State, journal: Journal, colour: int) -> None:
    state.phase, state.strain = Phase.BEFORE_INTENSIFY, colour
    note(journal, NewNoted.STRAIN_CHOSEN, colour)
    take_effect(state, journal)
