"""The course of a turn: actions, the draw, crises, the hand limit, the threat step, and the windows between."""

from vallum.engine.codes import NONE, Journal, Moves, kind_of, note, offer, offer_each, pack
from vallum.engine.hooks import fingerprint, finish
from vallum.games.pandemic_family.rules.opening import first_players
from vallum.games.pandemic_family.rules.pieces import active_hand, hand_owner, seat_over_limit
from vallum.games.pandemic_family.rules.player_deck import deck_size, seeded_draw, seeded_pool_card, take_from_deck
from vallum.games.pandemic_family.rules.state import (
    ACTIONS_A_TURN,
    CRISIS,
    CardGameState,
    Happened,
    Loss,
    Phase,
    Task,
    Verb,
)
from vallum.games.pandemic_family.rules.threat_deck import restock, seeded_bottom, seeded_top, shuffle_discards_on_top
from vallum.jit.bits import card_bit, mix
from vallum.jit.decorators import Hook, rule


@Hook
def threat_rate(state: CardGameState, crises: int) -> int:
    """How many cards a threat step turns after so many crises."""
    raise NotImplementedError


@Hook
def offer_actions(state: CardGameState, moves: Moves) -> None:
    """Offer the active seat's actions, and the ways to end them."""
    raise NotImplementedError


@Hook
def offer_events(state: CardGameState, moves: Moves) -> None:
    """Offer whatever anybody may play at this moment."""
    raise NotImplementedError


@rule
def begin_turn(state: CardGameState, journal: Journal, seat: int) -> None:
    state.turn += 1
    state.active = seat
    state.phase = Phase.ACTIONS
    state.actions = ACTIONS_A_TURN
    state.power_used = state.first_is_fixed = state.due = 0
    note(journal, Happened.TURN_BEGAN, seat, state.roles[seat])


@rule
def end_turn(state: CardGameState, journal: Journal) -> None:
    begin_turn(state, journal, (state.active + 1) % state.seats)


@rule
def begin_draw(state: CardGameState, cards: int) -> None:
    if deck_size(state) < cards:
        finish(state, Loss.CARDS)
    else:
        state.phase = Phase.DRAW
        state.due = cards


@rule
def end_actions(state: CardGameState, journal: Journal, cards: int) -> None:
    note(journal, Happened.ACTIONS_ENDED, state.active, state.actions)
    state.actions = 0
    begin_draw(state, cards)


@rule
def draw(state: CardGameState, journal: Journal, card: int) -> bool:
    """Draw one card, and say whether that was the last."""
    take_from_deck(state, card)
    if card == CRISIS:
        state.crises_due += 1
        note(journal, Happened.CRISIS_DRAWN, state.active)
    else:
        state.hands[hand_owner(state, state.active)] |= card_bit(card)
        note(journal, Happened.DREW, state.active, card)
    state.due -= 1
    return state.due == 0


@rule
def begin_crisis(state: CardGameState, journal: Journal) -> None:
    state.crises_due -= 1
    state.crises += 1
    note(journal, Happened.CRISIS_BEGAN, state.crises, threat_rate(state, state.crises))


@rule
def next_crisis(state: CardGameState, journal: Journal) -> None:
    """Begin the next crisis drawn, or with none left go on toward the threat step."""
    while state.crises_due:
        begin_crisis(state, journal)
        if restock(state, journal):
            state.phase = Phase.BOTTOM
            return
    state.phase = Phase.BEFORE_CARDS


@rule
def intensify(state: CardGameState, journal: Journal) -> None:
    shuffle_discards_on_top(state, journal, Happened.INTENSIFIED)
    state.phase = Phase.BETWEEN_CRISES if state.crises_due else Phase.BEFORE_CARDS


@rule
def cards_in_step(state: CardGameState, crises: int) -> int:
    return max(0, threat_rate(state, crises) - state.respite)


@rule
def close_window(state: CardGameState, journal: Journal) -> None:
    if state.phase == Phase.BEFORE_INTENSIFY:
        intensify(state, journal)
    elif state.phase == Phase.BETWEEN_CRISES:
        next_crisis(state, journal)
    else:
        if state.phase == Phase.BEFORE_CARDS:
            state.due = cards_in_step(state, state.crises)
            if state.respite:
                note(journal, Happened.STEP_SHORTENED, state.due)
                state.respite = 0
        if state.due and restock(state, journal):
            state.phase = Phase.TURN_CARD
        else:
            end_turn(state, journal)


@rule
def after_threat_card(state: CardGameState, journal: Journal) -> None:
    state.due -= 1
    if state.due:
        state.phase = Phase.BETWEEN_CARDS
    elif not state.outcome:
        end_turn(state, journal)


@rule
def seat_to_discard(state: CardGameState) -> int:
    """The seat that must come down to the hand limit now, or NONE. The limit waits while crises are resolved."""
    if state.phase == Phase.BEFORE_INTENSIFY or state.phase == Phase.BETWEEN_CRISES:
        return NONE
    return seat_over_limit(state)


@rule
def offer_turn_moves(state: CardGameState, moves: Moves) -> None:
    """Outside an unfinished move. A window with nothing to play offers only `continue`, and so closes itself."""
    if state.phase == Phase.START:
        offer_each(moves, Verb.START, first_players(state))
        return
    seat = seat_to_discard(state)
    if seat != NONE:
        offer_each(moves, Verb.DISCARD, state.hands[seat])
    elif state.phase == Phase.ACTIONS:
        offer_actions(state, moves)
    else:
        offer(moves, Verb.CONTINUE)
    offer_events(state, moves)


@rule
def is_follow_up_or_continue(state: CardGameState, move: int) -> bool:
    return state.task != Task.NONE or kind_of(move) == Verb.CONTINUE or kind_of(move) == Verb.START


@rule
def awaited_card(state: CardGameState) -> int:
    """The verb of the chance step that is to show a card now, or 0."""
    if state.task:
        return Verb.REVEAL if state.task == Task.REVEAL else 0
    if state.phase == Phase.OPENING or state.phase == Phase.TURN_CARD:
        return Verb.TURN
    if state.phase == Phase.DEAL:
        return Verb.DEAL
    if state.phase == Phase.DRAW:
        return Verb.DRAW
    return Verb.BOTTOM if state.phase == Phase.BOTTOM else 0


@rule
def seeded_card(state: CardGameState, seed: int) -> int:
    verb = awaited_card(state)
    if verb == Verb.DEAL:
        card = seeded_pool_card(state, seed, True)
    elif verb == Verb.DRAW:
        card = seeded_draw(state, seed)
    elif verb == Verb.BOTTOM:
        card = seeded_bottom(state, seed)
    else:
        card = seeded_top(state, seed)
    return pack(verb, card)


@fingerprint.of(CardGameState)
def card_game_fingerprint(state: CardGameState) -> int:
    moment = state.turn << 32 | state.phase << 28 | state.task << 23 | state.actions << 19 | state.crises << 16
    moment |= state.due << 12 | state.owed << 8 | state.ordered << 4
    return mix(active_hand(state) ^ state.discard ^ state.choices, moment) ^ state.threat_discard
