"""Taking the hands that a view may not see out of a state, and dealing others in their place at random."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Generic, TypeVar, cast

from vallum.engine.match import Match
from vallum.games.pandemic_family.rules.knowledge import hide_hands, known_cards, with_every_card_to_pay
from vallum.games.pandemic_family.rules.pieces import hand_owner
from vallum.games.pandemic_family.rules.player_deck import take_from_pool
from vallum.games.pandemic_family.rules.state import CardGameState, Task
from vallum.jit.bits import bit, mask_of, members, mix, size

S = TypeVar("S", bound=CardGameState)


def shuffled(cards: Sequence[int], key: int) -> list[int]:
    return sorted(cards, key=partial(mix, key))


def _give(state: CardGameState, seat: int, cards: Sequence[int]) -> None:
    for card in cards:
        take_from_pool(state, card)
        state.hands[seat] |= bit(card)


class HiddenHands(Generic[S]):
    needing_open_hands: Collection[int] = ()
    """The kinds of move that cannot be finished without naming a card in another's hand."""

    def hide(self, game: Match, open_seats: int) -> tuple[S, tuple[int, ...]]:
        """A copy of the state that depends on no hidden card, and how many each hand has lost to the deck."""
        state = cast(S, game.state).copy()
        open_hands = {hand_owner(state, seat) for seat in members(open_seats)}
        seen = mask_of(seat for seat in range(state.seats) if hand_owner(state, seat) in open_hands)
        return state, tuple(hide_hands(game, state, seen, known=sum(known_cards(game, seen))))

    def never_in_hands(self, state: S) -> int:
        return state.undealt

    def deal(self, state: S, hidden: Sequence[int], key: int) -> None:
        """A seat that has been asked which card to pay is first given enough of them for that to be a choice."""
        lacking, payer = list(hidden), hand_owner(state, state.mover)
        if is_paying := state.task == Task.PAY and lacking[payer] > 0:
            price = with_every_card_to_pay(state).choices
            wanted = min(lacking[payer], max(0, state.owed + 1 - size(price & state.hands[payer])))
            _give(state, payer, paying := shuffled(members(price & state.unseen), mix(key, 0))[:wanted])
            lacking[payer] -= len(paying)
        events = shuffled(members(state.unseen_events), mix(key, 1))[: state.hidden_events]
        cards = shuffled([*members(state.unseen & ~self.never_in_hands(state)), *events], mix(key, 2))
        for seat, count in enumerate(lacking):
            _give(state, seat, [cards.pop() for _ in range(count)])
        if is_paying:
            state.choices = price & state.hands[payer]


HIDDEN_HANDS = HiddenHands[CardGameState]()
