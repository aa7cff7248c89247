"""The eight new Events."""

from vallum.engine.codes import NONE, Journal, Moves, note, offer, offer_each, pack, unpack
from vallum.games.on_the_brink.rules.roles import give_extra_action, offer_releases, recover, return_samples
from vallum.games.on_the_brink.rules.state import (
    DISEASES,
    EVERY_ROLE,
    NEW_EVENTS,
    Need,
    NewEvent,
    NewNoted,
    NewRole,
    NewVerb,
    State,
)
from vallum.games.on_the_brink.rules.virulent_strain import mark_treated, withdraw_departures
from vallum.games.pandemic.rules.board import ALL_CITIES, NEIGHBOURS
from vallum.games.pandemic.rules.disease import check_eradication, infection_rate, medic_clears
from vallum.games.pandemic.rules.events import begin_event, events_at_hand, is_strict_window, offer_all_events
from vallum.games.pandemic.rules.state import Role
from vallum.games.pandemic_family.rules.pieces import all_seats, here, remove_cubes
from vallum.games.pandemic_family.rules.state import Happened, Phase
from vallum.games.pandemic_family.rules.tasks import ask, begin_move, end_move
from vallum.games.pandemic_family.rules.turn import offer_events, threat_rate
from vallum.jit.bits import bit, card_bit, has, lowest, members
from vallum.jit.decorators import rule

BORROWED_ACTIONS = 2
REMOTE_CUBES = 2
VACCINE_CUBES = 5
OF_ACTIONS_STEP = bit(NewEvent.BORROWED_TIME) | bit(NewEvent.MOBILE_HOSPITAL) | bit(NewEvent.SPECIAL_ORDERS)


@rule
def infected_cities(state: State) -> int:
    cities = 0
    for colour in range(DISEASES):
        cities |= state.present[colour]
    return cities


@rule
def unused_roles(state: State) -> int:
    roles = EVERY_ROLE
    for seat in range(state.seats):
        roles &= ~bit(state.roles[seat])
    return roles


@offer_events.of(State)
def offer_every_event(state: State, moves: Moves) -> None:
    start = moves.count
    offer_all_events(state, moves)
    withdraw_departures(state, moves, start)
    if not is_strict_window(state):
        for event in members(events_at_hand(state) & NEW_EVENTS):
            if state.phase == Phase.ACTIONS or not has(OF_ACTIONS_STEP, event):
                offer_new_event(state, moves, event)
        offer_releases(state, moves)


@rule
def offer_new_event(state: State, moves: Moves, event: int) -> None:
    if event == NewEvent.NEW_ASSIGNMENT:
        for seat in range(state.seats):
            offer_each(moves, pack(event, seat), unused_roles(state), 2)
    elif event == NewEvent.RE_EXAMINED_RESEARCH:
        for seat in range(state.seats):
            offer_each(moves, pack(event, seat), state.discard & ALL_CITIES, 2)
    elif event == NewEvent.SPECIAL_ORDERS:
        offer_each(moves, event, all_seats(state) & ~bit(state.active))
    elif event == NewEvent.RAPID_VACCINE_DEPLOYMENT:
        if state.just_cured:
            offer(moves, event)
    elif event != NewEvent.REMOTE_TREATMENT or infected_cities(state):
        offer(moves, event)


