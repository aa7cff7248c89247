"""One game's compiled functions and the data that they need, in a table that compiled code finds through any state.

A user's function is therefore compiled once for all games, and without the rules. Each part after the first is made
when it is first wanted.
"""

import ctypes
import pickle
import threading
from array import array
from collections.abc import Callable
from typing import Any

import numpy as np

from vallum.bots.search_bot import SearchingBot
from vallum.engine.coding import Coding, coding_of
from vallum.engine.hooks import GameState
from vallum.engine.match import Outcome
from vallum.engine.options import Options
from vallum.engine.ruleset import Ruleset
from vallum.fast.block import SCALE, Block, Output, Scratch, observe_block, offset, operate
from vallum.jit.enums import Enumeration, auto
from vallum.jit.native import C_FUNCTION, Function, OnStack, native
from vallum.jit.structs import Struct, specialised

ROLLOUT = np.dtype([("won", "?"), ("reason", "U12"), ("turns", "i4"), ("decisions", "i4")], align=True)
ENDING = np.dtype([("won", "?"), ("reason", "U12")], align=True)
STATE_AT = offset(Block, "state")
FAILED = -1


class Slot(Enumeration):
    """The places of the table. `PREPARE` fills those from `CODES`, `OBSERVE` or `VALUE` on, if asked for that one."""

    OPERATE = 0
    PREPARE = auto()
    ENDINGS = auto()

    CODES = auto()  # by the environment's number of each action
    SORTED_CODES = auto()
    SORTED_NUMBERS = auto()
    CODE_COUNT = auto()

    OBSERVE = auto()
    PLACES = auto()
    OBSERVATION_SIZE = auto()

    VALUE = auto()
    VALUER = auto()


def address_of(memory: Any) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(memory.flush() if isinstance(memory, Struct) else memory))


def _reporting_failure(function: Function) -> Function:
    """No exception can pass through compiled code, which raises its own instead."""

    def guarded(a: int, b: int, c: int, d: int) -> int:
        try:
            return function(a, b, c, d)
        except BaseException:
            return FAILED

    return guarded


class Kernel:
    def __init__(self, rules: Ruleset[Any]) -> None:
        self.rules = rules
        self._example: GameState = rules.set_up(Options())[0]
        self._block = specialised(Block, type(self._example))()
        self.blank = array("i", bytes(self._block.layout.size))
        self._kept: list[object] = []
        self._annexes: list[bytes] = []
        self._annex_numbers: dict[bytes, int] = {}
        self._lock = threading.RLock()
        self.table = array("q", [0] * len(Slot.numbers))
        self.address = address_of(self.table)
        self.functions: dict[int, Function] = {}

        reasons = [rules.reasons.names.get(reason, "") for reason in range(max(rules.reasons.names) + 1)]
        self.outcomes = (None, *(Outcome(n in rules.winning_reasons, name) for n, name in enumerate(reasons) if n))
        self.endings = np.array([(n in rules.winning_reasons, name) for n, name in enumerate(reasons)], ENDING)
        self.table[Slot.ENDINGS] = self.endings.ctypes.data
        self._offer_callback(Slot.PREPARE, lambda slot, *_: self.prepare(slot))

        scratch = OnStack(specialised(Scratch, type(self._example))())
        self._compile(Slot.OPERATE, operate, (self._block, 0, 0, Output(), scratch))
        self.operate = self.functions[Slot.OPERATE]
        self.operate_without_gil: Function = C_FUNCTION(self.table[Slot.OPERATE])

    def _compile(self, slot: int, rule: Callable[..., int], example: tuple[Any, ...], *, locked: bool = False) -> None:
        function = native(rule, self._example, example, locked=locked)
        self._kept.append(function)
        self.functions[slot], self.table[slot] = function.call, function.address

    def _offer_callback(self, slot: int, function: Function) -> None:
        self._kept.append(callback := C_FUNCTION(_reporting_failure(function)))
        self.functions[slot], self.table[slot] = function, ctypes.cast(callback, ctypes.c_void_p).value or 0

    def _offer_data(self, slot: int, data: Any) -> None:
        self._kept.append(data)
        self.table[slot] = address_of(data)

    @property
    def coding(self) -> Coding:
        return coding_of(self.rules.name)

    def prepare(self, slot: int) -> int:
        """Another thread may be reading the table, so `slot` itself is filled last."""
        with self._lock:
            if not self.table[slot]:
                {Slot.CODES: self._list_codes, Slot.OBSERVE: self._compile_observe, Slot.VALUE: self._load}[slot]()
        return 1

    def _list_codes(self) -> None:
        codes = np.array(self.coding.codes, np.int64)
        self.table[Slot.CODE_COUNT] = len(codes)
        self._offer_data(Slot.SORTED_CODES, np.sort(codes))
        self._offer_data(Slot.SORTED_NUMBERS, np.argsort(codes).astype(np.int64))
        self._offer_data(Slot.CODES, codes)

    def _compile_observe(self) -> None:
        self.table[Slot.OBSERVATION_SIZE] = len(self.coding.high)
        self._offer_data(Slot.PLACES, self.coding.at)
        self._compile(Slot.OBSERVE, observe_block, (self._block, self.coding.at, 0, np.zeros(1, np.uint8)))

    def _load(self) -> None:
        if self.rules.spec.has_search:
            from vallum.fast.network import new_valuer, value_block

            self._offer_data(Slot.VALUER, valuer := new_valuer(self.rules.name, self._example))
            self._compile(Slot.VALUE, value_block, (self._block, valuer), locked=True)
            return
        strategy = SearchingBot("expert", 0).player(self.rules.name)

        def value(block: int, *_: int) -> int:
            state = self.state_at(block)
            chance = state.outcome in self.rules.winning_reasons if state.outcome else strategy.chance(state)
            return int(chance * SCALE)

        self._offer_callback(Slot.VALUE, value)

    def state_at(self, block: int) -> GameState:
        """A copy, for plain Python."""
        state = self._example.copy()
        state.restore(ctypes.string_at(block + STATE_AT, state.layout.size))
        state.annex = pickle.loads(
            self._annexes[ctypes.c_int64.from_address(block + offset(Block, "annex_number")).value]
        )
        return state

    def number_of(self, annex: object) -> int:
        """A block holds only numbers, so each different annex, such as a sheet's names, is kept here."""
        with self._lock:
            saved = pickle.dumps(annex)
            if saved not in self._annex_numbers:
                self._annex_numbers[saved] = len(self._annexes)
                self._annexes.append(saved)
            return self._annex_numbers[saved]


_KERNELS: dict[Ruleset[Any], Kernel] = {}
_MAKING = threading.Lock()


def kernel_of(rules: Ruleset[Any]) -> Kernel:
    """States point into it, so it is made only once and never freed."""
    with _MAKING:
        if rules not in _KERNELS:
            _KERNELS[rules] = Kernel(rules)
        return _KERNELS[rules]


def kernel_at(address: int) -> Kernel:
    return next(kernel for kernel in list(_KERNELS.values()) if kernel.address == address)
