"""A game in progress, with all that the rest of Vallum needs to work on it. Users get it wrapped in a `Game`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby
from typing import Any, Literal, NamedTuple, Self

from vallum.core.errors import IllegalMoveError, MalformedMoveError, PositionError, RecordError, VallumError
from vallum.core.files import FilePath, write_file
from vallum.engine import hooks
from vallum.engine.chance import check_seed, seed_key
from vallum.engine.codes import NONE, Journal, Moves
from vallum.engine.comments import with_comments_at
from vallum.engine.happenings import Happening
from vallum.engine.notation import MoveArguments
from vallum.engine.odds import Odds
from vallum.engine.options import read_name
from vallum.engine.record import CORRECT, Header, is_correction, write_record
from vallum.engine.ruleset import Position, Ruleset
from vallum.engine.spec import GameSpec
from vallum.i18n.catalogue import Message
from vallum.i18n.quoting import quoted
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has, lowest, mask_of
from vallum.jit.structs import leading


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A legal move. `str(move)` is its notation, and `seat` says whose it is."""

    _notation: str
    seat: str
    kind: str = field(compare=False)
    """The first word of its notation."""
    args: MoveArguments = field(compare=False)
    """All that follows that word, by name."""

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
    kind: str = field(default="", compare=False, repr=False)
    args: MoveArguments = field(default_factory=dict, compare=False, repr=False)

    @property
    def is_correction(self) -> bool:
        return is_correction(self.notation)


class Known(NamedTuple):
    """What a view keeps, so that whole games can be sampled from it. Nothing in it depends on a hidden card."""

    rules: Ruleset[Any]
    state: hooks.GameState
    """Its hidden cards lie among the unseen ones."""
    hidden: tuple[int, ...]
    """How many cards each hand has lost in that way."""
    seat: int  # NONE for a spectator
    codes: tuple[int, ...]  # of the view's moves
    deciding: int | None
    at_window: bool
    every_window: bool

    @property
    def must_move(self) -> bool:
        return self.deciding == self.seat


@dataclass(frozen=True)
class View:
    """The game as one seat may see it."""

    position: Position
    moves: tuple[Move, ...]
    log: tuple[Happening, ...]
    prompt: Message
    _known: Known | None = field(default=None, repr=False, compare=False)


CORRECTOR = -2
"""The seat of a correction: it is people's doing, as a move is, but no player's."""


class _Correction(NamedTuple):
    notation: str
    after: bytes


class MadeStep(NamedTuple):
    """A step as a match keeps it."""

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
        notation = self._rules.notation
        return self.setdefault(code, Move(notation.write(code), self._seat, *notation.describe(code)))


