"""`State`'s members inside a function that Numba compiles. `state.py` documents them.

Numba requires an overload to have the very signature of its body, annotations included.
"""

import operator
from typing import Any

import numpy as np
from numba import types
from numba.core.errors import TypingError
from numba.extending import overload, overload_attribute, overload_method, register_jitable

from vallum.core.causes import CORE, at
from vallum.core.errors import IllegalMoveError, OptionError, VallumError
from vallum.engine.coding import EVERY_SEAT
from vallum.fast.block import KEPT_ACTIONS, ROLLOUTS_A_CALL, SCALE, Block, Operation, Output, offset
from vallum.fast.kernel import ENDING, FAILED, ROLLOUT, STATE_AT, Slot, kernel_at
from vallum.fast.numba_type import (
    OUTCOME_TYPE,
    StateType,
    address_of,
    call,
    copy_bytes,
    ending_at,
    load,
    state_in,
    store,
    word,
    word_count,
)
from vallum.fast.state import CODES, COUNT, MANUAL, MOST_ROLLOUTS, OUTCOME, SEATS, TURN

# Numba knows numbers that are globals, but not the attributes of a class.
_APPLY, _START, _HASH, _LIST_ACTIONS, _LIST_CHANCES, _ROLL_OUT = Operation
_OPERATE, _PREPARE, _ENDINGS, _CODES, _SORTED_CODES, _SORTED_NUMBERS, _CODE_COUNT, *_LATER = Slot
_OBSERVE, _PLACES, _OBSERVATION_SIZE, _VALUE, _VALUER = _LATER
_KERNEL_AT, _SEED_AT, _ENDING_SIZE = offset(Block, "kernel"), offset(Block, "seed"), ENDING.itemsize

