"""Cubes, pawns, bases and hands."""

from vallum.engine.codes import NONE, Journal, note
from vallum.engine.hooks import finish
from vallum.games.pandemic_family.rules.state import FATAL_DAMAGE, HAND_LIMIT, CardGameState, Happened, Loss
from vallum.jit.bits import bit, card_bit, members, size
from vallum.jit.decorators import Hook, rule


@rule
def change_cubes(state: CardGameState, city: int, colour: int, change: int) -> None:
    """Move cubes between a city and the supply."""
    state.cubes[city, colour] += change
    state.supply[colour] -= change
    if state.cubes[city, colour]:
        state.present[colour] |= bit(city)
    else:
        state.present[colour] &= ~bit(city)


@rule
def add_cube(state: CardGameState, journal: Journal, city: int, colour: int) -> None:
    if state.supply[colour]:
        change_cubes(state, city, colour, 1)
        note(journal, Happened.CUBE_ADDED, city, colour, state.cubes[city, colour])
    else:
        finish(state, Loss.CUBES)


@rule
def remove_cubes(state: CardGameState, journal: Journal, city: int, colour: int, count: int) -> None:
    change_cubes(state, city, colour, -count)
    note(journal, Happened.CUBES_REMOVED, city, colour, count)


@rule
def add_damage(state: CardGameState) -> None:
    state.damage += 1
    if state.damage == FATAL_DAMAGE:
        finish(state, Loss.DAMAGE)


@rule
def here(state: CardGameState) -> int:
    """The active pawn's city."""
    return state.pawns[state.active]


@rule
def is_role(state: CardGameState, role: int) -> bool:
    return state.roles[state.active] == role


@rule
def all_seats(state: CardGameState) -> int:
    return bit(state.seats) - 1


@rule
def seats_in(state: CardGameState, city: int) -> int:
    found = 0
    for seat in range(state.seats):
        found |= (state.pawns[seat] == city) << seat
    return found


@rule
def partners(state: CardGameState) -> int:
    """The other seats whose pawns are in the active pawn's city."""
    return seats_in(state, here(state)) & ~bit(state.active)


@rule
def seat_with_role(state: CardGameState, role: int) -> int:
    for seat in range(state.seats):
        if state.roles[seat] == role:
            return seat
    return NONE


@rule
def move_pawn(state: CardGameState, journal: Journal, seat: int, city: int) -> None:
    note(journal, Happened.PAWN_MOVED, seat, state.pawns[seat], city)
    state.pawns[seat] = city


@rule
def add_base(state: CardGameState, journal: Journal, city: int) -> None:
    state.bases |= bit(city)
    note(journal, Happened.BASE_ADDED, city)


@rule
def remove_base(state: CardGameState, journal: Journal, city: int) -> None:
    state.bases &= ~bit(city)
    note(journal, Happened.BASE_REMOVED, city)


@rule
def hand_owner(state: CardGameState, seat: int) -> int:
    """The seat whose hand this seat plays from: solitaire's roles all share the first."""
    return 0 if state.solitaire else seat


@Hook
def hand_user(state: CardGameState, owner: int) -> int:
    """The seat that is said to draw to or play from a hand now: its owner, unless the hand is shared."""
    raise NotImplementedError


@hand_user.of(CardGameState)
def own_hand_user(state: CardGameState, owner: int) -> int:
    return owner


@rule
def active_hand(state: CardGameState) -> int:
    return state.hands[hand_owner(state, state.active)]


@rule
def held_cards(state: CardGameState) -> int:
    cards = 0
    for seat in range(state.seats):
        cards |= state.hands[seat]
    return cards


@rule
def holder_of(state: CardGameState, card: int) -> int:
    for seat in range(state.seats):
        if state.hands[seat] & card_bit(card):
            return seat
    return NONE


@Hook
def hand_limit(state: CardGameState, seat: int) -> int:
    """A role may raise it, but never lower it."""
    raise NotImplementedError


@hand_limit.of(CardGameState)
def usual_hand_limit(state: CardGameState, seat: int) -> int:
    return HAND_LIMIT + state.hand_limit_change


@rule
def seat_over_limit(state: CardGameState) -> int:
    least = HAND_LIMIT + state.hand_limit_change
    for seat in range(state.seats):
        if size(state.hands[seat]) > least and size(state.hands[seat]) > hand_limit(state, seat):
            return seat
    return NONE


@rule
def spend(state: CardGameState, card: int) -> int:
    """Move a card from whichever hand holds it to the discards, and say whose it was."""
    seat = holder_of(state, card)
    state.hands[seat] &= ~card_bit(card)
    state.discard |= card_bit(card)
    return seat


@rule
def discard(state: CardGameState, journal: Journal, card: int) -> None:
    note(journal, Happened.DISCARDED, hand_user(state, spend(state, card)), card)


@rule
def pass_card(state: CardGameState, journal: Journal, card: int, receiver: int, face_down: int = 0) -> None:
    giver = holder_of(state, card)
    state.hands[giver] &= ~card_bit(card)
    state.hands[receiver] |= card_bit(card)
    note(journal, Happened.PASSED, giver, receiver, card, face_down)


def hands_of(state: CardGameState, seats: int) -> int:
    return sum(state.hands[seat] for seat in members(seats))
