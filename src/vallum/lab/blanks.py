"""Blank cards: Events that keep their place in the deck, and that the team never plays.

A blank card is the first to be discarded, so to hold one is the same as to hold nothing. The bots are therefore shown
the game without it from the moment it is drawn, and neither count on it nor keep it. The rules know nothing of this,
and the record is that of an ordinary game.
"""

from collections.abc import Sequence
from typing import Any, cast

from vallum.engine.codes import NONE, pack
from vallum.engine.match import Match
from vallum.games.pandemic_family.rules.pieces import held_cards
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import CardGameState, Phase, Verb
from vallum.jit.bits import mask_of, size


def events_in_game(game: Match) -> int:
    """Those that somebody holds, has discarded or may yet draw."""
    rules, state = cast(CardGameRuleset[Any], game.rules), cast(CardGameState, game.state)
    cards: int = state.unseen | state.unseen_events | state.discard | held_cards(state) | getattr(state, "stored", 0)
    return rules.words.events & (cards | (1 << state.top if state.top != NONE else 0))


class Blanks:
    def __init__(self, game: Match, names: Sequence[str]) -> None:
        self._game, self._state = game, cast(CardGameState, game.state)
        self._rules = cast(CardGameRuleset[Any], game.rules)
        events = [self._rules.words.event.read(name) for name in names]
        self._cards, self._discards = mask_of(events), [pack(Verb.DISCARD, event) for event in events]
        self._left_out = self._cards & ~events_in_game(game)

    @property
    def drawn(self) -> int:
        """How many have left the decks. With none, the game was played just as it is without blanks."""
        return size(self._cards & ~self._state.unseen & ~self._state.unseen_events & ~self._left_out)

    def discard(self) -> int | None:
        """The move that discards one, if its holder is over the hand limit."""
        return next((code for code in self._discards if code in self._game.legal_codes), None)

    def shown(self) -> Match:
        """The game as the bots see it. Its moves are all legal in the real one."""
        if not self.drawn or self._state.phase == Phase.START:  # who may start is settled by the real hands
            return self._game
        game = self._game.copy()
        self._rules.set_aside(game.state, self._cards)
        game.list_moves()
        return game
