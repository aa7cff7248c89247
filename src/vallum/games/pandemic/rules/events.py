"""Pandemic's five Events."""

from vallum.engine.codes import Journal, Moves, kind_of, note, offer, offer_each, pack, unpack
from vallum.games.pandemic.rules.board import ALL_CITIES
from vallum.games.pandemic.rules.disease import travel
from vallum.games.pandemic.rules.state import Event, Noted, Role, State
from vallum.games.pandemic_family.rules.pieces import held_cards, holder_of, seat_with_role, spend
from vallum.games.pandemic_family.rules.state import WHOLE_STEP, Phase, Task
from vallum.games.pandemic_family.rules.tasks import ask, begin_move, build, end_move
from vallum.games.pandemic_family.rules.threat_deck import banish
from vallum.games.pandemic_family.rules.turn import offer_events
from vallum.jit.bits import bit, has
from vallum.jit.decorators import rule


@rule
def events_at_hand(state: State) -> int:
    return held_cards(state) & ~ALL_CITIES | state.stored


@rule
def is_strict_window(state: State) -> bool:
    """Whether a house rule allows only Resilient Population now."""
    return state.strict_events != 0 and state.phase == Phase.BEFORE_INTENSIFY


@rule
def event_holder(state: State, event: int) -> int:
    return seat_with_role(state, Role.CONTINGENCY_PLANNER) if has(state.stored, event) else holder_of(state, event)


@offer_events.of(State)
def offer_all_events(state: State, moves: Moves) -> None:
    events = events_at_hand(state)
    if not events:
        return
    if is_strict_window(state):
        events &= bit(Event.RESILIENT_POPULATION)
    if has(events, Event.AIRLIFT):
        for seat in range(state.seats):
            offer_each(moves, pack(Event.AIRLIFT, seat), ALL_CITIES & ~bit(state.pawns[seat]), 2)
    if has(events, Event.GOVERNMENT_GRANT):
        offer_each(moves, Event.GOVERNMENT_GRANT, ALL_CITIES & ~state.bases)
    if has(events, Event.FORECAST) and state.groups:
        offer(moves, Event.FORECAST)
    if has(events, Event.ONE_QUIET_NIGHT):
        offer(moves, Event.ONE_QUIET_NIGHT)
    if has(events, Event.RESILIENT_POPULATION):
        offer_each(moves, Event.RESILIENT_POPULATION, state.threat_discard & ALL_CITIES)


@rule
def begin_event(state: State, journal: Journal, move: int) -> None:
    """The card leaves its holder."""
    event = kind_of(move)
    begin_move(state, move, event_holder(state, event))
    note(journal, Noted.EVENT_PLAYED, state.mover, event)
    if has(state.stored, event):
        state.stored = 0  # and so it leaves the game
    else:
        spend(state, event)


@rule
def play_event(state: State, journal: Journal, move: int) -> None:
    event, first, second, _ = unpack(move)
    begin_event(state, journal, move)
    if event == Event.AIRLIFT:
        travel(state, journal, first, second)
    elif event == Event.GOVERNMENT_GRANT:
        build(state, journal, first)
    elif event == Event.FORECAST:
        ask(state, Task.REVEAL, 0, 0)
    elif event == Event.ONE_QUIET_NIGHT:
        state.respite = WHOLE_STEP
    else:
        banish(state, journal, first)
    if not state.task:
        end_move(state)
