"""Unfinished moves: paying a price, and building with every base already out."""

from vallum.engine.codes import Journal, Moves, offer_each
from vallum.games.pandemic_family.rules.pieces import add_base, discard, remove_base
from vallum.games.pandemic_family.rules.state import BASE_LIMIT, CardGameState, Task, Verb
from vallum.jit.bits import bit, card_bit, lowest, size
from vallum.jit.decorators import rule


@rule
def begin_move(state: CardGameState, move: int, seat: int) -> None:
    """Remember a move and whose it is, for the follow-ups that it may need."""
    state.pending = move
    state.mover = seat


@rule
def ask(state: CardGameState, task: int, choices: int = 0, owed: int = 0) -> None:
    state.task = task
    state.choices = choices
    state.owed = owed


@rule
def end_move(state: CardGameState) -> None:
    ask(state, Task.NONE, 0, 0)
    state.pending = state.mover = state.ordered = 0


@rule
def pay(state: CardGameState, journal: Journal, card: int) -> bool:
    """Pay one card of a price, and say whether that was the last."""
    discard(state, journal, card)
    state.choices &= ~card_bit(card)
    state.owed -= 1
    return state.owed == 0


@rule
def build(state: CardGameState, journal: Journal, city: int) -> bool:
    """Add a base and say so, or else ask which one is to be moved there."""
    if size(state.bases) == BASE_LIMIT:
        ask(state, Task.RELOCATE, bit(city), 0)
        return False
    add_base(state, journal, city)
    return True


@rule
def relocate(state: CardGameState, journal: Journal, origin: int) -> None:
    remove_base(state, journal, origin)
    add_base(state, journal, lowest(state.choices))


@rule
def offer_common_follow_ups(state: CardGameState, moves: Moves) -> None:
    if state.task == Task.PAY:
        # When every card that could pay is owed, offering one at a time lets the engine pay unasked.
        no_choice = size(state.choices) == state.owed
        offer_each(moves, Verb.PAY, card_bit(lowest(state.choices)) if no_choice else state.choices)
    elif state.task == Task.RELOCATE:
        offer_each(moves, Verb.RELOCATE, state.bases)
    elif state.task == Task.ORDER:
        offer_each(moves, Verb.ORDER, state.revealed)
