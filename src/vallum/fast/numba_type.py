"""A `State` as Numba sees it: an array of 32-bit words, and the few raw operations that its methods are made of."""

import hashlib
from pathlib import Path
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import NativeValue, box, intrinsic, models, register_model, typeof_impl
from numba.extending import unbox as unboxer

from vallum.fast.block import Block, Output
from vallum.fast.kernel import ENDING
from vallum.fast.state import State

_WORD = ir.IntType(64)
_WORDS = types.int32[::1]
_ENDING = numba.from_dtype(ENDING)
OUTCOME_TYPE = types.Optional(_ENDING)


def _edition() -> str:
    """A user's cached function has these methods built in. It is compiled again when the type's name changes."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    return hashlib.sha256(repr((sources, Block.layout.checksum, Output.layout.checksum)).encode()).hexdigest()[:8]


class StateType(types.Type):
    """One type serves every game."""


STATE = StateType(f"State_{_edition()}")
typeof_impl.register(State)(lambda state, context: STATE)
State._numba_type_ = STATE  # type: ignore[attr-defined]  # Numba's dispatcher finds this much sooner


@register_model(StateType)
class _Model(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("words", _WORDS)])


@unboxer(StateType)
def _unbox(kind: Any, state: Any, c: Any) -> Any:
    array = c.pyapi.call_method(state, "_to_numba")
    native, failed = (
        cgutils.create_struct_proxy(kind)(c.context, c.builder),
        cgutils.alloca_once_value(c.builder, cgutils.true_bit),
    )
    with c.builder.if_then(cgutils.is_not_null(c.builder, array), likely=True):
        words = c.unbox(_WORDS, array)
        native.words = words.value
        c.builder.store(words.is_error, failed)
        c.pyapi.decref(array)
    return NativeValue(native._getvalue(), is_error=c.builder.load(failed))


@box(StateType)
def _box(kind: Any, value: Any, c: Any) -> Any:
    array = c.box(_WORDS, cgutils.create_struct_proxy(kind)(c.context, c.builder, value=value).words)
    cls = c.pyapi.unserialize(c.pyapi.serialize_object(State))
    state = c.pyapi.call_method(cls, "_from_numba", [array])
    c.pyapi.decref(cls)
    c.pyapi.decref(array)
    return state


@intrinsic
def state_in(typing: Any, words: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        state = cgutils.create_struct_proxy(STATE)(context, builder)
        state.words = args[0]
        context.nrt.incref(builder, _WORDS, args[0])
        return state._getvalue()

    return STATE(_WORDS), generate


def _array(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """A state's memory, or an array itself. No reference is counted, which would cost more than the rest."""
    if kind == STATE:
        kind, value = _WORDS, builder.extract_value(value, 0)
    return context.make_array(kind)(context, builder, value)


@intrinsic
def address_of(typing: Any, holder: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ptrtoint(_array(context, builder, holder, args[0]).data, _WORD)

    return types.int64(holder), generate


@intrinsic
def word_count(typing: Any, state: Any) -> Any:
    return types.int64(STATE), lambda context, builder, _, args: _array(context, builder, STATE, args[0]).nitems


@intrinsic
def word(typing: Any, state: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sext(builder.load(builder.gep(_array(context, builder, STATE, args[0]).data, args[1:])), _WORD)

    return types.int64(STATE, types.int64), generate


@intrinsic
def load(typing: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(builder.inttoptr(args[0], _WORD.as_pointer()))

    return types.int64(types.int64), generate


@intrinsic
def store(typing: Any, address: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[1], builder.inttoptr(args[0], _WORD.as_pointer()))
        return context.get_dummy_value()

    return types.none(types.int64, types.int64), generate


@intrinsic
def copy_bytes(typing: Any, target: Any, source: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        to, of = (builder.inttoptr(address, cgutils.voidptr_t) for address in args[:2])
        cgutils.raw_memcpy(builder, to, of, args[2], 1)
        return context.get_dummy_value()

    return types.none(types.int64, types.int64, types.int64), generate


@intrinsic
def ending_at(typing: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(_ENDING))

    return _ENDING(types.int64), generate


@intrinsic
def call(typing: Any, function: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    """Call the C function at an address."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.call(builder.inttoptr(args[0], ir.FunctionType(_WORD, [_WORD] * 4).as_pointer()), args[1:])

    return types.int64(*[types.int64] * 5), generate
