"""A game in progress."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, NamedTuple, Self

from vallum.core import engine
from vallum.core.bits import has, mask_of
from vallum.core.chance import check_seed, seed_key
from vallum.core.codes import NONE, Journal, Moves
from vallum.core.comments import with_comments_at
from vallum.core.errors import IllegalMoveError, MalformedMoveError, RecordError, VallumError, quoted
from vallum.core.files import FilePath, write_file
from vallum.core.happenings import Happening
from vallum.core.odds import Odds
from vallum.core.options import read_name
from vallum.core.record import Header, is_correction, write_record
from vallum.core.ruleset import Position, Ruleset
from vallum.core.structs import leading
from vallum.core.text import Message
from vallum.core.words import SEAT


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A legal move. `str(move)` is its notation, and `seat` says whose it is."""

    _notation: str
    seat: str

    def __str__(self) -> str:
        return self._notation

    def __repr__(self) -> str:
        return f"Move({self._notation!r}, seat={self.seat!r})"


@dataclass(frozen=True, slots=True)
class Outcome:
    won: bool
    reason: str


@dataclass(frozen=True, slots=True)
class Step:
    """One line of the record, and what it caused. The `seat` of a chance step or a correction is `None`."""

    notation: str
    seat: str | None
    happenings: tuple[Happening, ...]

    @property
    def is_correction(self) -> bool:
        return is_correction(self.notation)


@dataclass(frozen=True)
class View:
    """The game as one seat may see it."""

    position: Position
    moves: tuple[Move, ...]
    log: tuple[Happening, ...]
    prompt: Message


CORRECTOR = -2
"""The seat of a correction: it is people's doing, as a move is, but no player's."""


class _Correction(NamedTuple):
    notation: str
    after: bytes


class _Made(NamedTuple):
    """A step as the game keeps it."""

    code: int
    seat: int  # NONE for chance
    caused: tuple[Happening, ...]
    before: bytes  # the state, if `undo` may stop here
    correction: _Correction | None = None  # whose code is 0


@cache
class _KnownMoves(dict[int, Move]):
    """One seat's moves by their codes, each made once."""

    def __init__(self, rules: Ruleset[Any], seat: int) -> None:
        self._rules, self._seat = rules, SEAT[seat]

    def __missing__(self, code: int) -> Move:
        return self.setdefault(code, Move(self._rules.notation.write(code), self._seat))


