"""A game with its seats: who may move, and what may be taken back."""

import secrets
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from vallum.coach.companion.entries import enter_certain_cards
from vallum.coach.companion.instructions import Instruction, brought_up_to_date, instructions_since
from vallum.coach.partners import Decision, Partners
from vallum.coach.talk import Reply, Talk
from vallum.coach.tutorials import Tutorial, tutorial_behind
from vallum.engine.codes import NONE
from vallum.engine.match import Match
from vallum.engine.windows import with_windows
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import SEAT
from vallum.tables.errors import RefusedError
from vallum.tables.model import Seat, Settings, StoredTable
from vallum.tables.room import Room

WORDS = Catalogue("vallum.tables")

HOST = "host"
"""The holder who made the table."""
BOT = "bot:"
OPEN = ""


def _summary(game: Match, earlier: dict[str, Any]) -> dict[str, Any]:
    options, outcome = game.header.options, game.outcome
    return earlier | {
        "game": game.name,
        "turn": game.state.turn,
        "difficulty": options.difficulty or earlier.get("difficulty"),
        "roles": game.rules.roles(game.state) or [],
        "won": outcome and outcome.won,
        "reason": outcome and outcome.reason,
    }


@dataclass(frozen=True)
class Table:
    """Every change gives a new table, so that one which cannot be stored has changed nothing."""

    stored: StoredTable
    game: Match
    changed_from: int | None = None
    """The step at which the latest revision began, if this server made it."""

    @classmethod
    def around(
        cls, game: Match, names: Sequence[str], settings: Settings, bots: Mapping[int, str], **summary: object
    ) -> Self:
        game, _ = with_windows(game, every=settings.private_hands)
        seats = tuple(
            Seat(SEAT[seat], names[seat] if seat < len(names) else "", BOT + bots[seat] if seat in bots else HOST)
            for seat in range(game.rules.seat_count(game.state))
        )
        marks = tuple(
            index
            for index, step in enumerate(game.steps)
            if step.seat not in bots and (step.seat != NONE or settings.companion)
        )
        status: Literal["playing", "finished"] = "finished" if game.outcome else "playing"
        details = _summary(game, {"taken_back": False, "imported": False, "bots": len(bots)} | summary)
        details |= {"options": own} if (own := game.spec.chosen(game.header.options)) else {}
        details |= {"companion": True} if settings.companion else {}
        return cls(
            StoredTable(
                secrets.token_urlsafe(16), status, 1, time.time(), settings, details, marks, game.record(), seats
            ),
            game,
        )

    @classmethod
    def loaded(cls, stored: StoredTable, game: Match) -> Self:
        """A private game that was stored with only some of its windows has them all from now on."""
        if stored.status != "playing" or not stored.settings.private_hands or game.header.every_window:
            return cls(stored, game)
        game, numbers = with_windows(game, every=True)
        return cls(replace(stored, record=game.record(), marks=tuple(numbers[mark] for mark in stored.marks)), game)

    @property
    def is_private(self) -> bool:
        """Whether some hands are hidden. All are shown once the game is over."""
        return self.stored.settings.private_hands and self.playing

    @property
    def playing(self) -> bool:
        return self.stored.status == "playing"

    @property
    def room(self) -> Room:
        assert self.stored.room is not None
        return self.stored.room

    @cached_property
    def deciding(self) -> str | None:
        """The seat that the game is waiting for. Others may still play Events."""
        game = self.game
        return SEAT[game.rules.actor_of(game.state, game.legal_codes[0])] if game.legal_codes else None

    @cached_property
    def partners(self) -> Partners:
        holders = enumerate(seat.holder for seat in self.stored.seats)
        return Partners({seat: holder.removeprefix(BOT) for seat, holder in holders if holder.startswith(BOT)})

    @property
    def tutorial(self) -> Tutorial | None:
        return tutorial_behind(self.game) if self.stored.summary.get("practice") == "lesson" else None

    @cached_property
    def bot_due(self) -> int | None:
        talk = self.stored.talk
        if self.is_private and self.game.at_window:  # the bots have their go, whatever they hold
            return None if talk.passed or talk.asking else min(self.partners.bots, default=None)
        return self.partners.due(self.game, talk) if self.playing else None

    @property
    def bot_should_wait(self) -> bool:
        """Whether the bot that is due should first leave people a moment for an Event."""
        return self.bot_due is not None and self.partners.people_may_interrupt(self.game, private_hands=self.is_private)

    @property
    def instructions(self) -> tuple[Instruction, ...]:
        """A real table that has stored none has those of its last entry."""
        stored = self.stored
        if stored.instructions is None and stored.settings.companion:
            return instructions_since(self.game, stored.marks[-1] if stored.marks else 0)
        return stored.instructions or ()

    def seats_run_by(self, holder: str | None) -> list[str]:
        """Its own and the bots', for whom a person may always move: to play their Events, or to follow a hint."""
        return [seat.seat for seat in self.stored.seats if seat.holder == holder or seat.holder.startswith(BOT)]

    def seats_of(self, holder: str | None) -> list[str]:
        return [seat.seat for seat in self.stored.seats if seat.holder == holder]

    def seats_held_by(self, holder: str | None) -> int:
        """As a bit mask."""
        return sum(1 << place for place, seat in enumerate(self.stored.seats) if seat.holder == holder)

    def reveals_since(self, step: int) -> bool:
        """What is entered from a real table was seen there first, so taking it back gains nothing."""
        return not self.stored.settings.companion and any(made.seat == NONE for made in self.game.steps[step:])

    def undo_kind(self) -> Literal["free", "take-back"] | None:
        """A take-back undoes a card or die that has been seen, or the end of the game."""
        has_shown_private_hands = self.stored.settings.private_hands and not self.playing
        if not self.stored.marks or self.stored.status == "abandoned" or has_shown_private_hands:
            return None
        if self.stored.settings.companion or (self.playing and not self.reveals_since(self.stored.marks[-1])):
            return "free"
        return "take-back" if self.stored.settings.take_backs else None

    def _record_of(self, game: Match) -> str:
        """Most changes only add lines to a record that this server wrote. A correction may change its header too."""
        earlier, added = self.game.steps, game.steps[len(self.game.steps) :]
        goes_on = bool(earlier and added) and game.steps[len(earlier) - 1] is earlier[-1]
        if self.changed_from is None or not goes_on or any(step.correction for step in added):
            return game.record()
        return self.stored.record + "".join(f"{game.notation_of(step)}\n" for step in added)

    def moved(
        self, game: Match, marks: Sequence[int], changed_from: int | None, inferred: Sequence[str] = (), **summary: int
    ) -> "Table":
        room, talk = self.stored.room, self.partners.after_person(game, self.stored.talk)
        instructions = None
        if self.stored.settings.companion:
            instructions = brought_up_to_date(self.instructions, self.game, game, changed_from or 0, inferred)
        stored = replace(
            self.stored,
            instructions=instructions,
            status="finished" if game.outcome else "playing",
            revision=self.stored.revision + 1,
            updated=time.time(),
            summary=_summary(game, self.stored.summary | summary),
            marks=tuple(marks),
            record=self._record_of(game),
            talk=replace(talk, lent=False) if room else talk,  # online, nobody moves for a bot
            edition=self.stored.edition + 1,
            room=room and room.moved_on(),
        )
        return Table(stored, game, changed_from)

    def _played(self, game: Match, marks: Sequence[int], first: int) -> "Table":
        """At a real table, the cards that are certain follow by themselves."""
        inferred = enter_certain_cards(game) if self.stored.settings.companion else []
        return self.moved(game, marks, first, inferred)

    def ticked(self, places: Collection[int]) -> "Table":
        """With just these instructions ticked off. They are dropped when the game next moves."""
        instructions = tuple(replace(each, ticked=place in places) for place, each in enumerate(self.instructions))
        table = self.amended(instructions=instructions, revision=self.stored.revision + 1)
        return replace(table, changed_from=len(self.game.steps))

    def amended(self, **changes: Any) -> "Table":
        """With a change that is no move, and so makes nobody's move stale."""
        return replace(self, stored=replace(self.stored, edition=self.stored.edition + 1, **changes))

    def with_room(self, **changes: Any) -> "Table":
        return self.amended(room=replace(self.room, **changes))

    def saying(self, talk: Talk) -> "Table":
        return replace(self, stored=replace(self.stored, talk=talk))

    def _only_saying(self, talk: Talk) -> "Table":
        self.require_playing()
        return self.moved(self.game, self.stored.marks, len(self.game.steps)).saying(talk)

    def require_playing(self) -> Self:
        if not self.playing:
            raise RefusedError(WORDS.say("table.over"))
        return self

    def require_decision(self) -> Self:
        if not self.require_playing().game.legal_codes:
            raise RefusedError(WORDS.say("table.no-decision"))
        return self

    def require_dealt(self) -> Self:
        if self.room.lobby:
            raise RefusedError(WORDS.say("online.not-started"))
        return self

    def require_over(self) -> Self:
        if self.playing:
            raise RefusedError(WORDS.say("table.not-over"))
        return self

    def play(
        self,
        holder: str | None,
        moves: Sequence[str],
        *,
        rewind: int = 0,
        passing: bool = False,
        vet: Callable[[Match, str], str] = lambda game, move: move,
    ) -> "Table":
        """Make several moves, or none if one is refused. `rewind` first takes back some that revealed nothing.

        One undo takes back all of them, and with a follow-up or a window passed in `passing`, the move before too.
        `vet` sees each move before the rules do.
        """
        self.require_playing()
        game = self.game.copy()
        for _ in range(rewind):
            game.undo()
        first = len(game.steps)
        if self.reveals_since(first):
            raise RefusedError(WORDS.say("table.revealed"))
        marks = [mark for mark in self.stored.marks if mark < first]
        is_mid_move = game.rules.is_mid_move(game.state) and game.awaiting == "decision"
        follows_up = marks and is_mid_move and not self.reveals_since(marks[-1])
        if moves and not follows_up and not passing:
            marks.append(first)
        for number, move in enumerate(moves):
            made = len(game.steps)
            if number and game.steps[-1].seat == NONE and not game.manual:
                raise RefusedError(WORDS.say("table.past-reveal"))
            game.play(tutorial.vet(game, move) if (tutorial := self.tutorial) else vet(game, move))
            if (seat := game.steps[made].seat) != NONE and SEAT[seat] not in self.seats_run_by(holder):
                raise RefusedError(WORDS.say("table.not-your-seat"))
        return self._played(game, marks, first)

    def after_bot(self, decision: Decision) -> "Table":
        """An undo never stops at a bot's move, as the bot would only make it again."""
        game = self.game.copy()
        for move in decision.moves:
            game.play(move)
        return self._played(game, self.stored.marks, len(self.game.steps)).saying(decision.talk)

    def answer(self, holder: str, reply: Reply) -> "Table":
        talk = self.stored.talk
        if not talk.asking or talk.asking.seat not in self.seats_of(holder):
            raise RefusedError(WORDS.say("table.not-asked"))
        return self._only_saying(talk.answered(talk.asking, reply))

    def ask_again(self) -> "Table":
        return self._only_saying(replace(self.stored.talk, always=()))

    def undo(self) -> "Table":
        kind = self.undo_kind()
        if kind is None:
            if self.stored.settings.private_hands and not self.playing:
                raise RefusedError(WORDS.say("table.hands-shown"))
            raise RefusedError(WORDS.say("table.revealed" if self.stored.marks else "nothing-to-undo"))
        *marks, mark = self.stored.marks
        marked: dict[str, int] = {"taken_back": True} if kind == "take-back" else {}
        if "daily" in self.stored.summary and not self.game.rules.is_mid_move(self.game.state):  # else it only cancels
            marked["undos"] = self.stored.summary.get("undos", 0) + 1
        return self.moved(self.game_at(mark), marks, mark, (), **marked)

    def abandon(self) -> "Table":
        self.require_playing()
        table = self.moved(self.game, self.stored.marks, len(self.game.steps))
        summary = self.stored.summary if self.stored.summary.get("lobby") else table.stored.summary
        return replace(table, stored=replace(table.stored, status="abandoned", summary=summary))

    def game_at(self, step: int) -> Match:
        """The game as it stood before the decision that is this step of its record."""
        game, first = self.game.copy(), next((n for n, made in enumerate(self.game.steps) if made.seat != NONE), None)
        least = 0 if game.manual else len(game.steps) if first is None else first
        while len(game.steps) > max(step, least):
            game.undo()
        return game