@rule
def play_new_event(state: State, journal: Journal, move: int) -> None:
    event, first, second, _ = unpack(move)
    was_stored = has(state.stored, event)
    begin_event(state, journal, move)
    if event == NewEvent.BORROWED_TIME:
        state.actions += BORROWED_ACTIONS
        note(journal, NewNoted.ACTIONS_GAINED, state.active, BORROWED_ACTIONS)
    elif event == NewEvent.COMMERCIAL_TRAVEL_BAN:
        state.discard &= ~card_bit(event)  # it lies on the table while it lasts
        state.travel_ban, state.travel_ban_stored = state.active, was_stored
    elif event == NewEvent.MOBILE_HOSPITAL:
        state.mobile_hospital = True
    elif event == NewEvent.NEW_ASSIGNMENT:
        assign(state, journal, first, second)
    elif event == NewEvent.RAPID_VACCINE_DEPLOYMENT:
        ask(state, Need.VACCINATE, 0, VACCINE_CUBES)
    elif event == NewEvent.RE_EXAMINED_RESEARCH:
        recover(state, journal, first, second)
    elif event == NewEvent.REMOTE_TREATMENT:
        ask(state, Need.REMOTE_TREATMENT, 0, REMOTE_CUBES)
    else:
        state.special_orders = first + 1
    if not state.task:
        end_move(state)


# Commercial Travel Ban


@threat_rate.of(State)
def rate_under_ban(state: State, epidemics: int) -> int:
    return infection_rate(state, epidemics) if state.travel_ban == NONE else 1


@rule
def lift_travel_ban(state: State, journal: Journal) -> None:
    if not state.travel_ban_stored:
        state.discard |= card_bit(NewEvent.COMMERCIAL_TRAVEL_BAN)
    state.travel_ban, state.travel_ban_stored = NONE, False
    note(journal, NewNoted.TRAVEL_BAN_ENDED, threat_rate(state, state.crises))


# New Assignment


@rule
def assign(state: State, journal: Journal, seat: int, role: int) -> None:
    former = state.roles[seat]
    if former == NewRole.FIELD_OPERATIVE:
        for colour in range(DISEASES):
            if state.samples[colour]:
                return_samples(state, journal, colour, state.samples[colour])
    elif former == Role.CONTINGENCY_PLANNER and state.stored:
        note(journal, Happened.DISCARDED, seat, lowest(state.stored))
        state.discard |= state.stored
        state.stored = 0
    state.roles[seat] = role
    note(journal, NewNoted.ROLE_CHANGED, seat, former, role)
    if seat == state.active:
        state.power_used = False
        if give_extra_action(state):
            note(journal, NewNoted.ACTIONS_GAINED, seat, 1)
    medic_clears(state, journal)


# Mobile Hospital, Rapid Vaccine Deployment and Remote Treatment remove cubes one by one.


@rule
def visit_with_hospital(state: State, drive: int) -> None:
    if has(infected_cities(state), here(state)):
        begin_move(state, drive, state.active)
        ask(state, Need.MOBILE_HOSPITAL, 0, 1)


@rule
def removable(state: State, colour: int) -> int:
    """The cities from which the next cube may come, if it is of this colour."""
    cities = state.present[colour]
    if state.task == Need.MOBILE_HOSPITAL:
        return cities & bit(here(state))
    if state.task == Need.REMOTE_TREATMENT:
        return cities
    reach = 0 if state.choices else ALL_CITIES
    for city in members(state.choices):  # which have already lost one
        reach |= bit(city) | NEIGHBOURS[city]
    return cities & reach if has(state.just_cured, colour) else 0


@rule
def offer_removals(state: State, moves: Moves) -> None:
    for colour in range(DISEASES):
        offer_each(moves, pack(NewVerb.REMOVE, 0, colour), removable(state, colour))
    if state.choices:
        offer(moves, NewVerb.DONE)


@rule
def remove(state: State, journal: Journal, city: int, colour: int) -> None:
    remove_cubes(state, journal, city, colour, 1)
    check_eradication(state, journal, colour)
    state.owed -= 1
    if state.task == Need.MOBILE_HOSPITAL:
        mark_treated(state, city, colour)
    elif state.task == Need.VACCINATE:
        state.choices |= bit(city)
    left = removable(state, colour) if state.task == Need.VACCINATE else infected_cities(state)
    if not state.owed or not left:
        stop_removing(state)


@rule
def stop_removing(state: State) -> None:
    state.just_cured = 0
    end_move(state)