class Game:
    """A game in progress. Make one with `new_game`, `from_position` or `load`."""

    def __init__(self, rules: Ruleset[Any], state: engine.GameState, header: Header, seed: int) -> None:
        self._rules = rules
        self._state = state
        self._header = header
        self._seed = seed
        self._manual = True
        self._steps: list[_Made] = []
        self._make_buffers()

    @property
    def name(self) -> str:
        return self._rules.name

    @property
    def seed(self) -> int:
        """It tells every card and die to come, so keep it from the players."""
        return self._seed

    @property
    def awaiting(self) -> Literal["decision", "chance"] | None:
        if self._state.outcome:
            return None
        return "decision" if self._moves.count else "chance"

    @property
    def outcome(self) -> Outcome | None:
        reason = self._state.outcome
        return Outcome(reason in self._rules.winning_reasons, self._rules.reasons[reason]) if reason else None

    @property
    def prompt(self) -> Message:
        """Whose decision it is and what is asked, or how the game ended."""
        outcome = self.outcome
        return self._ending(outcome) if outcome else self._rules.prompt(self._state)

    @property
    def history(self) -> tuple[Step, ...]:
        return tuple(Step(self._notation(step), SEAT.names.get(step.seat), step.caused) for step in self._steps)

    def legal_moves(self) -> list[Move]:
        """The whole team's moves; empty unless a decision is awaited."""
        moves, verb = [], 0
        for code in self._legal_codes:
            if code & 255 != verb:  # moves of one verb are all one seat's
                verb, known = code & 255, _KnownMoves(self._rules, self._rules.seat_of(self._state, code))
            moves.append(known[code])
        return moves

    def chances(self) -> dict[str, float]:
        """The outcomes of the chance step awaited, with their probabilities; else empty."""
        return {self._rules.notation.write(code): chance for code, chance in self._chance_codes().items()}

    def play(self, move: Move | str) -> tuple[Happening, ...]:
        """Make a move or chance step, and return all that it caused. An illegal one raises and changes nothing."""
        return self._step(self._legal_code(move)) + self._answer_chance()

    def undo(self) -> None:
        """Take back the last `play` or correction, with all that the engine and the seed did in answer to it."""
        for index in reversed(range(len(self._steps))):
            if self._manual or self._steps[index].seat != NONE:
                self._state.restore(self._steps[index].before)
                del self._steps[index:]
                self._list_moves()
                return
        raise VallumError(self._rules.catalogue.message("nothing-to-undo"))

    def copy(self, *, seed: int | None = None) -> Self:
        """An independent game. With a new seed, all that is unseen is dealt afresh."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._seed = self._seed if seed is None else check_seed(seed)
        twin._state = self._state.copy()
        twin._steps = list(self._steps)
        twin._make_buffers()
        return twin

    def position(self) -> Position:
        """Everything that the table knows, as plain JSON."""
        return self._rules.write_position(self._state)

    def view(self, seat: str | None, *, shown: Iterable[str] = ()) -> View:
        """What one seat may see, or a watcher for `None`: no hand but its own and those of the `shown` seats."""
        rules, state = self._rules, self._state
        seats = SEAT.subset("seat", (1 << rules.seat_count(state)) - 1)
        own = 0 if seat is None else 1 << read_name("seat", seats, seat)
        open_seats = own | mask_of(read_name("shown", seats, other) for other in shown)
        moves = map(self._move, self._visible_codes(own, open_seats))
        log = [rules.visible_happening(state, each, open_seats) for step in self._steps for each in step.caused]
        return View(rules.visible_position(state, open_seats), tuple(moves), tuple(log), self.prompt)

    def odds(self) -> Odds:
        """The exact odds of what is left of this turn."""
        return Odds() if self._state.outcome else self._rules.odds(self._state)

    def record(self, *, with_seed: bool = True) -> str:
        """The text that `save` writes. Without the seed it replays just the same, but tells nothing to come."""
        header = replace(self._header, seed=self._seed if with_seed else None)
        return write_record(header, map(self._notation, self._steps))

    def save(self, path: FilePath) -> None:
        """Write the record, keeping the comments of this game's file. If that fails, the file is left as it was."""
        write_file(path, with_comments_at(path, self.record(), self._rules.notation.respell), RecordError)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        outcome = self.outcome
        status = f"ended by {outcome.reason}" if outcome else f"awaiting {self.awaiting}"
        return f"<Game {self.name}, turn {self._state.turn}, {status}>"

    def _repr_svg_(self) -> str:
        return self._rules.picture(self._state, self.position())

    def _make_buffers(self) -> None:
        self._journal = Journal()
        self._journal.on = True
        self._moves = Moves()
        self._list_moves()

    def _list_moves(self) -> None:
        engine.list_moves(self._state, self._moves)
        self._legal_codes = leading(self._moves.codes, self._moves.count)

    def _move(self, code: int) -> Move:
        return _KnownMoves(self._rules, self._rules.seat_of(self._state, code))[code]

    def _notation(self, step: _Made) -> str:
        return step.correction.notation if step.correction else self._rules.notation.write(step.code)

    def _state_before(self, step: int) -> Any:
        """Of any step but a seeded chance step, which keeps none."""
        state = self._state.copy()
        state.restore(self._steps[step].before)
        return state

    def _actor(self, step: int) -> str:
        """Who is said to have made the move that is this step."""
        return SEAT[self._rules.actor_of(self._state_before(step), self._steps[step].code)]

    def _visible_codes(self, movers: int, open_seats: int) -> list[int]:
        """The legal moves of a set of seats that give away no card outside the open hands."""
        rules, state = self._rules, self._state
        theirs = (code for code in self._legal_codes if has(movers, rules.seat_of(state, code)))
        return [code for code in theirs if rules.is_visible(state, code, open_seats)]

    def _chance_codes(self) -> dict[int, float]:
        return self._rules.chances(self._state) if self.awaiting == "chance" else {}

    def _legal_code(self, move: Move | str) -> int:
        rules = self._rules
        if not isinstance(move, (Move, str)):
            raise MalformedMoveError(rules.catalogue.message("malformed.type", value=quoted(move)))
        if self._state.outcome:
            raise IllegalMoveError(rules.catalogue.message("refused.game-over"))
        on_offer = self._legal_codes or self._chance_codes()
        code = rules.notation.read(str(move), on_offer)
        if code not in on_offer:
            rules.check(self._state, code)
            raise IllegalMoveError(rules.catalogue.message("refused.not-now", prompt=self.prompt))
        return code

    def _step(self, code: int) -> tuple[Happening, ...]:
        rules, state, moves = self._rules, self._state, self._moves
        seat = rules.seat_of(state, code) if moves.count else NONE
        before = state.snapshot() if moves.count or self._manual else b""
        caused = self._with_ending(self._make(code))
        self._steps.append(_Made(code, seat, caused, before))
        return caused

    def _correct(self, notation: str, state: engine.GameState, told: tuple[Happening, ...]) -> tuple[Happening, ...]:
        """Go on from a state that `games.correcting` has checked, with all that follows from it unasked."""
        before = self._state.snapshot()
        self._state.restore(state.snapshot())
        self._list_moves()
        if len(self._legal_codes) == 1 and engine.is_automatic(self._state, only := self._legal_codes[0]):
            is_asked = self._header.every_window and only == self._rules.closes_window
            told += () if is_asked else self._make(only)
        caused = self._with_ending(told)
        self._steps.append(_Made(0, CORRECTOR, caused, before, _Correction(notation, self._state.snapshot())))
        return caused + self._answer_chance()

    def _make(self, code: int) -> tuple[Happening, ...]:
        rules, state, moves = self._rules, self._state, self._moves
        if self._header.every_window:
            engine.play_up_to(state, self._journal, moves, code, rules.closes_window)
        else:
            engine.play(state, self._journal, moves, code)
        self._legal_codes = leading(moves.codes, moves.count) if moves.count else []
        return rules.happenings(state, self._journal)

    def _with_ending(self, caused: tuple[Happening, ...]) -> tuple[Happening, ...]:
        return (*caused, self._ending(outcome)) if self._state.outcome and (outcome := self.outcome) else caused

    def _ending(self, outcome: Outcome) -> Happening:
        return self._rules.chronicle.happening("won" if outcome.won else "lost", {"reason": outcome.reason})

    def _answer_chance(self) -> tuple[Happening, ...]:
        caused: tuple[Happening, ...] = ()
        while not (self._manual or self._legal_codes or self._state.outcome):
            caused += self._step(engine.seeded_chance(self._state, seed_key(self._seed)))
        return caused

    def _hand_over(self, *, manual: bool) -> Self:
        """A game is built, and its record replayed, by hand; only then may the seed begin to answer."""
        self._manual = manual
        self._answer_chance()
        return self
