"""Set-up: roles, the opening cubes, the deal and the first player."""

from vallum.engine.chance import first_shuffled, key_for
from vallum.engine.codes import NONE, Journal, note
from vallum.games.pandemic_family.rules.pieces import add_cube
from vallum.games.pandemic_family.rules.player_deck import take_from_pool
from vallum.games.pandemic_family.rules.state import CardGameState, Happened, Phase, Purpose
from vallum.jit.bits import bit, card_bit, members
from vallum.jit.decorators import Hook, rule

OPENING_HAND = (0, 0, 4, 3, 2, 2)  # by the number of seats; solitaire's three share one such hand


@Hook
def precedence(state: CardGameState, card: int) -> int:
    """The holder of the highest card goes first. An Event counts -1."""
    raise NotImplementedError


@rule
def draw_roles_from(state: CardGameState, roles: int, seed: int) -> None:
    for seat in range(state.seats):
        if state.roles[seat] != NONE:
            roles &= ~bit(state.roles[seat])
    for seat in range(state.seats):
        if state.roles[seat] == NONE:
            state.roles[seat] = first_shuffled(roles, key_for(seed, Purpose.ROLES, 0))
            roles &= ~bit(state.roles[seat])


@rule
def cards_dealt(state: CardGameState) -> int:
    """To the hands, or in solitaire to the hand and the treasury."""
    return OPENING_HAND[state.seats] * (2 if state.solitaire else state.seats)


@rule
def place_opening_cubes(state: CardGameState, journal: Journal, city: int, colour: int) -> None:
    """Three cities get three cubes, three get two, and three get one. Nothing prevents them."""
    for _ in range((state.due + 2) // 3):
        add_cube(state, journal, city, colour)
    state.due -= 1
    if not state.due:
        state.phase = Phase.DEAL
        state.due = cards_dealt(state)


@rule
def seat_being_dealt(state: CardGameState) -> int:
    return (cards_dealt(state) - state.due) // OPENING_HAND[state.seats]


@rule
def deal(state: CardGameState, journal: Journal, card: int) -> None:
    seat = seat_being_dealt(state)
    take_from_pool(state, card)
    state.hands[seat] |= card_bit(card)
    state.due -= 1
    if state.solitaire:
        note(journal, Happened.DEALT_TO_SHARE, card)
    else:
        note(journal, Happened.DEALT, seat, card)


@rule
def first_players(state: CardGameState) -> int:
    """The seats that may start."""
    if state.first_is_fixed:
        return bit(state.active)
    best = -1
    seats = 0
    for seat in range(state.seats):
        for card in members(state.hands[seat]):
            rank = precedence(state, card)
            if rank > best:
                best, seats = rank, 0
            if rank == best:
                seats |= bit(seat)
    return seats