# An `Output` is read as 64-bit words.
_OUTPUT_SIZE = Output.layout.size // 8
_MOVES, _CHANCE_COUNT, _CHANCES, _PROBABILITIES = (
    offset(Output, path) // 8 for path in ("moves.codes", "chances.count", "chances.codes", "chances.probabilities")
)
_FIRST, _ROLLOUT_COUNT, _RESULTS = (offset(Output, f"rollouts.{name}") // 8 for name in ("first", "count", "results"))

# Compiled code can raise an error only with constants, or with numbers.
_BAD_SEED = str(at("seed", CORE.message("fast.seed")))
_BAD_SEAT = str(at("seat", CORE.message("fast.seat")))
_BAD_COUNT = str(at("count", CORE.message("fast.count", most=MOST_ROLLOUTS)))
_BAD_INDEX = str(at("index", CORE.message("fast.index")))
_NO_INDEX = str(at("action", CORE.message("fast.without-index")))
_FAILURE = str(CORE.message("fast.failed"))


class IllegalActionError(IllegalMoveError):
    def __init__(self, kernel: int, action: int) -> None:
        notation = kernel_at(kernel).rules.notation
        if notation.is_move(action):
            super().__init__(CORE.message("fast.illegal", action=action, move=notation.write(action)))
        else:
            super().__init__(CORE.message("fast.not-action", value=str(action)))

    def __reduce__(self) -> tuple[Any, ...]:
        return IllegalMoveError, (self.reason,)


def _require(name: str, given: Any, kind: Any, *, optional: bool = False) -> None:
    """Numba would turn 2.5 into 2."""
    is_omitted = given is None or isinstance(given, types.NoneType | types.Omitted)
    if not (isinstance(given, kind) or (optional and is_omitted)):
        raise TypingError(str(at(name, CORE.message("fast.wrong-type", value=str(given)))))


@register_jitable
def _kernel(state: Any) -> Any:
    return load(address_of(state) + _KERNEL_AT)


@register_jitable
def _slot(state: Any, slot: int) -> Any:
    return load(_kernel(state) + 8 * slot)


@register_jitable
def _prepared(state: Any, slot: int) -> Any:
    if not _slot(state, slot) and call(_slot(state, _PREPARE), slot, 0, 0, 0) == FAILED:
        raise VallumError(_FAILURE)
    return _slot(state, slot)


@register_jitable
def _operate(state: Any, operation: int, argument: int, out: int) -> Any:
    return call(_slot(state, _OPERATE), address_of(state), operation, argument, out)


@register_jitable
def _apply_at(block: int, action: int) -> None:
    """Apart from the state, as Numba counts the references of any function that can raise."""
    kernel = load(block + _KERNEL_AT)
    if not call(load(kernel + 8 * _OPERATE), block, _APPLY, np.int64(action), 0):
        raise IllegalActionError(kernel, action)


@register_jitable
def _key(seed: int) -> Any:
    if np.int64(seed) < 0:
        raise OptionError(_BAD_SEED)
    return np.int64(seed)


@register_jitable
def _ending(state: Any, reason: int) -> Any:
    return ending_at(_slot(state, _ENDINGS) + reason * _ENDING_SIZE)


@overload_method(StateType, "legal_actions", jit_options={"forceinline": True})
def _legal_actions(state: Any) -> Any:
    def body(state: Any) -> Any:
        count = word(state, COUNT)
        actions = np.empty(count, np.int64)
        if count <= KEPT_ACTIONS:
            for place in range(count):
                actions[place] = word(state, CODES + place)
        else:
            out = np.empty(_OUTPUT_SIZE, np.int64)
            _operate(state, _LIST_ACTIONS, 0, address_of(out))
            for place in range(count):
                actions[place] = out[_MOVES + place]
        return actions

    return body


@overload_method(StateType, "chance_outcomes")
def _chance_outcomes(state: Any) -> Any:
    def body(state: Any) -> Any:
        out = np.empty(_OUTPUT_SIZE, np.int64)
        _operate(state, _LIST_CHANCES, 0, address_of(out))
        reals = out.view(np.float64)
        return [(out[_CHANCES + place], reals[_PROBABILITIES + place]) for place in range(out[_CHANCE_COUNT])]

    return body


@overload_method(StateType, "apply")
def _apply(state: Any, action: Any) -> Any:
    _require("action", action, types.Integer)

    def body(state: Any, action: Any) -> Any:
        _apply_at(address_of(state), action)

    return body


@overload_method(StateType, "clone")
def _clone(state: Any, seed: Any = None, manual: Any = None) -> Any:
    _require("seed", seed, types.Integer, optional=True)
    _require("manual", manual, types.Boolean, optional=True)

    def body(state: Any, seed: Any = None, manual: Any = None) -> Any:
        key = load(address_of(state) + _SEED_AT) if seed is None else _key(seed)
        words = np.empty(word_count(state), np.int32)
        target, source = address_of(words), address_of(state)
        copy_bytes(target, source, 4 * (CODES + min(word(state, COUNT), KEPT_ACTIONS)))
        copy_bytes(target + STATE_AT, source + STATE_AT, 4 * len(words) - STATE_AT)
        store(target + _SEED_AT, key)
        twin = state_in(words)
        if manual is not None:
            words[MANUAL] = manual
            _operate(twin, _START, 0, 0)
        return twin

    return body


@overload_method(StateType, "rollouts")
def _rollouts(state: Any, count: Any, seed: Any = 0) -> Any:
    _require("count", count, types.Integer)
    _require("seed", seed, types.Integer | int, optional=True)

    def body(state: Any, count: Any, seed: Any = 0) -> Any:
        if not 0 <= count <= MOST_ROLLOUTS:
            raise OptionError(_BAD_COUNT)
        key, total = _key(seed), int(np.int64(count))
        rows, out = np.zeros(total, ROLLOUT), np.empty(_OUTPUT_SIZE, np.int64)
        for first in range(0, total, ROLLOUTS_A_CALL):
            out[_FIRST], out[_ROLLOUT_COUNT] = first, min(ROLLOUTS_A_CALL, total - first)
            _operate(state, _ROLL_OUT, key, address_of(out))
            for place in range(out[_ROLLOUT_COUNT]):
                result, row = out[_RESULTS + place], rows[first + place]
                ending = _ending(state, result & 255)
                row.won, row.reason = ending.won, ending.reason
                row.turns, row.decisions = result >> 8 & 0xFFFFFF, result >> 32
        return rows

    return body


@overload_attribute(StateType, "seed")
def _seed(state: Any) -> Any:
    def body(state: Any) -> Any:
        return load(address_of(state) + _SEED_AT)

    return body


@overload_attribute(StateType, "manual")
def _manual(state: Any) -> Any:
    def body(state: Any) -> Any:
        return word(state, MANUAL) != 0

    return body


@overload_attribute(StateType, "turn")
def _turn(state: Any) -> Any:
    def body(state: Any) -> Any:
        return word(state, TURN)

    return body


@overload_attribute(StateType, "awaits_chance")
def _awaits_chance(state: Any) -> Any:
    """There is no `awaiting` here, as Numba's `!=` is always true for a string that may be `None`."""

    def body(state: Any) -> Any:
        return word(state, COUNT) == 0 and word(state, OUTCOME) == 0

    return body


@overload_attribute(StateType, "outcome")
def _outcome(state: Any) -> Any:
    def body(state: Any) -> Any:
        return _ending(state, word(state, OUTCOME)) if word(state, OUTCOME) else None

    return body


@overload(bool)
def _is_over(outcome: Any) -> Any:
    def body(outcome: Any) -> Any:
        return outcome is not None

    return body if outcome == OUTCOME_TYPE else None


@overload(operator.not_)
def _is_not_over(outcome: Any) -> Any:
    def body(outcome: Any) -> Any:
        return outcome is None

    return body if outcome == OUTCOME_TYPE else None


@overload_method(StateType, "hash")
@overload_method(StateType, "__hash__")
def _hash(state: Any) -> Any:
    def body(state: Any) -> Any:
        return _operate(state, _HASH, 0, 0)

    return body


@overload_method(StateType, "value")
def _value(state: Any) -> Any:
    def body(state: Any) -> Any:
        function = _prepared(state, _VALUE)
        scaled = call(function, address_of(state), _slot(state, _VALUER), 0, 0)
        if scaled == FAILED:
            raise VallumError(_FAILURE)
        return scaled / SCALE

    return body


@overload_method(StateType, "observation")
def _observation(state: Any, seat: Any = None) -> Any:
    _require("seat", seat, types.UnicodeType | types.StringLiteral, optional=True)

    def body(state: Any, seat: Any = None) -> Any:
        seen = EVERY_SEAT
        if seat is not None:
            if len(seat) != 2 or ord(seat[0]) != ord("p") or not 0 <= ord(seat[1]) - ord("1") < word(state, SEATS):
                raise OptionError(_BAD_SEAT)
            seen = 1 << ord(seat[1]) - ord("1")
        function = _prepared(state, _OBSERVE)
        out = np.zeros(_slot(state, _OBSERVATION_SIZE), np.uint8)
        call(function, address_of(state), _slot(state, _PLACES), seen, address_of(out))
        return out

    return body


@overload_method(StateType, "index_of")
def _index_of(state: Any, action: Any) -> Any:
    _require("action", action, types.Integer)

    def body(state: Any, action: Any) -> Any:
        _prepared(state, _CODES)
        codes, low, high = _slot(state, _SORTED_CODES), 0, _slot(state, _CODE_COUNT) - 1
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if load(codes + 8 * middle) < np.int64(action) else (low, middle)
        if load(codes + 8 * low) != np.int64(action):
            raise OptionError(_NO_INDEX)
        return load(_slot(state, _SORTED_NUMBERS) + 8 * low)

    return body


@overload_method(StateType, "action_at")
def _action_at(state: Any, index: Any) -> Any:
    _require("index", index, types.Integer)

    def body(state: Any, index: Any) -> Any:
        codes = _prepared(state, _CODES)
        if not 0 <= np.int64(index) < _slot(state, _CODE_COUNT):
            raise OptionError(_BAD_INDEX)
        return load(codes + 8 * np.int64(index))

    return body


@overload_method(StateType, "action_mask")
def _action_mask(state: Any) -> Any:
    def body(state: Any) -> Any:
        _prepared(state, _CODES)
        mask = np.zeros(_slot(state, _CODE_COUNT), np.bool_)
        for action in state.legal_actions():
            mask[state.index_of(action)] = True
        return mask

    return body
