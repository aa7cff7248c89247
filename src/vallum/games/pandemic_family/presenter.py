"""The presenter that the two Pandemic games share. This part sorts the legal moves into controls."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, TypeVar

from vallum.engine import hooks
from vallum.engine.codes import Journal, Moves, kind_of, pack
from vallum.engine.match import Match
from vallum.games.pandemic_family.board_presenter import BoardPresenter
from vallum.games.pandemic_family.rules.state import (
    CardGameState,
    Phase,
    Task,
    Verb,
)
from vallum.games.pandemic_family.rules.turn import seat_to_discard
from vallum.games.pandemic_family.travel_presenter import TravelPresenter
from vallum.games.pandemic_family.types import (
    ButtonOffer,
    CardControls,
)
from vallum.i18n.catalogue import Catalogue
from vallum.jit.bits import members, size
from vallum.tables.presenting.presenter import option, refusal
from vallum.tables.types.presenter import Offer, Option

S = TypeVar("S", bound=CardGameState)


@dataclass(frozen=True)
class Button(Generic[S]):
    """An action that is not travel."""

    id: str
    verbs: Collection[int]
    nearest: Callable[[S], int | str]
    """The move that comes nearest to being legal, whose refusal says why not; or the key of that reason."""
    shown: Callable[[S], bool] = lambda state: True
    is_free: bool = False
    """It never costs a card, so its moves need not be tried for their price."""
    costs_action: bool = True
    is_out_of_turn: bool = False
    """It can be used whenever an Event can."""


class CardGamePresenter(BoardPresenter[S], TravelPresenter[S]):
    buttons: Sequence[Button[S]]

    @abstractmethod
    def events_held(self, state: S, open_seats: int) -> int: ...

    def controls(
        self,
        game: Match,
        moves: Sequence[int],
        open_seats: int,
        words: Catalogue,
        *,
        aside: bool = False,
        asks: Mapping[int, Sequence[int]] | None = None,
    ) -> CardControls:
        """`aside` is for a player who is not deciding, and so has only what can be played out of turn.

        `asks` has, for each hidden hand, the moves that would take a card from it if it held that card.
        """
        state: S = game.state  # type: ignore[assignment]
        by_verb: defaultdict[int, list[int]] = defaultdict(list)
        for move in moves:
            by_verb[kind_of(move)].append(move)

        def take(verbs: Collection[int]) -> list[int]:
            return [move for verb in verbs for move in by_verb.pop(verb, ())]

        acting = state.phase == Phase.ACTIONS and not state.task and seat_to_discard(state) < 0 and not aside
        buttons = [
            button
            for button in self.buttons
            if (by_verb.keys() & button.verbs if aside else button.shown(state) and (acting or button.is_out_of_turn))
        ]
        asking = [list(same) for takes in (asks or {}).values() for _, same in groupby(takes, kind_of)]
        journeys = list(self.journeys(state, take([*self.free_travel, *self.other_travel])))
        controls: CardControls = {
            "journeys": journeys,
            "out_of_reach": self.out_of_reach(game, state, journeys, words) if acting else {},
            "buttons": [self._button(game, state, each, take(each.verbs), asking, words) for each in buttons],
            "events": {
                self.rules.words.card[event]: self._event(game, event, take([event]), words)
                for event in members(self.events_held(state, open_seats))
            },
            "window": {"matters": self.window_matters(game, state)} if take([Verb.CONTINUE]) else None,
            "acting": acting,
            "mid_move": bool(state.task) and not aside,
            "ends": [],
            "asked": [],
        }
        if reminder := self.reminder(state, controls, words):
            controls["reminder"] = reminder
        for move in take(list(by_verb)):
            parts = option(self.rules, move)
            controls["ends" if parts["verb"] in ("end", "end 3", "done") else "asked"].append(parts)
        return controls

    def reminder(self, state: S, controls: CardControls, words: Catalogue) -> str | None:
        """Of something that is easily overlooked just now."""
        return None

    def window_matters(self, game: Match, state: S) -> bool:
        """Whether the page pauses here by default. Between two cards, the last must have done damage."""
        if state.phase != Phase.BETWEEN_CARDS:
            return True
        return any(each.kind in ("overflowed", "turned-away") for each in game.steps[-1].caused)

    def with_price(self, state: S, move: int) -> Option:
        """Found by making the move on a copy, as far as it goes without a choice or a chance."""
        after = state.copy()
        hooks.play(after, Journal(), Moves(), move)
        asked = after.task == Task.PAY
        cards = after.choices if asked else after.discard & ~state.discard
        parts, price = option(self.rules, move), after.owed if asked else size(cards)
        return parts | {"spends": self.rules.words.card.listed(cards), "price": price} if cards else parts

    def _ask_for_card(self, takes: Sequence[int]) -> Option:
        """Of a hand that could give one of several cards, no card is named: its holder picks."""
        first = option(self.rules, takes[0])
        if len(takes) == 1:
            return first | {"ask": True}
        return {"moves": [], "verb": first["verb"], "seat": first["seat"], "ask": True}

    def _button(
        self,
        game: Match,
        state: S,
        button: Button[S],
        moves: Sequence[int],
        asking: Sequence[list[int]],
        words: Catalogue,
    ) -> ButtonOffer:
        options = [option(self.rules, move) if button.is_free else self.with_price(state, move) for move in moves]
        options += [self._ask_for_card(takes) for takes in asking if kind_of(takes[0]) in button.verbs]
        why = None
        if not options:
            nearest = button.nearest(state) if state.actions or not button.costs_action else "refused.no-actions"
            why = refusal(game, nearest, words) if isinstance(nearest, int) else words.say(nearest)
        return {"id": button.id, "options": options, "why": why}

    def _event(self, game: Match, event: int, moves: Sequence[int], words: Catalogue) -> Offer:
        why = None if moves else refusal(game, pack(event), words) or words.say("unavailable.event")
        return {"options": [option(self.rules, move) for move in moves], "why": why}
