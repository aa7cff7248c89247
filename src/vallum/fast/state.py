"""`State`, as plain Python has it. `numba_methods` has the same for compiled code."""

import operator
import struct
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NoReturn, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from vallum.core.causes import CORE, at, given
from vallum.core.errors import MalformedMoveError, OptionError
from vallum.engine.chance import check_seed, seed_key
from vallum.engine.codes import NONE
from vallum.engine.coding import EVERY_SEAT
from vallum.engine.game import Game, match_of
from vallum.engine.hooks import GameState
from vallum.engine.match import Match, Move, Outcome
from vallum.engine.notation import MoveArguments
from vallum.engine.options import read_count, read_name
from vallum.engine.ruleset import Position, Ruleset
from vallum.engine.starting import from_state
from vallum.fast.block import KEPT_ACTIONS, ROLLOUTS_A_CALL, SCALE, Block, Operation, Output, offset
from vallum.fast.kernel import ROLLOUT, STATE_AT, Kernel, Slot, address_of, kernel_at, kernel_of
from vallum.i18n.vocabulary import SEAT
from vallum.jit.native import Function
from vallum.jit.structs import leading

MOST_ROLLOUTS = 10_000_000

# The memory is read as 32-bit words. Each of these fields fits in its low word, which comes first.
MANUAL, ASKED, SEATS, COUNT, CODES, OUTCOME, TURN = (
    offset(Block, path) // 4
    for path in ("manual", "asked", "seats", "actions.count", "actions.codes", "state.outcome", "state.turn")
)
_KERNEL_AT, _SEED_AT = offset(Block, "kernel"), offset(Block, "seed")
_LONG = struct.Struct("q")
_APPLY, _HASH = Operation.APPLY, Operation.HASH


