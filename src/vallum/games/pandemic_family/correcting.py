"""Correcting the board of Pandemic or Fall of Rome. A position gives the board, and the turn is carried over to it."""

from collections.abc import Mapping
from typing import Any

from vallum.core.causes import at
from vallum.core.errors import PositionError
from vallum.engine import hooks
from vallum.engine.codes import NONE, Journal, Moves
from vallum.engine.ruleset import Position
from vallum.games.fall_of_rome.rules.state import Need
from vallum.games.fall_of_rome.rules.state import State as RomeState
from vallum.games.pandemic_family.rules.pieces import active_hand, held_cards
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import BASE_LIMIT, CRISIS, CardGameState, Phase, Task
from vallum.games.pandemic_family.rules.tasks import end_move
from vallum.games.pandemic_family.rules.threat_deck import insert_group, take_from_group
from vallum.games.pandemic_family.rules.turn import end_turn, threat_rate
from vallum.jit.bits import bit, size
from vallum.jit.structs import leading

Rules = CardGameRuleset[Any]

# The fields of a state that no position gives.
_OF_THE_TURN = ("phase", "due", "crises_due", "shuffles", "task", "pending", "mover", "owed", "choices", "ordered")
_OF_A_ROMAN_TURN = ("dice_rolled", "drawn", "returning", "may_stop", "tribes", "picked", "hits", "losses", "specials")
_THREAT_STEP = (Phase.TURN_CARD, Phase.BETWEEN_CARDS)


def board(rules: Rules, state: CardGameState) -> Position:
    """Cards that an Event has revealed are a layer of their deck, where they will go back."""
    whole = state.copy()
    if state.revealed:
        insert_group(whole, state.groups - state.ordered, state.revealed, 0)
    whole.phase, whole.task = Phase.ACTIONS, Task.NONE
    return rules.write_position(whole)


def corrected(rules: Rules, earlier: CardGameState, edited: Mapping[str, Any]) -> Any:
    state = rules.read_position(edited)
    _require(rules, (state.seats, state.solitaire) == (earlier.seats, earlier.solitaire), "other-game")
    for name in _OF_THE_TURN + (_OF_A_ROMAN_TURN if isinstance(state, RomeState) else ()):
        setattr(state, name, getattr(earlier, name))
    _keep_threat_deck(rules, earlier, state)
    if isinstance(state, RomeState):
        _keep_three_drawn(rules, earlier, state)
    _keep_step(rules, earlier, state)
    if state.task:
        _keep_move(rules, earlier, state)
    return state


def settle(state: Any, journal: Journal) -> None:
    """At a lower rate, the threat step may have turned all its cards already."""
    if state.phase in _THREAT_STEP and state.due <= 0 and not state.task:
        end_turn(state, journal)


def _require(rules: Rules, condition: object, cause: str) -> None:
    if not condition:
        raise PositionError(rules.catalogue.message(f"uncorrectable.{cause}"))


def _keep_threat_deck(rules: Rules, earlier: CardGameState, state: CardGameState) -> None:
    if earlier.revealed:
        layer = state.groups - 1 - state.ordered
        _require(rules, layer >= 0 and size(state.group_cards[layer]) == size(earlier.revealed), "mid-move")
        state.revealed, state.group_cards[layer] = state.group_cards[layer], 0
        take_from_group(state, layer, 0)
    # Each layer keeps its shuffle, so that a seed deals the cards that it would have dealt.
    for group in range(state.groups if earlier.groups else 0):
        cards = state.group_cards[group]
        source = max(range(earlier.groups), key=lambda each: size(earlier.group_cards[each] & cards))
        state.group_shuffles[group] = earlier.group_shuffles[source]


def _keep_three_drawn(rules: Rules, earlier: CardGameState, state: RomeState) -> None:
    """A card that takes the place of one of the Vestalis's three is one of the three."""
    if lost := state.drawn & ~active_hand(state):
        gained = active_hand(state) & ~active_hand(earlier)
        _require(rules, size(gained) == size(lost), "mid-draw")
        state.drawn ^= lost | gained


def _keep_step(rules: Rules, earlier: CardGameState, state: Any) -> None:
    if state.actions and state.phase != Phase.ACTIONS:
        is_resolving = state.crises_due or state.phase in (Phase.BOTTOM, Phase.BEFORE_INTENSIFY)
        _require(rules, not state.task, "mid-move")
        _require(rules, not is_resolving and not (isinstance(state, RomeState) and state.returning), "mid-draw")
        state.phase, state.due = Phase.ACTIONS, 0
    total, limit = state.crises + state.crises_due + size(state.crisis_piles) + (state.top == CRISIS), rules.crises[-1]
    if total > limit:
        cause = rules.catalogue.message("impossible.crises", total=total, crisis=rules.words.drawn[CRISIS], limit=limit)
        raise PositionError(at("piles", cause))
    if state.phase in _THREAT_STEP:
        state.due = max(0, state.due + threat_rate(state, state.crises) - threat_rate(state, earlier.crises))
        _require(rules, state.due or not state.task, "mid-move")
    _require(rules, state.phase != Phase.DRAW or deck_size(state) >= state.due, "no-cards")
    turns_a_card = state.phase in (Phase.BOTTOM, Phase.TURN_CARD) or state.task == Task.REVEAL
    _require(rules, state.groups or not turns_a_card, "no-cards")


def _keep_move(rules: Rules, earlier: CardGameState, state: Any) -> None:
    """The move in progress is asked of the new board, which must let it finish."""
    fits = state.active == earlier.active
    if state.task == Task.PAY:
        state.choices = _payable(state)
        fits &= size(state.choices) >= state.owed
    elif state.task == Task.RELOCATE:
        fits &= size(state.bases) == BASE_LIMIT and not state.bases & state.choices
    elif state.task == Need.BANISH:
        state.choices = state.revealed
    elif state.task == Need.RECOVER:
        state.choices &= state.discard
    elif state.task in (Need.SWAP, Need.SWAP_WITH):
        cards = state.choices | (bit(state.picked) if state.task == Need.SWAP_WITH else 0)
        fits &= not cards & ~held_cards(state) and all(
            state.hands[seat] & cards == earlier.hands[seat] & cards for seat in range(state.seats)
        )
    answers = _answers(rules, state) if fits else []
    _require(rules, answers and all(_finishes(rules, state, answer) for answer in answers), "mid-move")


def _payable(state: Any) -> int:
    """The cards that the move would ask for, were it made now."""
    trial = state.copy()
    end_move(trial)
    hooks.apply(trial, Journal(), state.pending)
    return int(trial.choices) if trial.task == Task.PAY else 0


def _answers(rules: Rules, state: Any) -> list[int]:
    moves = Moves()
    hooks.list_moves(state, moves)
    return list(rules.chances(state)) if hooks.awaits_chance(state) else leading(moves.codes, moves.count)


def _finishes(rules: Rules, state: Any, answer: int) -> bool:
    """Whether the move can go on from this answer, and leaves a possible board."""
    trial = state.copy()
    while answer != NONE:
        hooks.apply(trial, Journal(), answer)
        answer = next(iter(_answers(rules, trial)), NONE) if trial.task and not trial.outcome else NONE
    if trial.outcome or trial.task:
        return bool(trial.outcome)
    try:
        rules.read_position(board(rules, trial))
    except PositionError:
        return False
    return True
