"""Fall of Rome's actions: when each may be taken, and what it does."""

from vallum.engine.codes import Journal, Moves, note, offer, offer_each, pack, unpack
from vallum.engine.hooks import finish
from vallum.games.fall_of_rome.rules.battle import begin_battle, most_dice
from vallum.games.fall_of_rome.rules.board import (
    ALL_CITIES,
    ALLIANCE_PRICE,
    BANDS_UP_TO,
    CARDS_IN_COLOURS_OF,
    CARDS_OF_CITY,
    CARDS_OF_TRIBE,
    CITIES_OF_TRIBE,
    CITY_CARDS,
    ESCORT_LIMIT,
    NEIGHBOURS,
    PORTS,
    RECRUITMENT_RATE,
    TRIBES,
)
from vallum.games.fall_of_rome.rules.forces import (
    add_legions,
    at_peace,
    bands_in,
    bands_with_room_in,
    close_move,
    largest_escort,
    lead,
    legions_available,
    lose_legions,
    remove_barbarians,
)
from vallum.games.fall_of_rome.rules.state import Action, Ending, Free, Noted, Role, State
from vallum.games.pandemic_family.rules.pieces import active_hand, here, is_role, partners, pass_card
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.state import Happened, Task, Verb
from vallum.games.pandemic_family.rules.tasks import ask, begin_move, build
from vallum.games.pandemic_family.rules.turn import offer_actions
from vallum.jit.bits import bit, has, members, size
from vallum.jit.decorators import rule

LEVY_LIMIT = 2
LEGIONS_A_FORT = 2
VESTALIS_DRAW = 3


@rule
def payable(state: State, verb: int, target: int) -> int:
    """The cards in the active hand that could pay for an action. `target` is its city or tribe."""
    if verb == Action.SAIL:
        cards = CARDS_IN_COLOURS_OF[target]
    elif verb == Action.LEVY:
        cards = CARDS_IN_COLOURS_OF[here(state)]
    elif verb == Action.FORTIFY:
        cards = CARDS_OF_CITY[here(state)]
    elif verb == Action.TRANSFER:
        cards = CITY_CARDS
    else:
        cards = CARDS_OF_TRIBE[target]
    return active_hand(state) & cards


@rule
def other_ports(state: State) -> int:
    return PORTS & ~bit(here(state))


@rule
def cities_in_held_colours(state: State) -> int:
    cities, hand = 0, active_hand(state)
    for tribe in range(TRIBES):
        if hand & CARDS_OF_TRIBE[tribe]:
            cities |= CITIES_OF_TRIBE[tribe]
    return cities


@rule
def transfer_targets(state: State) -> int:
    return (ALL_CITIES if has(state.bases, here(state)) else state.bases) & ~bit(here(state))


@rule
def muster_targets(state: State) -> int:
    return state.bases | bit(here(state))


@rule
def meets_tribe(state: State, tribe: int) -> bool:
    return state.cubes[here(state), tribe] > 0 or is_role(state, Role.MERCATOR)


@rule
def plot_cards(state: State) -> int:
    return CARDS_OF_CITY[here(state)]


@rule
def trade_cards(state: State) -> int:
    return CARDS_IN_COLOURS_OF[here(state)] & ~plot_cards(state)


@rule
def offer_journeys(state: State, moves: Moves, verb: int, cities: int) -> None:
    """One way to travel, with every escort. The Regina's may hold barbarians too."""
    bands = bands_in(state, here(state)) & ~bit(0) if is_role(state, Role.REGINA_FOEDERATA) else 0
    for legions in range(largest_escort(state, state.active) + 1):
        open_cities = cities & ~state.barred if legions else cities
        offer_each(moves, pack(verb, 0, legions), open_cities)
        small_bands = bands & BANDS_UP_TO[ESCORT_LIMIT - legions]
        if small_bands:
            for city in members(open_cities):
                offer_each(moves, pack(verb, city, legions), small_bands & bands_with_room_in(state, city), 3)


@rule
def offer_diplomacy(state: State, moves: Moves) -> None:
    city, hand = here(state), active_hand(state)
    for tribe in range(TRIBES):
        can_pay = size(hand & CARDS_OF_TRIBE[tribe]) >= ALLIANCE_PRICE[tribe]
        if can_pay and not has(state.settled, tribe) and meets_tribe(state, tribe):
            offer(moves, pack(Action.ALLY, tribe))
    for tribe in members(state.settled):
        if state.cubes[city, tribe]:
            for legions in range(min(state.cubes[city, tribe], legions_available(state, city)) + 1):
                if payable(state, Action.ENLIST, tribe):
                    offer(moves, pack(Action.ENLIST, tribe, legions))
                if is_role(state, Role.REGINA_FOEDERATA) and not state.power_used:
                    offer(moves, pack(Action.ENLIST, tribe, legions, True))


