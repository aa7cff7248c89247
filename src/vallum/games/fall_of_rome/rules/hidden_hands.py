"""Fall of Rome's state also names cards of the hands in the Vestalis's draw, in set-up and during Do Ut Des."""

from collections.abc import Sequence

from vallum.engine.match import Match
from vallum.games.fall_of_rome.rules.actions import VESTALIS_DRAW
from vallum.games.fall_of_rome.rules.events import swap_partners_cards, swappable_cards
from vallum.games.fall_of_rome.rules.follow_ups import is_corrupt
from vallum.games.fall_of_rome.rules.state import Event, Need, State
from vallum.games.pandemic_family.rules.hidden_hands import HiddenHands, shuffled
from vallum.games.pandemic_family.rules.pieces import all_seats, hand_owner, hands_of, holder_of
from vallum.games.pandemic_family.rules.state import Phase
from vallum.jit.bits import has, mask_of, members, mix, size


class RomanHands(HiddenHands[State]):
    needing_open_hands = (Event.DO_UT_DES,)

    def hide(self, game: Match, open_seats: int) -> tuple[State, tuple[int, ...]]:
        state, hidden = super().hide(game, open_seats)
        held = hands_of(state, all_seats(state))
        state.drawn &= held
        if state.task == Need.SWAP_WITH and not has(held, state.picked):  # so it is picked again
            state.task, state.picked = Need.SWAP, 0
        if state.task in (Need.SWAP, Need.SWAP_WITH) and any(hidden):
            state.choices = 0
        return state, hidden

    def never_in_hands(self, state: State) -> int:
        """Solitaire's chosen Events are mixed in after the deal."""
        return state.undealt if state.phase < Phase.ACTIONS else 0

    def deal(self, state: State, hidden: Sequence[int], key: int) -> None:
        owner = hand_owner(state, state.active)
        before = state.hands[owner]
        super().deal(state, hidden, key)
        if state.returning:
            lacking = VESTALIS_DRAW - state.due - state.crises_due - size(state.drawn)
            state.drawn |= mask_of(shuffled(members(state.hands[owner] & ~before), mix(key, 3))[:lacking])
        if state.task == Need.SWAP:
            state.choices = swappable_cards(state, is_corrupt(state))
        elif state.task == Need.SWAP_WITH:
            state.choices = swap_partners_cards(state, holder_of(state, state.picked), is_corrupt(state))


HIDDEN_HANDS = RomanHands()
