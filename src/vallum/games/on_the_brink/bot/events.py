"""When each new Event is worth the search's time, and on what."""

from vallum.bots.network.collecting import cards_missing, cards_to_collect
from vallum.engine.codes import NONE
from vallum.games.on_the_brink.bot.collecting import needs_purple_cure
from vallum.games.on_the_brink.bot.features import usual_cures
from vallum.games.on_the_brink.rules.events import infected_cities
from vallum.games.on_the_brink.rules.state import DISEASES, PURPLE, NewEvent, NewRole, State
from vallum.games.on_the_brink.rules.virulent_strain import closed_cities
from vallum.games.pandemic.bot.features import full_cities
from vallum.games.pandemic.rules.board import COLOUR_OF, COLOURS, NEIGHBOURS
from vallum.games.pandemic.rules.state import Role
from vallum.games.pandemic_family.rules.pieces import here, is_role, partners, seats_in
from vallum.games.pandemic_family.rules.state import Phase
from vallum.games.pandemic_family.rules.turn import seat_to_discard
from vallum.jit.bits import bit, has, size
from vallum.jit.decorators import rule

USE_BY_MISSING = (0, 60, 32, 16, 7, 3)
ROLE_APPEAL = (2, 12, 20, 12, 16, 16, 20, 8, 10, 14, 8, 14, 12)  # a rough order; the network chooses among the best


@rule
def use_of(state: State, seat: int, card: int) -> int:
    """Of one more City card to a seat: 0 to 60."""
    use = 0 if has(state.settled, COLOUR_OF[card]) else USE_BY_MISSING[cards_missing(state, seat, COLOUR_OF[card])]
    if needs_purple_cure(state) and has(cards_to_collect(state, seat, PURPLE), card):
        is_first_key = has(state.present[PURPLE], card) and not state.hands[seat] & state.present[PURPLE]
        use = max(use, USE_BY_MISSING[cards_missing(state, seat, PURPLE)] // (1 if is_first_key else 2))
    return use


@rule
def all_full_cities(state: State) -> int:
    cities = 0
    for colour in range(DISEASES):
        cities |= full_cities(state, colour)
    return cities


@rule
def is_one_short(state: State, seat: int) -> bool:
    for colour in range(COLOURS + state.mutation):
        if not has(state.settled, colour) and cards_missing(state, seat, colour) == 1:
            return True
    return False


@rule
def use_of_role(state: State, seat: int, role: int) -> int:
    """What a role could do at once for this seat."""
    city, acts = state.pawns[seat], seat == state.active and state.phase == Phase.ACTIONS
    if role == Role.SCIENTIST:
        return (20 + 30 * acts) * is_one_short(state, seat)
    if role == Role.RESEARCHER:
        return 25 * (state.phase == Phase.ACTIONS and city == here(state) and partners(state) != 0)
    if role == Role.QUARANTINE_SPECIALIST:
        return (6 if state.phase == Phase.ACTIONS else 20) * size(
            all_full_cities(state) & (NEIGHBOURS[city] | bit(city))
        )
    if not acts:
        return 0
    if role == Role.MEDIC or role == NewRole.CONTAINMENT_SPECIALIST:
        return 8 * size(all_full_cities(state) & (NEIGHBOURS[city] | bit(city)))
    if role == NewRole.EPIDEMIOLOGIST:
        return 25 * (seats_in(state, city) != bit(seat))
    if role == NewRole.ARCHIVIST:
        return use_of(state, seat, city) // 2 if has(state.discard, city) else 0
    return 16 * (role == NewRole.GENERALIST and not state.actions) + 10 * (role != Role.CONTINGENCY_PLANNER)


@rule
def rate_assignment(state: State, seat: int, role: int) -> int:
    acts_next = seat == (state.active if state.actions else (state.active + 1) % state.seats)
    return 8 + ROLE_APPEAL[role] - ROLE_APPEAL[state.roles[seat]] + use_of_role(state, seat, role) + 4 * acts_next


@rule
def rate_remote_treatment(state: State) -> int:
    """It waits until the Player cards are drawn, unless it wins the game or lets the pawn leave."""
    if state.phase == Phase.ACTIONS:
        is_decisive = needs_purple_cure(state) and usual_cures(state) == COLOURS
        return 1 if is_decisive or has(closed_cities(state), here(state)) else 0
    if state.phase == Phase.BETWEEN_CARDS:
        return 1 if all_full_cities(state) & state.group_cards[max(0, state.groups - 1)] else 0
    return 1 if state.phase == Phase.BEFORE_CARDS else 0


@rule
def rate_new_event(state: State, event: int, first: int, second: int) -> int:
    crowded = seat_to_discard(state) != NONE
    if event == NewEvent.BORROWED_TIME or event == NewEvent.RAPID_VACCINE_DEPLOYMENT:
        return 1
    if event == NewEvent.REMOTE_TREATMENT:
        return rate_remote_treatment(state) + crowded
    if event == NewEvent.COMMERCIAL_TRAVEL_BAN:
        return 1 if crowded or (state.phase == Phase.BEFORE_CARDS and not state.respite) else 0
    if event == NewEvent.MOBILE_HOSPITAL:
        has_work = state.actions > 2 or (state.actions > 0 and NEIGHBOURS[here(state)] & infected_cities(state) != 0)
        return 1 if crowded or (has_work and not state.mobile_hospital) else 0
    if event == NewEvent.SPECIAL_ORDERS:
        if not crowded and (not state.actions or is_role(state, Role.DISPATCHER)):
            return 0
        return 1 + (state.roles[first] == Role.MEDIC or state.roles[first] == NewRole.CONTAINMENT_SPECIALIST)
    if state.phase != Phase.ACTIONS and state.phase != Phase.BEFORE_CARDS:
        return 0
    if event == NewEvent.NEW_ASSIGNMENT:
        return rate_assignment(state, first, second)
    if state.phase == Phase.BEFORE_CARDS and not crowded:  # Re-examined Research loses nothing by waiting for a turn
        return 0
    acts = first == state.active and state.actions > 0
    pays_here = acts and second == here(state)
    return use_of(state, first, second) + 8 * acts + 25 * pays_here + 12 * crowded - 12
