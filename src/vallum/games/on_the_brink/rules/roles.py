"""The six new roles."""

from vallum.engine.codes import NONE, Journal, Moves, note, offer, offer_each, pack
from vallum.games.on_the_brink.rules.state import DISEASES, NewNoted, NewPhase, NewRole, NewVerb, State
from vallum.games.pandemic.rules.board import ALL_CITIES
from vallum.games.pandemic.rules.disease import arrive, check_eradication, travel
from vallum.games.pandemic_family.rules.pieces import (
    hand_limit,
    here,
    is_role,
    partners,
    pass_card,
    remove_cubes,
    seat_with_role,
    usual_hand_limit,
)
from vallum.games.pandemic_family.rules.state import Phase
from vallum.games.pandemic_family.rules.threat_deck import insert_group, next_group, take_from_group
from vallum.games.pandemic_family.rules.turn import threat_rate
from vallum.jit.bits import bit, card_bit, has, members
from vallum.jit.decorators import rule


@rule
def has_power(state: State, role: int) -> bool:
    """Whether the active seat has this role, and has not yet used its once-a-turn power."""
    return is_role(state, role) and not state.power_used


@rule
def offer_new_role_actions(state: State, moves: Moves) -> None:
    if has_power(state, NewRole.ARCHIVIST) and has(state.discard, here(state)):
        offer(moves, pack(NewVerb.RECOVER, here(state)))
    elif has_power(state, NewRole.FIELD_OPERATIVE):
        for colour in range(DISEASES):
            if state.cubes[here(state), colour]:
                offer(moves, pack(NewVerb.SAMPLE, colour))


# The Archivist


@hand_limit.of(State)
def hand_limit_by_role(state: State, seat: int) -> int:
    return usual_hand_limit(state, seat) + (state.roles[seat] == NewRole.ARCHIVIST)


@rule
def recover(state: State, journal: Journal, seat: int, card: int) -> None:
    state.discard &= ~card_bit(card)
    state.hands[seat] |= card_bit(card)
    note(journal, NewNoted.RECOVERED, seat, card)


# The Containment Specialist


@travel.of(State)
def arrive_and_contain(state: State, journal: Journal, seat: int, city: int) -> None:
    arrive(state, journal, seat, city)
    if state.roles[seat] == NewRole.CONTAINMENT_SPECIALIST:
        for colour in range(DISEASES):
            if state.cubes[city, colour] > 1:
                note(journal, NewNoted.CONTAINED, seat, city, colour)
                remove_cubes(state, journal, city, colour, 1)


# The Epidemiologist


@rule
def offer_obtaining(state: State, moves: Moves) -> None:
    if has_power(state, NewRole.EPIDEMIOLOGIST):
        for seat in members(partners(state)):
            offer_each(moves, pack(NewVerb.OBTAIN, 0, seat), state.hands[seat] & ALL_CITIES)


@rule
def obtain(state: State, journal: Journal, card: int) -> None:
    state.power_used = True
    pass_card(state, journal, card, state.active, 1)


# The Field Operative


@rule
def take_sample(state: State, journal: Journal, colour: int) -> None:
    remove_cubes(state, journal, here(state), colour, 1)
    state.supply[colour] -= 1
    state.samples[colour] += 1
    note(journal, NewNoted.SAMPLED, state.active, colour, state.samples[colour])
    check_eradication(state, journal, colour)


@rule
def return_samples(state: State, journal: Journal, colour: int, count: int) -> None:
    state.samples[colour] -= count
    state.supply[colour] += count
    note(journal, NewNoted.SAMPLES_RETURNED, seat_with_role(state, NewRole.FIELD_OPERATIVE), colour, count)


@rule
def offer_releases(state: State, moves: Moves) -> None:
    if seat_with_role(state, NewRole.FIELD_OPERATIVE) != NONE:
        for colour in range(DISEASES):
            if state.samples[colour]:
                offer(moves, pack(NewVerb.RELEASE, colour))


# The Generalist


@rule
def give_extra_action(state: State) -> bool:
    """If it is due, and say so."""
    if not is_role(state, NewRole.GENERALIST) or state.extra_action or state.phase != Phase.ACTIONS:
        return False
    state.extra_action = True
    state.actions += 1
    return True


# The Troubleshooter


@rule
def begin_look(state: State) -> None:
    if is_role(state, NewRole.TROUBLESHOOTER) and state.groups:
        state.phase = NewPhase.LOOK
        state.due = threat_rate(state, state.crises)


@rule
def look_at(state: State, journal: Journal, card: int) -> None:
    """The card stays where it is, as a group of its own."""
    take_from_group(state, next_group(state), card)
    insert_group(state, state.groups - state.ordered, bit(card), 0)
    state.ordered += 1
    state.due -= 1
    note(journal, NewNoted.LOOKED, state.active, card, state.ordered)
    if not state.due or state.ordered == state.groups:
        state.phase = Phase.ACTIONS
        state.due = state.ordered = 0


@rule
def fly_on_shown_card(state: State, journal: Journal, seat: int, city: int) -> None:
    note(journal, NewNoted.CARD_SHOWN, state.active, city)
    travel(state, journal, seat, city)
