"""The Infection or Barbarian deck, as the table knows it."""

from vallum.engine.chance import first_shuffled, key_for, last_shuffled
from vallum.engine.codes import Journal, note
from vallum.games.pandemic_family.rules.state import PREVIEW_CARDS, CardGameState, Happened, Purpose, Task
from vallum.jit.bits import bit, size
from vallum.jit.decorators import rule


@rule
def insert_group(state: CardGameState, place: int, cards: int, shuffle: int) -> None:
    for group in range(state.groups, place, -1):
        state.group_cards[group] = state.group_cards[group - 1]
        state.group_shuffles[group] = state.group_shuffles[group - 1]
    state.group_cards[place] = cards
    state.group_shuffles[place] = shuffle
    state.groups += 1


@rule
def take_from_group(state: CardGameState, group: int, card: int) -> None:
    state.group_cards[group] &= ~bit(card)
    if state.group_cards[group]:
        return
    state.groups -= 1
    for above in range(group, state.groups):
        state.group_cards[above] = state.group_cards[above + 1]
        state.group_shuffles[above] = state.group_shuffles[above + 1]
    state.group_cards[state.groups] = 0
    state.group_shuffles[state.groups] = 0


@rule
def turn_top_card(state: CardGameState, journal: Journal, card: int) -> None:
    take_from_group(state, state.groups - 1, card)
    state.threat_discard |= bit(card)
    note(journal, Happened.CARD_TURNED, card)


@rule
def turn_bottom_card(state: CardGameState, journal: Journal, card: int) -> None:
    take_from_group(state, 0, card)
    state.threat_discard |= bit(card)
    note(journal, Happened.BOTTOM_TURNED, card)


@rule
def shuffle_discards_on_top(state: CardGameState, journal: Journal, happening: int) -> None:
    if state.threat_discard:
        note(journal, happening, size(state.threat_discard))
        state.shuffles += 1
        insert_group(state, state.groups, state.threat_discard, state.shuffles)
        state.threat_discard = 0


@rule
def restock(state: CardGameState, journal: Journal) -> bool:
    """Make sure of a card to turn. That fails only if a position took every card out of the game."""
    if not state.groups:
        shuffle_discards_on_top(state, journal, Happened.RESTOCKED)
    return state.groups > 0


@rule
def banish(state: CardGameState, journal: Journal, card: int) -> None:
    """Take a discarded or revealed card out of the game."""
    state.threat_discard &= ~bit(card)
    state.revealed &= ~bit(card)
    state.threat_removed |= bit(card)
    note(journal, Happened.BANISHED, card)


@rule
def reveal(state: CardGameState, journal: Journal, card: int) -> None:
    """Look at one more of the top cards; after the last, they are to be put in order."""
    take_from_group(state, state.groups - 1, card)
    state.revealed |= bit(card)
    note(journal, Happened.REVEALED, card)
    if size(state.revealed) == PREVIEW_CARDS or not state.groups:
        state.task = Task.ORDER


@rule
def put_back(state: CardGameState, journal: Journal, card: int) -> None:
    """Return a revealed card to the deck, beneath those already returned."""
    state.revealed &= ~bit(card)
    insert_group(state, state.groups - state.ordered, bit(card), 0)
    state.ordered += 1
    note(journal, Happened.PUT_BACK, card, state.ordered)


@rule
def next_group(state: CardGameState) -> int:
    """The one from which the next card is turned or revealed. It lies beneath any that have just been put back."""
    return state.groups - 1 - state.ordered


@rule
def seeded_top(state: CardGameState, seed: int) -> int:
    top = next_group(state)
    return first_shuffled(state.group_cards[top], key_for(seed, Purpose.THREAT_CARDS, state.group_shuffles[top]))


@rule
def seeded_bottom(state: CardGameState, seed: int) -> int:
    return last_shuffled(state.group_cards[0], key_for(seed, Purpose.THREAT_CARDS, state.group_shuffles[0]))