@rule
def offer_plots(state: State, moves: Moves) -> None:
    hand = active_hand(state)
    if state.solitaire:
        offer_each(moves, Action.DEPOSIT, hand & plot_cards(state))
        offer_each(moves, Action.WITHDRAW, state.treasury & plot_cards(state))
        return
    for seat in members(partners(state)):
        offer_each(moves, pack(Verb.GIVE, 0, seat), hand & plot_cards(state))
        offer_each(moves, pack(Verb.TAKE, 0, seat), state.hands[seat] & plot_cards(state))
        if is_role(state, Role.MERCATOR) and not state.power_used:
            offer_each(moves, pack(Action.TRADE, 0, seat), (hand | state.hands[seat]) & trade_cards(state))


@rule
def offer_role_actions(state: State, moves: Moves) -> None:
    city = here(state)
    if is_role(state, Role.CONSUL) and state.legion_supply:
        offer_each(moves, Action.MUSTER, muster_targets(state) & ~state.barred)
    elif is_role(state, Role.PRAEFECTUS_CLASSIS) and has(PORTS, city):
        offer_journeys(state, moves, Action.VOYAGE, other_ports(state))
        if payable(state, Action.LEVY, city):
            for legions in range(1, min(LEVY_LIMIT, legions_available(state, city)) + 1):
                offer(moves, pack(Action.LEVY, legions))
    elif is_role(state, Role.PRAEFECTUS_FABRUM):
        if state.legions[city] >= LEGIONS_A_FORT and not has(state.bases, city):
            offer(moves, Action.BUILD)
        if payable(state, Action.TRANSFER, city):
            offer_journeys(state, moves, Action.TRANSFER, transfer_targets(state))


@rule
def offer_battles(state: State, moves: Moves) -> None:
    for dice in range(1, most_dice(state) + 1):
        offer(moves, pack(Action.BATTLE, dice))


@offer_actions.of(State)
def offer_all_actions(state: State, moves: Moves) -> None:
    if state.actions:
        city = here(state)
        offer_journeys(state, moves, Action.MARCH, NEIGHBOURS[city])
        if has(PORTS, city):
            offer_journeys(state, moves, Action.SAIL, other_ports(state) & cities_in_held_colours(state))
        if not has(state.bases, city) and payable(state, Action.FORTIFY, city):
            offer(moves, Action.FORTIFY)
        if has(state.bases, city) and legions_available(state, city):
            offer(moves, Action.RECRUIT)
        offer_battles(state, moves)
        offer_diplomacy(state, moves)
        offer_plots(state, moves)
        offer_role_actions(state, moves)
    offer(moves, Verb.END)
    if is_role(state, Role.VESTALIS) and deck_size(state) >= VESTALIS_DRAW:
        offer(moves, Free.END_THREE)


@rule
def price(verb: int, first: int, free: int) -> int:
    """How many cards an action costs."""
    if verb == Action.ALLY:
        return ALLIANCE_PRICE[first]
    if verb == Action.ENLIST:
        return 0 if free else 1
    return 1 if verb == Action.SAIL or verb == Action.TRANSFER or verb == Action.FORTIFY or verb == Action.LEVY else 0


@rule
def take_action(state: State, journal: Journal, move: int) -> None:
    verb, first, _, free = unpack(move)
    state.actions -= 1
    begin_move(state, move, state.active)
    if price(verb, first, free):
        ask(state, Task.PAY, payable(state, verb, first), price(verb, first, free))
    else:
        carry_out(state, journal)


@rule
def carry_out(state: State, journal: Journal) -> None:
    """The pending action, once it is paid for."""
    verb, first, second, third = unpack(state.pending)
    city = here(state)
    ask(state, Task.NONE, 0, 0)
    if Action.MARCH <= verb <= Action.TRANSFER:
        lead(state, journal, state.active, first, second, third)
    elif verb == Action.BATTLE:
        begin_battle(state, journal, first)
    elif verb == Action.FORTIFY or verb == Action.BUILD:
        if verb == Action.BUILD:
            lose_legions(state, journal, city, LEGIONS_A_FORT, Noted.LEGIONS_REMOVED)
        build(state, journal, city)
    elif verb == Action.RECRUIT:
        add_legions(state, journal, city, RECRUITMENT_RATE[state.crises])
    elif verb == Action.MUSTER:
        add_legions(state, journal, first, 1)
    elif verb == Action.LEVY:
        add_legions(state, journal, city, first)
    elif verb == Action.ALLY:
        ally(state, journal, first)
    elif verb == Action.ENLIST:
        state.power_used |= third
        remove_barbarians(state, journal, city, first, state.cubes[city, first])
        add_legions(state, journal, city, second)
    else:
        plot(state, journal, verb, first, second)
    if not state.task:
        close_move(state)


@rule
def ally(state: State, journal: Journal, tribe: int) -> None:
    state.settled |= bit(tribe)
    note(journal, Happened.SETTLED, state.active, tribe)
    if at_peace(state):
        finish(state, Ending.PEACE)


@rule
def plot(state: State, journal: Journal, verb: int, card: int, seat: int) -> None:
    if state.solitaire:
        state.hands[0] ^= bit(card)
        state.treasury ^= bit(card)
        note(journal, Noted.DEPOSITED if verb == Action.DEPOSIT else Noted.WITHDRAWN, card)
    else:
        state.power_used |= verb == Action.TRADE
        pass_card(state, journal, card, seat if has(active_hand(state), card) else state.active)
