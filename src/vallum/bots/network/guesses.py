"""Guesses at hidden hands. The search moves in a position without them, so no plan can use a hidden card."""

from vallum.bots.search.hooks import rate
from vallum.engine.codes import NONE, pack
from vallum.games.pandemic_family.rules.pieces import spend
from vallum.games.pandemic_family.rules.player_deck import pool_size, take_from_pool
from vallum.games.pandemic_family.rules.state import CardGameState, Verb
from vallum.games.pandemic_family.rules.turn import seat_to_discard
from vallum.jit.bits import card_bit, members
from vallum.jit.decorators import rule
from vallum.jit.structs import Grid, Row, Struct, grid, part, row

GUESSES = 64
MOST_HANDS = 5
MOST_HIDDEN = 64


class Guesses(Struct):
    count: int  # that each value is averaged over, or 0 if no card is hidden. Futures use all.
    pool: int  # how many cards are unseen in the position that is searched, with the hidden ones
    key: int  # a hash of `cards`
    hidden: Row = row(MOST_HANDS)  # how many each seat has
    cards: Grid = grid(GUESSES, MOST_HIDDEN)  # of each guess, seat after seat
    trial: CardGameState = part(CardGameState)


@rule
def lacks_hidden_cards(state: CardGameState, guesses: Guesses) -> bool:
    return guesses.count > 0 and pool_size(state) == guesses.pool


@rule
def deal_guess(state: CardGameState, guesses: Guesses, guess: int) -> None:
    """A hand that is then over the limit discards by rule of thumb."""
    place = 0
    for seat in range(state.seats):
        for _ in range(guesses.hidden[seat]):
            take_from_pool(state, guesses.cards[guess, place])
            state.hands[seat] |= card_bit(guesses.cards[guess, place])
            place += 1
    while seat_to_discard(state) != NONE and not state.task:
        best, best_rating = NONE, 0
        for card in members(state.hands[seat_to_discard(state)]):
            rating = rate(state, pack(Verb.DISCARD, card))
            if best == NONE or rating > best_rating:
                best, best_rating = card, rating
        spend(state, best)


@rule
def fill_hands(state: CardGameState, guesses: Guesses, seed: int) -> None:
    """With the guess of one future."""
    if lacks_hidden_cards(state, guesses):
        deal_guess(state, guesses, seed % GUESSES)
