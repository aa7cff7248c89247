"""The Vestalis's two powers: her Event deck, and her draw of three."""

from vallum.engine.chance import key_for, last_shuffled
from vallum.engine.codes import NONE, Journal, Moves, note, offer, offer_each, pack
from vallum.games.fall_of_rome.rules.board import CARDS_IN_COLOURS_OF
from vallum.games.fall_of_rome.rules.forces import close_move
from vallum.games.fall_of_rome.rules.state import Free, Noted, Role, State
from vallum.games.pandemic_family.rules.pieces import hand_owner, hand_user, seat_with_role
from vallum.games.pandemic_family.rules.state import CRISIS, Happened, Purpose, Task
from vallum.games.pandemic_family.rules.tasks import ask, begin_move
from vallum.jit.bits import bit, size
from vallum.jit.decorators import rule


@rule
def event_deck_size(state: State) -> int:
    return size(state.unseen_events) - state.hidden_events


@rule
def offerings(state: State) -> int:
    """The cards that the Vestalis could pay for an Event."""
    seat = seat_with_role(state, Role.VESTALIS)
    return 0 if seat == NONE else state.hands[hand_owner(state, seat)] & CARDS_IN_COLOURS_OF[state.pawns[seat]]


@rule
def consulting_seat(state: State) -> int:
    return hand_owner(state, seat_with_role(state, Role.VESTALIS))


@hand_user.of(State)
def shared_hand_user(state: State, owner: int) -> int:
    """Solitaire's hand serves the active role, except while the Vestalis consults."""
    if not state.solitaire:
        return owner
    return seat_with_role(state, Role.VESTALIS) if state.pending == Free.CONSULT else state.active


@rule
def consult(state: State) -> None:
    begin_move(state, Free.CONSULT, consulting_seat(state))
    ask(state, Task.PAY, offerings(state), 1)


@rule
def seeded_event(state: State, seed: int) -> int:
    # The Player deck takes its Events from the other end of this order, so neither deck disturbs the other.
    return last_shuffled(state.unseen_events, key_for(seed, Purpose.PLAYER_CARDS, 0))


@rule
def draw_event(state: State, journal: Journal, event: int) -> None:
    state.unseen_events &= ~bit(event)
    state.hands[state.mover] |= bit(event)
    note(journal, Happened.DREW, hand_user(state, state.mover), event)
    close_move(state)


@rule
def offer_returns(state: State, moves: Moves) -> None:
    offer_each(moves, Free.RETURN, state.drawn)
    if state.crises_due:
        offer(moves, pack(Free.RETURN, CRISIS))


@rule
def return_card(state: State, journal: Journal, card: int) -> None:
    if card == CRISIS:
        state.crises_due -= 1
    else:
        state.hands[hand_owner(state, state.active)] &= ~bit(card)
    state.top = card
    state.drawn = state.returning = 0
    note(journal, Noted.RETURNED, state.active, card)
