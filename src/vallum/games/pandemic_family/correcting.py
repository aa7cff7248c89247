"""Correcting the board of Pandemic or Fall of Rome. A position gives the board, and the turn is carried over to it."""

from collections.abc import Iterator, Mapping
from typing import Any

from vallum.core.causes import at
from vallum.core.errors import PositionError
from vallum.engine import hooks
from vallum.engine.codes import NONE, Journal, Moves
from vallum.engine.correcting import Corrector
from vallum.engine.differences import Line, Tracks
from vallum.engine.ruleset import Position
from vallum.games.pandemic_family.differences import differences
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset, S
from vallum.games.pandemic_family.rules.state import BASE_LIMIT, CRISIS, Phase, Task
from vallum.games.pandemic_family.rules.tasks import end_move
from vallum.games.pandemic_family.rules.threat_deck import insert_group, take_from_group
from vallum.games.pandemic_family.rules.turn import end_turn, threat_rate
from vallum.jit.bits import size
from vallum.jit.structs import leading

# The fields of a state that no position gives.
_OF_THE_TURN = ("phase", "due", "crises_due", "shuffles", "task", "pending", "mover", "owed", "choices", "ordered")
_THREAT_STEP = (Phase.TURN_CARD, Phase.BETWEEN_CARDS)


class CardGameCorrector(Corrector[S]):
    fixed: tuple[str, ...] = ("hand_limit", "events", "strict_events")
    own_of_the_turn: tuple[str, ...] = ()
    """The game's own fields of a state that no position gives."""

    def __init__(self, rules: CardGameRuleset[S], tracks: Tracks) -> None:
        self.rules, self.tracks = rules, tracks

    def carry_own(self, earlier: S, state: S) -> None:
        """Fit whatever else the game keeps of a turn to the new board."""

    def carry_task(self, earlier: S, state: S) -> bool:
        """Fit a follow-up of the game's own to the new board, and say whether it can be."""
        return True

    def has_left_actions(self, state: S) -> bool:
        return state.phase != Phase.ACTIONS

    def is_resolving(self, state: S) -> bool:
        """Whether a card that was drawn has yet to take its full effect."""
        return bool(state.crises_due) or state.phase in (Phase.BOTTOM, Phase.BEFORE_INTENSIFY)

    def differences(self, before: Position, after: Position) -> Iterator[Line]:
        return differences(before, after)

    def board(self, state: S) -> Position:
        """Cards that an Event has revealed are a layer of their deck, where they will go back."""
        whole = state.copy()
        if state.revealed:
            insert_group(whole, state.groups - state.ordered, state.revealed, 0)
        whole.phase, whole.task = Phase.ACTIONS, Task.NONE
        return self.rules.write_position(whole)

    def corrected(self, earlier: S, edited: Mapping[str, Any]) -> S:
        state = self.rules.read_position(edited)
        self.require((state.seats, state.solitaire) == (earlier.seats, earlier.solitaire), "other-game")
        for name in _OF_THE_TURN + self.own_of_the_turn:
            setattr(state, name, getattr(earlier, name))
        self._keep_threat_deck(earlier, state)
        self.carry_own(earlier, state)
        self._keep_step(earlier, state)
        if state.task:
            self._keep_move(earlier, state)
        return state

    def settle(self, state: S, journal: Journal) -> None:
        """At a lower rate, the threat step may have turned all its cards already."""
        if state.phase in _THREAT_STEP and state.due <= 0 and not state.task:
            end_turn(state, journal)

    def require(self, condition: object, cause: str) -> None:
        if not condition:
            raise PositionError(self.rules.catalogue.message(f"uncorrectable.{cause}"))

    def _keep_threat_deck(self, earlier: S, state: S) -> None:
        if earlier.revealed:
            layer = state.groups - 1 - state.ordered
            self.require(layer >= 0 and size(state.group_cards[layer]) == size(earlier.revealed), "mid-move")
            state.revealed, state.group_cards[layer] = state.group_cards[layer], 0
            take_from_group(state, layer, 0)
        # Each layer keeps its shuffle, so that a seed deals the cards that it would have dealt.
        for group in range(state.groups if earlier.groups else 0):
            cards = state.group_cards[group]
            source = max(range(earlier.groups), key=lambda each: size(earlier.group_cards[each] & cards))
            state.group_shuffles[group] = earlier.group_shuffles[source]

    def _keep_step(self, earlier: S, state: S) -> None:
        if state.actions and self.has_left_actions(state):
            self.require(not state.task, "mid-move")
            self.require(not self.is_resolving(state), "mid-draw")
            state.phase, state.due = Phase.ACTIONS, 0
        total, limit = (
            state.crises + state.crises_due + size(state.crisis_piles) + (state.top == CRISIS),
            self.rules.crises[-1],
        )
        if total > limit:
            cause = self.rules.catalogue.message(
                "impossible.crises", total=total, crisis=self.rules.words.drawn[CRISIS], limit=limit
            )
            raise PositionError(at("piles", cause))
        if state.phase in _THREAT_STEP:
            state.due = max(0, state.due + threat_rate(state, state.crises) - threat_rate(earlier, earlier.crises))
            self.require(state.due or not state.task, "mid-move")
        self.require(state.phase != Phase.DRAW or deck_size(state) >= state.due, "no-cards")
        turns_a_card = state.phase in (Phase.BOTTOM, Phase.TURN_CARD) or state.task == Task.REVEAL
        self.require(state.groups or not turns_a_card, "no-cards")

    def _keep_move(self, earlier: S, state: S) -> None:
        """The move in progress is asked of the new board, which must let it finish."""
        fits = state.active == earlier.active
        if state.task == Task.PAY:
            state.choices = self._payable(state)
            fits &= size(state.choices) >= state.owed
        elif state.task == Task.RELOCATE:
            fits &= size(state.bases) == BASE_LIMIT and not state.bases & state.choices
        else:
            fits &= self.carry_task(earlier, state)
        answers = self._answers(state) if fits else []
        self.require(answers and all(self._finishes(state, answer) for answer in answers), "mid-move")

    def _payable(self, state: S) -> int:
        """The cards that the move would ask for, were it made now."""
        trial = state.copy()
        end_move(trial)
        hooks.apply(trial, Journal(), state.pending)
        return int(trial.choices) if trial.task == Task.PAY else 0

    def _answers(self, state: S) -> list[int]:
        moves = Moves()
        hooks.list_moves(state, moves)
        return list(self.rules.chances(state)) if hooks.awaits_chance(state) else leading(moves.codes, moves.count)

    def _finishes(self, state: S, answer: int) -> bool:
        """Whether the move can go on from this answer, and leaves a possible board."""
        trial = state.copy()
        while answer != NONE:
            hooks.apply(trial, Journal(), answer)
            answer = next(iter(self._answers(trial)), NONE) if trial.task and not trial.outcome else NONE
        if trial.outcome or trial.task:
            return bool(trial.outcome)
        try:
            self.rules.read_position(self.board(trial))
        except PositionError:
            return False
        return True
