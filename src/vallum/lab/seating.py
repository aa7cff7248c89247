"""One game of a run, move by move: which bot is asked, what it is shown, and which moves it is offered."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from cachetools import LRUCache, cached

from vallum.bots.random import random_index
from vallum.engine.match import Match
from vallum.games.pandemic_family.rules.knowledge import guessed_game, knowledge_of
from vallum.jit.bits import bit, has, mask_of
from vallum.lab.blanks import Blanks
from vallum.lab.players import Lineup, Player

if TYPE_CHECKING:
    from vallum.bots.levels import Level
    from vallum.bots.planner import Constraints, Planner

_REMEMBERED = 4096  # decisions, which is enough for one share of each side of a comparison


def _search(planner: "Planner", state: Any, level: "Level", seed: int, constraints: "Constraints") -> int:
    return planner.think(state, level, seed, constraints).move


# The sides of a comparison often play alike for long, as until a blank card is drawn.
_search_once = cached(
    LRUCache[Any, int](_REMEMBERED), lambda planner, state, *rest: (planner, state.snapshot(), *rest), threading.Lock()
)(_search)


class _Holder:
    """A bot, and the set of seats whose moves it makes."""

    def __init__(self, game: Match, player: Player, seats: int, seed: int, *, remembers: bool) -> None:
        self.seats, self._player, self._seed = seats, player, seed
        self._others = bit(game.rules.seat_count(game.state)) - 1 & ~seats
        self._own = player.own_bot() if player.is_own else None
        self._searcher = player.searcher() if player.searches else None
        self._level = player.level(game.name) if player.searches and game.spec.has_search else None
        self._search = _search_once if remembers else _search

    def _offered(self, game: Match) -> list[int]:
        if not self._others:
            return game.legal_codes
        rules, state = game.rules, game.state
        return [c for c in game.legal_codes if c == rules.closes_window or has(self.seats, rules.seat_of(state, c))]

    def _pick(self, game: Match, offered: Sequence[int], hidden: tuple[int, ...] = ()) -> int:
        if self._own:
            return self._own.pick(game, offered)
        if not self._searcher:
            return offered[random_index(game.state, len(offered), self._seed)]
        if not self._level or len(offered) == 1:
            return self._searcher.pick(game.name, game.state, offered, self._seed)
        from vallum.bots.planner import Constraints

        constraints = Constraints(silent=self._others, hidden=hidden)
        return self._search(self._searcher.planner(game.name), game.state, self._level, self._seed, constraints)

    def decide(self, game: Match, *, private_hands: bool) -> int:
        """At a window, to close it is to pass."""
        offered = self._offered(game)
        if offered == [game.rules.closes_window]:
            return offered[0]
        if not private_hands:
            return self._pick(game, offered)
        knowledge = knowledge_of(game, self.seats)
        shown = guessed_game(knowledge) if self._own else knowledge.game
        return self._pick(shown, self._offered(knowledge.game), knowledge.hidden)


class Seating:
    """Seats that have the same bot are one player, unless hands are private."""

    def __init__(
        self, game: Match, lineup: Lineup, seed: int, blank: Sequence[str], *, private_hands: bool, remembers: bool
    ) -> None:
        self._game, self._private_hands = game, private_hands
        self.blanks = Blanks(game, blank) if blank else None
        players = [lineup.of_seat(seat) for seat in range(game.rules.seat_count(game.state))]
        groups = [
            bit(seat) if private_hands else mask_of(other for other, each in enumerate(players) if each == player)
            for seat, player in enumerate(players)
        ]
        holders = {
            seats: _Holder(game, player, seats, seed, remembers=remembers)
            for seats, player in dict(zip(groups, players, strict=True)).items()
        }
        self._holders = [holders[seats] for seats in groups]

    def _decide(self, game: Match) -> int:
        """The seat that is waited for. At a window the others follow in turn, until one has an Event to play."""
        first, code = cast(int, game.deciding), game.rules.closes_window
        for holder in dict.fromkeys(self._holders[first:] + self._holders[:first]):
            if (code := holder.decide(game, private_hands=self._private_hands)) != game.rules.closes_window:
                break
        return code

    def play_out(self) -> int:
        """Finish the game, and count the decisions."""
        game, decisions = self._game, 0
        while game.legal_codes:
            code = self.blanks and self.blanks.discard()
            if not code:
                shown = self.blanks.shown() if self.blanks else game
                decisions += shown.legal_codes != [game.rules.closes_window]
                code = self._decide(shown)
            if code not in game.legal_codes:  # the rules take any move on trust
                raise AssertionError(f"{game.rules.notation.write(code)} is not legal after:\n{game.record()}")
            game.play_code(code)
            game.answer_chance()
        return decisions
