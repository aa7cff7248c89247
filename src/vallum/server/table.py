"""A game with its seats: who may move, what may be taken back, and whose hands are face up."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from vallum.core.codes import NONE
from vallum.core.errors import VallumError
from vallum.core.game import Game
from vallum.core.text import Catalogue
from vallum.core.words import SEAT
from vallum.server.store import Seat, Settings, StoredTable

WORDS = Catalogue("vallum.server")

HOST = "host"
"""The holder who runs the server."""


class RefusedError(VallumError):
    """A request that the table cannot grant now."""


def _summary(game: Game, earlier: dict[str, Any]) -> dict[str, Any]:
    options, outcome = game._header.options, game.outcome
    return earlier | {
        "game": game.name,
        "turn": game._state.turn,
        "difficulty": options.difficulty,
        "roles": game._rules.roles(game._state) or [],
        "won": outcome and outcome.won,
        "reason": outcome and outcome.reason,
    }


@dataclass(frozen=True)
class Table:
    """Every change gives a new table, so that one which cannot be stored has changed nothing."""

    stored: StoredTable
    game: Game
    changed_from: int | None = None
    """The step at which the latest revision began, if this server made it."""

    @classmethod
    def around(cls, game: Game, names: Sequence[str], settings: Settings, **summary: bool) -> Self:
        count = game._rules.seat_count(game._state)
        seats = tuple(Seat(SEAT[seat], names[seat] if seat < len(names) else "", HOST) for seat in range(count))
        marks = tuple(index for index, step in enumerate(game.history) if step.seat)
        status: Literal["playing", "finished"] = "finished" if game.outcome else "playing"
        details = _summary(game, {"taken_back": False, "imported": False} | summary)
        return cls(
            StoredTable(
                secrets.token_urlsafe(16), status, 1, time.time(), settings, details, marks, game.record(), seats
            ),
            game,
        )

    @property
    def playing(self) -> bool:
        return self.stored.status == "playing"

    @property
    def deciding(self) -> str | None:
        """The seat that the game is waiting for. Others may still play Events."""
        game = self.game
        return SEAT[game._rules.seat_of(game._state, game._legal_codes[0])] if game._legal_codes else None

    def seats_of(self, holder: str) -> list[str]:
        return [seat.seat for seat in self.stored.seats if seat.holder == holder]

    def open_seats(self, holder: str, look: str | None = None) -> list[str]:
        """The hands on a holder's screen. With private hands: of its own, the deciding one and one asked for."""
        if not (self.stored.settings.private_hands and self.playing):
            return [seat.seat for seat in self.stored.seats]
        return [seat for seat in self.seats_of(holder) if seat in (self.deciding, look)]

    def reveals_since(self, step: int) -> bool:
        return any(made.seat == NONE for made in self.game._steps[step:])

    def undo_kind(self) -> Literal["free", "take-back"] | None:
        """A take-back undoes a card or die that has been seen, or the end of the game."""
        if not self.stored.marks or self.stored.status == "abandoned":
            return None
        if self.playing and not self.reveals_since(self.stored.marks[-1]):
            return "free"
        return "take-back" if self.stored.settings.take_backs else None

    def _next(self, game: Game, marks: Sequence[int], changed_from: int, **summary: bool) -> "Table":
        stored = replace(
            self.stored,
            status="finished" if game.outcome else "playing",
            revision=self.stored.revision + 1,
            updated=time.time(),
            summary=_summary(game, self.stored.summary | summary),
            marks=tuple(marks),
            record=game.record(),
        )
        return Table(stored, game, changed_from)

    def _require_playing(self) -> None:
        if not self.playing:
            raise RefusedError(WORDS.say("table.over"))

    def play(self, holder: str, moves: Sequence[str], *, rewind: int = 0, passing: bool = False) -> "Table":
        """Make several moves, or none if one is refused. `rewind` first takes back some that revealed nothing.

        One undo takes back all of them, and with a follow-up or a window passed in `passing`, the move before too.
        """
        self._require_playing()
        game = self.game.copy()
        for _ in range(rewind):
            game.undo()
        first = len(game._steps)
        if self.reveals_since(first):
            raise RefusedError(WORDS.say("table.revealed"))
        marks = [mark for mark in self.stored.marks if mark < first]
        follows_up = marks and game._rules.is_mid_move(game._state) and not self.reveals_since(marks[-1])
        if moves and not follows_up and not passing:
            marks.append(first)
        for number, move in enumerate(moves):
            made = len(game._steps)
            if number and game._steps[-1].seat == NONE:
                raise RefusedError(WORDS.say("table.past-reveal"))
            game.play(move)
            if SEAT[game._steps[made].seat] not in self.seats_of(holder):
                raise RefusedError(WORDS.say("table.not-your-seat"))
        return self._next(game, marks, first)

    def undo(self) -> "Table":
        kind = self.undo_kind()
        if kind is None:
            raise RefusedError(WORDS.say("table.revealed" if self.stored.marks else "nothing-to-undo"))
        *marks, mark = self.stored.marks
        marked = {"taken_back": True} if kind == "take-back" else {}
        return self._next(self.game_at(mark), marks, mark, **marked)

    def abandon(self) -> "Table":
        self._require_playing()
        table = self._next(self.game, self.stored.marks, len(self.game._steps))
        return replace(table, stored=replace(table.stored, status="abandoned"))

    def game_at(self, step: int) -> Game:
        """The game as it stood before the decision that is this step of its record."""
        game = self.game.copy()
        while len(game._steps) > step:
            game.undo()
        return game

    def replay_stops(self) -> list[int]:
        """Before each decision but the closing of a window, and at the end."""
        history = self.game.history
        return [*(n for n, step in enumerate(history) if step.seat and step.notation != "continue"), len(history)]
