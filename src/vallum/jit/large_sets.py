"""Sets with members up to 126 in compiled code, where they are integers of 128 bits.

They have the operators that sets need, and mix with small sets. None becomes a small set unasked, so a rule that would
lose members does not compile.
"""

import operator
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.imputils import lower_cast, lower_constant
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model, typeof_impl
from numba.np import numpy_support

DTYPE = np.dtype("V16")
_WORD, _DOUBLE_WORD = ir.IntType(64), ir.IntType(128)
_STORED = ir.LiteralStructType([_DOUBLE_WORD], packed=True)  # so that it needs no alignment of its own


class LargeSet(types.DType):
    """A field of a record must stand for some NumPy type. Of the bases that do, this has no arithmetic to inherit."""

    bitwidth = 128

    def __init__(self) -> None:
        super().__init__(types.complex128)
        self.name = "large_set"

    def can_convert_from(self, typing: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Integer) else None


LARGE_SET = LargeSet()
cast(Any, numpy_support.FROM_DTYPE)[DTYPE] = LARGE_SET


class Constant(int):
    """A global that is too large for Numba's own integers."""


typeof_impl.register(Constant)(lambda value, context: LARGE_SET)
lower_constant(LargeSet)(lambda context, builder, kind, value: _DOUBLE_WORD(int(value)))


@register_model(LargeSet)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _DOUBLE_WORD)

    def get_data_type(self) -> Any:
        return _STORED

    def as_data(self, builder: Any, value: Any) -> Any:
        return builder.insert_value(_STORED(None), value, 0)

    def from_data(self, builder: Any, value: Any) -> Any:
        return builder.extract_value(value, 0)


@lower_cast(types.Integer, LargeSet)
def _widen(context: Any, builder: Any, source: Any, target: Any, value: Any) -> Any:
    """With its sign, so that the complement of a small set holds all the large members."""
    return builder.sext(context.cast(builder, value, source, types.int64), _DOUBLE_WORD)


def set_type(argument: Any) -> Any:
    return LARGE_SET if argument == LARGE_SET else types.int64


def _define(functions: tuple[Any, ...], signature: Any, generate: Any) -> None:
    class Typing(AbstractTemplate):
        def generic(self, args: Any, kws: Any) -> Any:
            return signature if LARGE_SET in args and len(args) == len(signature.args) else None

    for function in functions:
        infer_global(function)(Typing)
        lower_builtin(function, *map(type, signature.args))(lambda context, builder, _, args: generate(builder, *args))


# WebAssembly has no instruction that shifts 128 bits by a variable count, so these two shift by less than 64.


def _shift_right(builder: Any, mask: Any, count: Any) -> Any:
    in_upper_half = builder.icmp_unsigned(">=", count, _WORD(64))
    mask = builder.select(in_upper_half, builder.lshr(mask, _DOUBLE_WORD(64)), mask)
    return builder.lshr(mask, builder.zext(builder.and_(count, _WORD(63)), _DOUBLE_WORD))


@intrinsic
def card_bit(typing: Any, member: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        low = builder.zext(builder.shl(_WORD(1), builder.and_(args[0], _WORD(63))), _DOUBLE_WORD)
        return builder.select(builder.icmp_unsigned(">=", args[0], _WORD(64)), builder.shl(low, _DOUBLE_WORD(64)), low)

    return LARGE_SET(types.int64), generate


_SET, _TRUTH, _EMPTY = LARGE_SET(LARGE_SET, LARGE_SET), types.boolean(LARGE_SET, LARGE_SET), _DOUBLE_WORD(0)
_define((operator.and_, operator.iand), _SET, ir.IRBuilder.and_)
_define((operator.or_, operator.ior), _SET, ir.IRBuilder.or_)
_define((operator.xor, operator.ixor), _SET, ir.IRBuilder.xor)
_define((operator.sub,), _SET, ir.IRBuilder.sub)
_define((operator.invert,), LARGE_SET(LARGE_SET), ir.IRBuilder.not_)
_define((operator.rshift,), LARGE_SET(LARGE_SET, types.int64), _shift_right)
_define((operator.eq,), _TRUTH, lambda builder, first, second: builder.icmp_unsigned("==", first, second))
_define((operator.ne,), _TRUTH, lambda builder, first, second: builder.icmp_unsigned("!=", first, second))
_define((bool,), types.boolean(LARGE_SET), lambda builder, mask: builder.icmp_unsigned("!=", mask, _EMPTY))
_define((operator.not_,), types.boolean(LARGE_SET), lambda builder, mask: builder.icmp_unsigned("==", mask, _EMPTY))
