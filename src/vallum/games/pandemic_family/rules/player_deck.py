"""The Player deck, as the table knows it."""

from itertools import accumulate

from vallum.engine.chance import below, first_shuffled, key_for
from vallum.engine.codes import NONE
from vallum.games.pandemic_family.rules.state import CRISIS, CardGameState, Purpose
from vallum.jit.bits import LARGE_SET, bit, card_bit, has, size
from vallum.jit.decorators import rule


@rule
def pool_size(state: CardGameState) -> int:
    return size(state.unseen) + state.hidden_events


@rule
def deck_size(state: CardGameState) -> int:
    return pool_size(state) + size(state.crisis_piles) + (state.top != NONE)


@rule
def top_pile_has_crisis(state: CardGameState) -> bool:
    return state.piles > 0 and has(state.crisis_piles, state.piles - 1)


def _even_piles(cards: int, crises: int) -> list[int]:
    return [(cards + pile) // crises + 1 for pile in range(crises)]


def _stack(state: CardGameState, sizes: list[int], crises: int) -> None:
    state.piles, state.crisis_piles = len(sizes), (1 << crises) - 1
    for pile, cards in enumerate(sizes):
        state.pile_sizes[pile] = cards


def cut_piles(state: CardGameState, cards: int, crises: int) -> None:
    """Cut the deck as evenly as it goes, smaller piles at the bottom, with one crisis in each."""
    _stack(state, _even_piles(cards, crises), crises)


def recut_piles(state: CardGameState, cards_at_start: int, crises_left: int) -> None:
    """Cut what is left of the deck as set-up left it. If no game can have come to this, cut it evenly."""
    cards = pool_size(state) + crises_left
    dealt = _even_piles(cards_at_start, state.crises + crises_left + (state.top == CRISIS))
    starts = zip(dealt, accumulate([0, *dealt]), strict=False)
    kept = [min(pile, cards - beneath) for pile, beneath in starts if beneath < cards]
    # Only the top pile can have lost its crisis, and then it is no longer whole.
    fits = len(kept) == crises_left or (len(kept) == crises_left + 1 and kept[-1] < dealt[crises_left])
    if not (fits and sum(kept) == cards):
        kept = _even_piles(pool_size(state), crises_left) or [cards] * (cards > 0)
    _stack(state, kept, crises_left)


@rule
def take_from_pool(state: CardGameState, card: int) -> None:
    if has(state.unseen, card):
        state.unseen &= ~card_bit(card)
    else:
        state.unseen_events &= ~card_bit(card)
        state.hidden_events -= 1


@rule
def take_from_deck(state: CardGameState, card: int) -> None:
    if state.top != NONE:
        state.top = NONE
        return
    pile = state.piles - 1
    if card == CRISIS:
        state.crisis_piles &= ~bit(pile)
    else:
        take_from_pool(state, card)
    state.pile_sizes[pile] -= 1
    if not state.pile_sizes[pile]:
        state.piles = pile


@rule
def events_in_reach(state: CardGameState, dealing: bool) -> int:
    """How many hidden Events the next card could be. Solitaire deals before they are mixed in."""
    return 0 if dealing and state.solitaire else state.hidden_events


@rule
def cards_in_reach(state: CardGameState, dealing: bool) -> int:
    return state.unseen & ~state.undealt if dealing else state.unseen


@rule
def seeded_pool_card(state: CardGameState, seed: int, dealing: bool) -> int:
    unseen, events = cards_in_reach(state, dealing), events_in_reach(state, dealing)
    cards = size(unseen) + events
    shuffle = 1 if state.undealt and not dealing else 0  # in the order of the deal, those cards would lie too high
    place = cards + shuffle * LARGE_SET  # and with them the deck is again of a size that it had in the deal
    is_event = events > 0 and below(key_for(seed, Purpose.EVENT_PLACE, place), cards) < events
    return first_shuffled(state.unseen_events if is_event else unseen, key_for(seed, Purpose.PLAYER_CARDS, shuffle))


@rule
def seeded_draw(state: CardGameState, seed: int) -> int:
    if state.top != NONE:
        return state.top
    if top_pile_has_crisis(state):
        key = key_for(seed, Purpose.CRISIS_PLACE, deck_size(state))
        if below(key, state.pile_sizes[state.piles - 1]) == 0:
            return CRISIS
    return seeded_pool_card(state, seed, False)


@rule
def crisis_chance(state: CardGameState) -> float:
    """That the next card drawn is a crisis."""
    if state.top != NONE:
        return 1.0 if state.top == CRISIS else 0.0
    return 1 / state.pile_sizes[state.piles - 1] if top_pile_has_crisis(state) else 0.0