class Match:
    """Moves are integer codes here. What it shares with `Game` is documented there."""

    began_anywhere = False
    """Its header's position has never been read, and may be of a moment from which no record can start."""

    def __init__(self, rules: Ruleset[Any], state: hooks.GameState, header: Header, seed: int) -> None:
        self.rules = rules
        self.state = state
        self.header = header
        self._seed = seed
        self.manual = True
        self.steps: list[MadeStep] = []
        self._make_buffers()
        self.list_moves()

    @property
    def name(self) -> str:
        """The registry's, so a variant has its own."""
        return self.rules.name

    @property
    def spec(self) -> GameSpec:
        return self.rules.spec

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def awaiting(self) -> Literal["decision", "chance"] | None:
        if self.state.outcome:
            return None
        return "decision" if self.legal_codes else "chance"

    @property
    def outcome(self) -> Outcome | None:
        reason = self.state.outcome
        return Outcome(reason in self.rules.winning_reasons, self.rules.reasons[reason]) if reason else None

    @property
    def prompt(self) -> Message:
        outcome = self.outcome
        return self._ending(outcome) if outcome else self.rules.prompt(self.state)

    @property
    def history(self) -> tuple[Step, ...]:
        def public(step: MadeStep) -> Step:
            kind, args = (CORRECT, {}) if step.correction else self.rules.notation.describe(step.code)
            return Step(self.notation_of(step), SEAT.names.get(step.seat), step.caused, kind, args)

        return tuple(map(public, self.steps))

    @property
    def deciding(self) -> int | None:
        """The seat that the game is waiting for. Others may still play Events."""
        return self.rules.seat_of(self.state, self.legal_codes[0]) if self.legal_codes else None

    @property
    def at_window(self) -> bool:
        """Whether a pause for Events is open."""
        return bool(self.legal_codes) and self.legal_codes[0] == self.rules.closes_window

    def legal_moves(self) -> list[Move]:
        moves, verb, seat, seat_of, state = [], 0, None, self.rules.seat_of, self.state
        for code in self.legal_codes:
            if code & 255 != verb:  # moves of one verb are all one seat's
                verb, owner = code & 255, seat_of(state, code)
                if owner != seat:
                    seat, known = owner, _KnownMoves(self.rules, owner)
            moves.append(known[code])
        return moves

    def chances(self) -> dict[str, float]:
        return {self.rules.notation.write(code): chance for code, chance in self.chance_codes().items()}

    def play(self, move: Move | str) -> tuple[Happening, ...]:
        return self.play_code(self.code_of(move)) + self.answer_chance()

    def undo(self) -> None:
        for index in reversed(range(len(self.steps))):
            if self.manual or self.steps[index].seat != NONE:
                self.state.restore(self.steps[index].before)
                del self.steps[index:]
                self.list_moves()
                return
        raise VallumError(self.rules.catalogue.message("nothing-to-undo"))

    def copy(self, *, seed: int | None = None) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._seed = self._seed if seed is None else check_seed(seed)
        twin.state = self.state.copy()
        twin.steps = list(self.steps)
        twin.legal_codes = list(self.legal_codes)
        twin._make_buffers()
        return twin

    def position(self) -> Position:
        return self.rules.write_position(self.state)

    def view(self, seat: str | None, *, shown: Iterable[str] = ()) -> View:
        rules, state = self.rules, self.state
        seats = SEAT.subset("seat", (1 << rules.seat_count(state)) - 1)
        own = 0 if seat is None else 1 << read_name("seat", seats, seat)
        open_seats = own | mask_of(read_name("shown", seats, other) for other in shown)
        codes = tuple(self.visible_codes(own, open_seats))
        log = [rules.visible_happening(state, each, open_seats) for step in self.steps for each in step.caused]
        moves, known = tuple(map(self.move_of, codes)), self._known_to(lowest(own) if own else NONE, open_seats, codes)
        return View(rules.visible_position(state, open_seats), moves, tuple(log), self.prompt, known)

    def _known_to(self, seat: int, open_seats: int, codes: tuple[int, ...]) -> Known | None:
        if hands := self.spec.load("hidden_hands"):
            state, hidden = hands.hide(self, open_seats)
        elif self.spec.has_cards:
            return None
        else:
            state, hidden = self.state.copy(), ()
        return Known(self.rules, state, hidden, seat, codes, self.deciding, self.at_window, self.header.every_window)

    def odds(self) -> Odds:
        return Odds() if self.state.outcome else self.rules.odds(self.state)

    def record(self, *, with_seed: bool = True) -> str:
        if self.began_anywhere:
            try:
                self.rules.read_position(self.header.position)
            except PositionError:
                raise RecordError(self.rules.catalogue.message("record.mid-turn")) from None
        header = replace(self.header, seed=self._seed if with_seed else None)
        return write_record(header, map(self.notation_of, self.steps))

    def save(self, path: FilePath) -> None:
        write_file(path, with_comments_at(path, self.record(), self.rules.notation.respell), RecordError)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_journal", "_moves")}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self._make_buffers()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        outcome = self.outcome
        status = f"ended by {outcome.reason}" if outcome else f"awaiting {self.awaiting}"
        return f"<Game {self.name}, turn {self.state.turn}, {status}>"

    def svg(self) -> str:
        return self.rules.picture(self.state, self.position())

    def _make_buffers(self) -> None:
        self._journal = Journal()
        self._journal.on = True
        self._moves = Moves()

    def list_moves(self) -> None:
        hooks.list_moves(self.state, self._moves)
        self.legal_codes = leading(self._moves.codes, self._moves.count)

    def move_of(self, code: int) -> Move:
        return _KnownMoves(self.rules, self.rules.seat_of(self.state, code))[code]

    def notation_of(self, step: MadeStep) -> str:
        return step.correction.notation if step.correction else self.rules.notation.write(step.code)

    def state_before(self, step: int) -> Any:
        """Of any step but a seeded chance step, which keeps none."""
        state = self.state.copy()
        state.restore(self.steps[step].before)
        return state

    def actor_of(self, step: int) -> str:
        """Who is said to have made the move that is this step."""
        return SEAT[self.rules.actor_of(self.state_before(step), self.steps[step].code)]

    def visible_codes(self, movers: int, open_seats: int) -> list[int]:
        """The legal moves of a set of seats that give away no card outside the open hands."""
        rules, state, theirs = self.rules, self.state, list[int]()
        for _, group in groupby(self.legal_codes if movers else (), (255).__and__):
            if has(movers, rules.seat_of(state, first := next(group))):  # moves of one verb are all one seat's
                theirs += [first, *group]  # noqa: B031 - the rest of the group
        if not theirs or open_seats == (1 << rules.seat_count(state)) - 1:
            return theirs
        return [code for code in theirs if rules.is_visible(state, code, open_seats)]

    def chance_codes(self) -> dict[int, float]:
        return self.rules.chances(self.state) if self.awaiting == "chance" else {}

    def code_of(self, move: Move | str) -> int:
        rules = self.rules
        if not isinstance(move, (Move, str)):
            raise MalformedMoveError(rules.catalogue.message("malformed.type", value=quoted(move)))
        if self.state.outcome:
            raise IllegalMoveError(rules.catalogue.message("refused.game-over"))
        on_offer = self.legal_codes or self.chance_codes()
        code = rules.notation.read(str(move), on_offer)
        if code not in on_offer:
            rules.check(self.state, code)
            raise IllegalMoveError(rules.catalogue.message("refused.not-now", prompt=self.prompt))
        return code

    def play_code(self, code: int) -> tuple[Happening, ...]:
        rules, state = self.rules, self.state
        seat = rules.seat_of(state, code) if self.legal_codes else NONE
        before = state.snapshot() if self.legal_codes or self.manual else b""
        caused = self._make(code)
        if state.outcome:
            caused = self._with_ending(caused)
        self.steps.append(MadeStep(code, seat, caused, before))
        return caused

    def correct(self, notation: str, state: hooks.GameState, told: tuple[Happening, ...]) -> tuple[Happening, ...]:
        """Go on from a state that `engine.correcting` has checked, with all that follows from it unasked."""
        before = self.state.snapshot()
        self.state.restore(state.snapshot())
        self.list_moves()
        if len(self.legal_codes) == 1 and hooks.is_automatic(self.state, only := self.legal_codes[0]):
            is_asked = self.header.every_window and only == self.rules.closes_window
            told += () if is_asked else self._make(only)
        caused = self._with_ending(told)
        self.steps.append(MadeStep(0, CORRECTOR, caused, before, _Correction(notation, self.state.snapshot())))
        return caused + self.answer_chance()

    def _make(self, code: int) -> tuple[Happening, ...]:
        rules, state, moves = self.rules, self.state, self._moves
        if self.header.every_window:
            hooks.play_up_to(state, self._journal, moves, code, rules.closes_window)
        else:
            hooks.play(state, self._journal, moves, code)
        self.legal_codes = leading(moves.codes, moves.count) if moves.count else []
        return rules.happenings(state, self._journal)

    def _with_ending(self, caused: tuple[Happening, ...]) -> tuple[Happening, ...]:
        return (*caused, self._ending(outcome)) if self.state.outcome and (outcome := self.outcome) else caused

    def _ending(self, outcome: Outcome) -> Happening:
        return self.rules.happening_reader.happening("won" if outcome.won else "lost", {"reason": outcome.reason})

    def answer_chance(self) -> tuple[Happening, ...]:
        caused: tuple[Happening, ...] = ()
        while not (self.manual or self.legal_codes or self.state.outcome):
            caused += self.play_code(hooks.seeded_chance(self.state, seed_key(self._seed)))
        return caused

    def start(self, *, manual: bool) -> Self:
        """A match is built, and its record replayed, by hand. From now on the seed answers chance, unless `manual`."""
        self.manual = manual
        self.answer_chance()
        return self
