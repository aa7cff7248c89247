"""The compiled bodies of `lanes`: LLVM vectors.

No instruction has a fast-math flag, not even `contract`: each would let the result depend on the processor.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from vallum.jit import simd

_INDEX = ir.IntType(32)


class _LanesType(types.Type):
    def __init__(self, width: int) -> None:
        super().__init__(f"lanes{width}")
        self.width = width

    @property
    def vector(self) -> Any:
        return ir.VectorType(ir.FloatType(), self.width)


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes_type: Any) -> None:
        super().__init__(manager, lanes_type, lanes_type.vector)


_LANES = _LanesType(simd.WIDTH)
_VECTOR = _LANES.vector


def _define_operator(operation: Any, instruction: str) -> None:
    @infer_global(operation)
    class Typing(AbstractTemplate):
        def generic(self, args: Any, kws: Any) -> Any:
            return args[0](*args) if isinstance(args[0], _LanesType) and args[0] == args[-1] else None

    @lower_builtin(operation, _LanesType, _LanesType)
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return getattr(builder, instruction)(*args)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _row_of(rows: Any) -> _LanesType:
    return _LanesType(rows.shape[1])


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    start = context.make_array(signature.args[0])(context, builder, args[0]).data
    vector = _row_of(signature.args[0]).vector
    return builder.gep(builder.bitcast(start, vector.as_pointer()), [args[1]], source_etype=vector)


def _shuffled(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(order))(order))


@intrinsic
def lanes_at(typing: Any, rows: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4, typ=_row_of(rows).vector)

    return _row_of(rows)(rows, types.int64), generate


@intrinsic
def set_lanes(typing: Any, rows: Any, row: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args), align=4)
        return context.get_dummy_value()

    return types.none(rows, types.int64, _row_of(rows)), generate


@intrinsic
def spread(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _shuffled(builder, builder.insert_element(_VECTOR(ir.Undefined), args[0], _INDEX(0)), [0] * simd.WIDTH)

    return _LANES(types.float32), generate


@intrinsic
def where_positive(typing: Any, test: Any, then: Any, otherwise: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], test.vector(None)), args[1], args[2])

    return test(test, test, test), generate


@intrinsic
def larger(typing: Any, one: Any, other: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *args), *args)

    return one(one, one), generate


@intrinsic
def larger_chance(typing: Any, one: Any, other: Any) -> Any:
    """Such floats are in the order of their bits. LLVM turns `larger` into a masked store, which is slow on AMD."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = [builder.bitcast(each, ir.VectorType(_INDEX, one.width)) for each in args]
        return builder.bitcast(builder.select(builder.icmp_signed(">", *bits), *bits), one.vector)

    return one(one, one), generate


@intrinsic
def exceeds(typing: Any, one: Any, other: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = ir.IntType(one.width)
        return builder.icmp_unsigned("!=", builder.bitcast(builder.fcmp_ordered(">", *args), bits), bits(0))

    return types.boolean(one, one), generate


@intrinsic
def root(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind, name = ir.FunctionType(_VECTOR, [_VECTOR]), f"llvm.sqrt.v{simd.WIDTH}f32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)

    return _LANES(_LANES), generate


@intrinsic
def total(typing: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector, places = args[0], list(range(simd.WIDTH))
        while half := len(places) // 2:  # in a fixed order, so that every processor rounds alike
            vector = builder.fadd(_shuffled(builder, vector, places[:half]), _shuffled(builder, vector, places[half:]))
            places = places[:half]
        return builder.fpext(builder.extract_element(vector, _INDEX(0)), ir.DoubleType())

    return types.float64(_LANES), generate


BODIES: dict[Callable[..., Any], Any] = {
    simd.lanes_at: lanes_at,
    simd.set_lanes: set_lanes,
    simd.spread: spread,
    simd.where_positive: where_positive,
    simd.larger: larger,
    simd.larger_chance: larger_chance,
    simd.exceeds: exceeds,
    simd.root: root,
    simd.total: total,
}
