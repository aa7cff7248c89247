"""Pandemic's actions: when each may be taken, and what it does."""

from vallum.engine.codes import Journal, Moves, note, offer, offer_each, pack, unpack
from vallum.games.pandemic.rules.board import ALL_CITIES, CITIES_OF, COLOURS, NEIGHBOURS
from vallum.games.pandemic.rules.disease import cure, travel, treat
from vallum.games.pandemic.rules.state import Action, Noted, Role, State
from vallum.games.pandemic_family.rules.pieces import active_hand, discard, here, is_role, partners, pass_card
from vallum.games.pandemic_family.rules.state import Task, Verb
from vallum.games.pandemic_family.rules.tasks import ask, begin_move, build, end_move
from vallum.games.pandemic_family.rules.turn import offer_actions
from vallum.jit.bits import bit, card_bit, has, members, size
from vallum.jit.decorators import Hook, rule


@rule
def city_cards(state: State) -> int:
    return active_hand(state) & ALL_CITIES


@Hook
def cure_price(state: State, seat: int, colour: int) -> int:
    """In City cards."""
    raise NotImplementedError


@cure_price.of(State)
def usual_cure_price(state: State, seat: int, colour: int) -> int:
    return 4 if state.roles[seat] == Role.SCIENTIST else 5


@rule
def cure_cards(state: State, colour: int) -> int:
    return active_hand(state) & CITIES_OF[colour]


@rule
def can_cure(state: State, colour: int) -> bool:
    """At a station."""
    return not has(state.settled, colour) and size(cure_cards(state, colour)) >= cure_price(state, state.active, colour)


@rule
def can_afford_station(state: State) -> bool:
    return is_role(state, Role.OPERATIONS_EXPERT) or has(city_cards(state), here(state))


@rule
def shareable(state: State, giver: int) -> int:
    """The cards that may leave this hand for another in the same city."""
    return state.hands[giver] & (ALL_CITIES if state.roles[giver] == Role.RESEARCHER else bit(here(state)))


@rule
def pawn_cities(state: State) -> int:
    cities = 0
    for seat in range(state.seats):
        cities |= bit(state.pawns[seat])
    return cities


@rule
def moved_seat(state: State, pawn: int) -> int:
    return pawn - 1 if pawn else state.active


@rule
def offer_travel(state: State, moves: Moves, pawn: int) -> None:
    """The four ways for a pawn to travel, on the active seat's cards."""
    city = state.pawns[moved_seat(state, pawn)]
    elsewhere = ALL_CITIES & ~bit(city)
    offer_each(moves, pack(Action.DRIVE, 0, pawn), NEIGHBOURS[city])
    offer_each(moves, pack(Action.DIRECT, 0, pawn), city_cards(state) & elsewhere)
    if has(city_cards(state), city):
        offer_each(moves, pack(Action.CHARTER, 0, pawn), elsewhere)
    if has(state.bases, city):
        offer_each(moves, pack(Action.SHUTTLE, 0, pawn), state.bases & elsewhere)


@rule
def offer_role_actions(state: State, moves: Moves) -> None:
    if is_role(state, Role.DISPATCHER):
        for seat in range(state.seats):
            if seat != state.active:
                offer_travel(state, moves, seat + 1)
            offer_each(moves, pack(Action.GATHER, seat), pawn_cities(state) & ~bit(state.pawns[seat]), 2)
    elif is_role(state, Role.OPERATIONS_EXPERT):
        if has(state.bases, here(state)) and city_cards(state) and not state.power_used:
            offer_each(moves, Action.OPERATIONS, ALL_CITIES & ~bit(here(state)))
    elif is_role(state, Role.CONTINGENCY_PLANNER) and not state.stored:
        offer_each(moves, Action.PLAN, state.discard & ~ALL_CITIES)


@rule
def offer_usual_actions(state: State, moves: Moves) -> None:
    city = here(state)
    at_station = has(state.bases, city)
    offer_travel(state, moves, 0)
    if not at_station and can_afford_station(state):
        offer(moves, Action.BUILD)
    for colour in range(COLOURS):
        if state.cubes[city, colour]:
            offer(moves, pack(Action.TREAT, colour))
        if at_station and can_cure(state, colour):
            offer(moves, pack(Action.CURE, colour))
    for seat in members(partners(state)):
        offer_each(moves, pack(Verb.GIVE, 0, seat), shareable(state, state.active))
        offer_each(moves, pack(Verb.TAKE, 0, seat), shareable(state, seat))
    offer_role_actions(state, moves)


@offer_actions.of(State)
def offer_all_actions(state: State, moves: Moves) -> None:
    if state.actions:
        offer_usual_actions(state, moves)
    offer(moves, Verb.END)


@rule
def take_action(state: State, journal: Journal, move: int) -> None:
    verb, first, second, _ = unpack(move)
    state.actions -= 1
    if Action.DRIVE <= verb <= Action.SHUTTLE:
        seat = moved_seat(state, second)
        if verb == Action.DIRECT:
            discard(state, journal, first)
        elif verb == Action.CHARTER:
            discard(state, journal, state.pawns[seat])
        travel(state, journal, seat, first)
    elif verb == Action.GATHER:
        travel(state, journal, first, second)
    elif verb == Action.TREAT:
        treat(state, journal, state.active, first)
    elif verb == Verb.GIVE:
        pass_card(state, journal, first, second)
    elif verb == Verb.TAKE:
        pass_card(state, journal, first, state.active)
    elif verb == Action.PLAN:
        state.discard &= ~card_bit(first)
        state.stored = card_bit(first)
        note(journal, Noted.EVENT_STORED, state.active, first)
    else:
        begin_action(state, journal, move)


@rule
def begin_action(state: State, journal: Journal, move: int) -> None:
    """The actions that may need a follow-up."""
    verb, colour, _, _ = unpack(move)
    begin_move(state, move, state.active)
    if verb == Action.CURE:
        ask(state, Task.PAY, cure_cards(state, colour), cure_price(state, state.active, colour))
    elif verb == Action.OPERATIONS:
        state.power_used = True
        ask(state, Task.PAY, city_cards(state), 1)
    else:
        if not is_role(state, Role.OPERATIONS_EXPERT):
            discard(state, journal, here(state))
        if build(state, journal, here(state)):
            end_move(state)


@rule
def finish_paid_action(state: State, journal: Journal) -> None:
    verb, first, _, _ = unpack(state.pending)
    end_move(state)
    if verb == Action.CURE:
        cure(state, journal, first)
    else:
        travel(state, journal, state.active, first)
