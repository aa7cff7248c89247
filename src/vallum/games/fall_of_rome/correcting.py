"""Correcting Fall of Rome's board."""

from vallum.engine.differences import Tracks
from vallum.games.fall_of_rome.rules.ruleset import RULES
from vallum.games.fall_of_rome.rules.state import Need, State
from vallum.games.pandemic_family.correcting import CardGameCorrector
from vallum.games.pandemic_family.rules.pieces import active_hand, held_cards
from vallum.games.pandemic_family.rules.state import Phase
from vallum.jit.bits import bit, size


class RomeCorrector(CardGameCorrector[State]):
    own_of_the_turn = (
        "dice_rolled",
        "drawn",
        "returning",
        "may_stop",
        "tribes",
        "picked",
        "hits",
        "losses",
        "specials",
    )

    def carry_own(self, earlier: State, state: State) -> None:
        """A card that takes the place of one of the Vestalis's three is one of the three."""
        if lost := state.drawn & ~active_hand(state):
            gained = active_hand(state) & ~active_hand(earlier)
            self.require(size(gained) == size(lost), "mid-draw")
            state.drawn ^= lost | gained
        if state.actions and state.phase != Phase.ACTIONS and not state.task:
            self.require(not state.returning, "mid-draw")

    def carry_task(self, earlier: State, state: State) -> bool:
        if state.task == Need.BANISH:
            state.choices = state.revealed
        elif state.task == Need.RECOVER:
            state.choices &= state.discard
        elif state.task in (Need.SWAP, Need.SWAP_WITH):
            cards = state.choices | (bit(state.picked) if state.task == Need.SWAP_WITH else 0)
            return not cards & ~held_cards(state) and all(
                state.hands[seat] & cards == earlier.hands[seat] & cards for seat in range(state.seats)
            )
        return True


CORRECTOR = RomeCorrector(
    RULES,
    Tracks(
        numbers=("turn", "actions", "decline", "revolts", "hidden_events"),
        flags=("power_used", "caput_mundi"),
        sets=("forts", "allies"),
        seats=("active",),
        effects=("cards_spared", "chosen_dice", "battle_toll"),
    ),
)