def _switch(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise OptionError(at(name, CORE.message("value.true-or-false", value=given(value))))
    return bool(value)


class State:
    """A game's position and seed, without its history. Actions are integers, and the rules run compiled.

    A state can be passed to, and returned from, a function that Numba compiles.
    """

    __slots__ = ("_address", "_kernel", "_operate", "_words")
    _address: int
    _kernel: Kernel
    _operate: Function
    _words: Any  # an array or a memoryview

    def __new__(cls, game: Game, *, manual: bool = False) -> Self:
        """With `manual=True` the chance steps are actions too; otherwise the game's seed answers them at once."""
        # Not in __init__, which could be called again and free memory that compiled code is using.
        if not isinstance(game, Game | Match):
            raise OptionError(at("game", CORE.message("fast.not-game", value=type(game).__name__)))
        match = match_of(game)
        asked = match.rules.closes_window if match.header.every_window else NONE
        return cls._of(match.rules, match.state, seed_key(match.seed), _switch("manual", manual), asked)

    @classmethod
    def _of(cls, rules: Ruleset[Any], position: GameState, seed: int, manual: bool, asked: int) -> Self:
        kernel = kernel_of(rules)
        words = kernel.blank[:]
        head = Block()
        head.kernel, head.seed, head.manual, head.asked = kernel.address, seed, manual, asked
        head.annex_number, head.seats = kernel.number_of(position.annex), rules.seat_count(position)
        memoryview(words).cast("B")[:] = head.snapshot()[:STATE_AT] + position.snapshot()
        state = cls._over(kernel, words, words.buffer_info()[0])
        state._operate(state._address, Operation.START, 0, 0)
        return state

    @classmethod
    def _over(cls, kernel: Kernel, words: Any, address: int) -> Self:
        state = object.__new__(cls)
        state._kernel, state._operate, state._words, state._address = kernel, kernel.operate, words, address
        return state

    @classmethod
    def _from_numba(cls, memory: NDArray[np.int32]) -> Self:
        """It shares the memory, as compiled code may still hold the state."""
        kernel = kernel_at(_LONG.unpack_from(memory.data, _KERNEL_AT)[0])
        return cls._over(kernel, memory.data, memory.ctypes.data)

    def _to_numba(self) -> NDArray[np.int32]:
        return np.frombuffer(self._words, np.int32)

    # Playing.

    def legal_actions(self) -> list[int]:
        """The whole team's actions, in the order of `Game.legal_moves`; empty unless a decision is awaited."""
        words = self._words
        count = words[COUNT]
        if count <= KEPT_ACTIONS:
            return words[CODES : CODES + count].tolist()  # type: ignore[no-any-return]
        moves = self._ask(Operation.LIST_ACTIONS).moves
        return leading(moves.codes, moves.count)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Each action that the chance step awaited can be, with its probability; else empty."""
        if not self.awaits_chance:
            return []
        return list(self._ask(Operation.LIST_CHANCES).chances.by_code().items())

    def apply(self, action: SupportsIndex) -> None:
        """Make a move or chance step, and all that follows unasked. An illegal one raises and changes nothing."""
        if type(action) is not int:
            action = self._checked(action)
        try:
            if self._operate(self._address, _APPLY, action, 0):
                return
        except OverflowError:
            pass
        self._refuse(action)

    def clone(self, *, seed: int | None = None, manual: bool | None = None) -> Self:
        """An independent state. With a seed, all that is unseen is dealt afresh."""
        words = self._words
        if type(words) is memoryview:
            words = self._kernel.blank[:]
            memoryview(words)[:] = self._words
        else:
            words = words[:]
        twin = self._over(self._kernel, words, words.buffer_info()[0])
        if seed is not None:
            _LONG.pack_into(words, _SEED_AT, seed_key(check_seed(seed)))
        if manual is not None:
            words[MANUAL] = _switch("manual", manual)
            twin._operate(twin._address, Operation.START, 0, 0)
        return twin

    def rollouts(self, count: int, *, seed: int = 0) -> NDArray[np.void]:
        """Play so many copies to their ends at random, each on a deal of its own. It releases the GIL.

        The result has a row for each, with the fields `won`, `reason`, `turns` and `decisions`.
        """
        count, key = read_count("count", count, 0, MOST_ROLLOUTS), seed_key(check_seed(seed))
        start, out, results = self.clone(), Output(), np.empty(count, np.int64)  # another thread may change `self`
        for first in range(0, count, ROLLOUTS_A_CALL):
            out.rollouts.first, out.rollouts.count = first, (size := min(ROLLOUTS_A_CALL, count - first))
            self._kernel.operate_without_gil(start._address, Operation.ROLL_OUT, key, address_of(out))
            results[first : first + size] = np.asarray(out.rollouts.results)[:size]
        rows, reasons = np.zeros(count, ROLLOUT), results & 255
        for field in ("won", "reason"):
            rows[field] = self._kernel.endings[field][reasons]
        rows["turns"], rows["decisions"] = results >> 8 & 0xFFFFFF, results >> 32
        return rows

    def _ask(self, operation: int) -> Output:
        out = Output()
        self._operate(self._address, operation, 0, address_of(out))
        out.reload()
        return out

    # The position.

    @property
    def name(self) -> str:
        return self._kernel.rules.spec.base_name

    @property
    def seed(self) -> int:
        """The game's own if that is from 0 to 2**63 - 1, and else one of that size with the same deal."""
        return int(_LONG.unpack_from(self._words, _SEED_AT)[0])

    @property
    def manual(self) -> bool:
        return bool(self._words[MANUAL])

    @property
    def awaiting(self) -> Literal["decision", "chance"] | None:
        words = self._words
        return "decision" if words[COUNT] else None if words[OUTCOME] else "chance"

    @property
    def awaits_chance(self) -> bool:
        """Only a manual state ever does."""
        return not (self._words[COUNT] or self._words[OUTCOME])

    @property
    def outcome(self) -> Outcome | None:
        return self._kernel.outcomes[self._words[OUTCOME]]  # type: ignore[no-any-return]

    @property
    def turn(self) -> int:
        """Every seat's turns count, from 1. It is 0 during set-up."""
        return int(self._words[TURN])

    def hash(self) -> int:
        """63 bits that stand for the position, whatever the seed. They are the same in every process."""
        return self._operate(self._address, _HASH, 0, 0)

    def value(self) -> float:
        """The chance of winning, as the shipped network judges it without a search."""
        kernel = self._kernel
        if not kernel.table[Slot.VALUE]:
            kernel.prepare(Slot.VALUE)
        return kernel.functions[Slot.VALUE](self._address, kernel.table[Slot.VALUER], 0, 0) / SCALE

    def position(self) -> Position:
        """Everything that the table knows, as plain JSON."""
        return self._kernel.rules.write_position(self._kernel.state_at(self._address))

    def game(self) -> Game:
        """A game that starts here, with the same seed."""
        return Game(self._match())

    def _match(self) -> Match:
        position, every_window = self._kernel.state_at(self._address), self._words[ASKED] != NONE
        return from_state(self._kernel.rules, position, self.seed, every_window).start(manual=self.manual)

    # For a learner, as in the game's environment.

    def observation(self, seat: str | None = None) -> NDArray[np.uint8]:
        """With every hand, or only with that of one seat."""
        kernel, seen = self._kernel, EVERY_SEAT
        if seat is not None:
            seen = 1 << read_name("seat", SEAT.subset("seat", (1 << self._words[SEATS]) - 1), seat)
        if not kernel.table[Slot.OBSERVE]:
            kernel.prepare(Slot.OBSERVE)
        out = bytearray(kernel.table[Slot.OBSERVATION_SIZE])
        kernel.functions[Slot.OBSERVE](self._address, kernel.table[Slot.PLACES], seen, address_of(out))
        return np.frombuffer(out, np.uint8)

    @property
    def observation_fields(self) -> Mapping[str, tuple[slice, tuple[int, ...]]]:
        """Where each named field lies in an observation, and its shape."""
        return dict(self._kernel.coding.fields)

    def action_mask(self) -> NDArray[np.bool_]:
        """Which of the environment's actions are legal."""
        return self._kernel.coding.mask(self.legal_actions()).view(np.bool_)

    def index_of(self, action: SupportsIndex) -> int:
        """The environment's number for an action."""
        if (index := self._kernel.coding.actions.get(self._checked(action))) is None:
            raise OptionError(at("action", CORE.message("fast.no-index", move=self.notation(action))))
        return index

    def action_at(self, index: SupportsIndex) -> int:
        """The action that has this number in the environment."""
        codes = self._kernel.coding.codes
        return codes[read_count("index", index, 0, len(codes) - 1)]

    # What actions mean.

    def notation(self, action: SupportsIndex) -> str:
        """Of any action, legal or not."""
        return self._kernel.rules.notation.write(self._checked(action))

    def kind(self, action: SupportsIndex) -> str:
        """As `Move.kind`, of any action."""
        return self._kernel.rules.notation.describe(self._checked(action))[0]

    def args(self, action: SupportsIndex) -> MoveArguments:
        """As `Move.args`, of any action."""
        return self._kernel.rules.notation.describe(self._checked(action))[1]

    def action(self, move: Move | str) -> int:
        """The action of a move or its notation, legal or not."""
        if not isinstance(move, Move | str):
            raise MalformedMoveError(CORE.message("malformed.type", value=given(move)))
        return self._kernel.rules.notation.read(str(move), self.legal_actions())

    def move(self, action: SupportsIndex) -> Move:
        """The `Move` of a legal action, which says whose it is."""
        if (code := self._checked(action)) not in self.legal_actions():
            self._refuse(code)
        return self._match().move_of(code)

    def _checked(self, action: object) -> int:
        if isinstance(action, bool | np.bool_) or not isinstance(action, SupportsIndex):
            raise MalformedMoveError(CORE.message("fast.not-integer", value=given(action)))
        if not self._kernel.rules.notation.is_move(code := operator.index(action)):
            raise MalformedMoveError(CORE.message("fast.not-action", value=given(code)))
        return code

    def _refuse(self, action: SupportsIndex) -> NoReturn:
        """The plain rules say why."""
        self._match().code_of(notation := self.notation(action))
        raise MalformedMoveError(CORE.message("fast.not-move", move=notation))

    # Python's protocols.

    def _position_bytes(self) -> bytes:
        return bytes(self._words[STATE_AT // 4 :])

    def __eq__(self, other: object) -> bool:
        """The same position, whatever the seeds."""
        if not isinstance(other, State):
            return NotImplemented
        return self._kernel is other._kernel and self._position_bytes() == other._position_bytes()

    def __hash__(self) -> int:
        return self.hash()

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        """The memory holds an address, which means nothing in another process."""
        position = self._kernel.state_at(self._address)
        return self._of, (self._kernel.rules, position, self.seed, self.manual, self._words[ASKED])

    def __repr__(self) -> str:
        status = f"ended by {self.outcome.reason}" if self.outcome else f"awaiting {self.awaiting}"
        return f"<State {self._kernel.rules.name}, turn {self.turn}, {status}>"

    def _repr_svg_(self) -> str:
        return self._match().svg()


def values(states: Iterable[State]) -> NDArray[np.float64]:
    """`State.value` for each of a batch of states, which may be of different games."""
    if not isinstance(states, Iterable):
        raise OptionError(at("states", CORE.message("value.not-list", value=given(states))))
    batch = list(states)
    for each in batch:
        if not isinstance(each, State):
            raise OptionError(at("states", CORE.message("fast.not-state", value=type(each).__name__)))
    return np.array([state.value() for state in batch], np.float64)
