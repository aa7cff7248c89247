"""Whose hand the terminal shows, and the moves that give no other hand away."""

import sys
from collections.abc import Collection
from typing import Any, cast

from vallum.cli.words import WORDS
from vallum.coach.partners import is_played_freely
from vallum.coach.plans import card_game_state
from vallum.core.errors import VallumError
from vallum.engine.codes import kind_of, unpack
from vallum.engine.match import Match, View
from vallum.games.pandemic_family.rules.knowledge import knowledge_of
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import bit, has

_CLEAR = "\033[H\033[2J\033[3J"  # the screen, and what has scrolled off it


def has_several_hands(game: Match) -> bool:
    return game.spec.has_cards and not card_game_state(game).solitaire


class Hands:
    """With private hands, a lone person sees theirs. Each of several people has to ask."""

    def __init__(self, game: Match, bots: Collection[int], *, private: bool) -> None:
        self.game, self.private = game, private
        self.seats = range(game.rules.seat_count(game.state))
        self.people = [seat for seat in self.seats if seat not in bots]
        self._asked: int | None = None
        self._asked_in = 0  # which turn

    @property
    def seen(self) -> int | None:
        """The set of seats whose hands are on the screen, if not all."""
        if not self.private or self.game.outcome:
            return None
        own = bit(self.people[0]) if len(self.people) == 1 else 0
        return own if self._asked is None else own | bit(self._asked)

    @property
    def deciding(self) -> int:
        return self.game.rules.seat_of(self.game.state, self.game.legal_codes[0])

    def show(self, seat: int | None) -> None:
        if self.private and self._asked not in (None, seat) and len(self.people) > 1 and sys.stdout.isatty():
            print(end=_CLEAR)
        self._asked, self._asked_in = seat, self.game.state.turn

    def after_move(self) -> None:
        """A hand stays on the screen for as long as its seat goes on deciding in that turn."""
        game = self.game
        if not game.legal_codes or (self.deciding, game.state.turn) != (self._asked, self._asked_in):
            self.show(None)

    def view(self) -> View:
        seen = self.seen
        return self.game.view(None, shown=[SEAT[seat] for seat in self.seats if seen is None or has(seen, seat)])

    def visible_codes(self) -> Collection[int]:
        """The legal moves that need no hidden card."""
        game, seen = self.game, self.seen
        if seen is None:
            return set(game.legal_codes)
        if card_game_state(game).task and not has(seen, self.deciding):
            return ()
        return set(game.legal_codes) & set(knowledge_of(game, seen).game.legal_codes)

    def check(self, move: str) -> None:
        """Refuse a move that is not visible, in words that are the same whether or not it is legal."""
        game, seen = self.game, self.seen
        if seen is None:
            return
        visible = list(self.visible_codes())
        code = game.rules.notation.read(move, visible)
        if code in visible:
            return
        if is_played_freely(game, code) and kind_of(code) not in map(kind_of, visible):
            raise VallumError(WORDS.say("session.hidden-event"))
        is_taking = kind_of(code) in cast(CardGameRuleset[Any], game.rules).taking_verbs
        for seat in (self.deciding, unpack(code)[2]) if is_taking else (self.deciding,):
            if seat in self.seats and not has(seen, seat):
                raise VallumError(WORDS.say("session.hidden-hand", seat=SEAT[seat]))
        knowledge_of(game, seen).game.code_of(move)  # its refusal cannot depend on a hidden card

    def note(self) -> str:
        """How the person who is to decide sees their hand, if they do not."""
        seen = self.seen
        if seen is None or has(seen, self.deciding) or self.deciding not in self.people:
            return ""
        return WORDS.say("session.covered", seat=SEAT[self.deciding])
