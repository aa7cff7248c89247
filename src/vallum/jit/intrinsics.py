"""The compiled bodies of the few primitives that cannot be written once for both Python and Numba."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from vallum.jit import bits, structs

_WORD = ir.IntType(64)


def _lowest(builder: Any, mask: Any) -> Any:
    return builder.cttz(mask, cgutils.false_bit)


@intrinsic
def size(typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic
def lowest(typing: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, args: _lowest(builder, args[0])


@intrinsic
def mix(typing: Any, key: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def fold(x: Any, shift: int) -> Any:
            return builder.xor(x, builder.lshr(x, _WORD(shift)))

        step, first, second = map(_WORD, bits.SPLITMIX)
        x = builder.add(args[0], builder.mul(builder.add(args[1], _WORD(1)), step))
        x = builder.mul(fold(x, 30), first)
        x = builder.mul(fold(x, 27), second)
        return builder.lshr(fold(x, 31), _WORD(1))

    return types.int64(types.int64, types.int64), generate


@intrinsic
def overwrite(typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.raw_memcpy(builder, args[0], args[1], _WORD(target.size), 1)
        return context.get_dummy_value()

    return types.none(target, target), generate


@intrinsic
def digest(typing: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        count = source.size // 8
        vector = ir.VectorType(_WORD, count)
        words = builder.load(builder.bitcast(args[0], vector.as_pointer()), align=8)
        # Multiplying carries a change only upward, so the high half of each word is folded down first.
        for salt in (1, 2):
            words = builder.xor(words, builder.lshr(words, vector([32] * count)))
            words = builder.mul(words, vector([bits.mix(salt, place) | 1 for place in range(count)]))
        add_up = ir.FunctionType(_WORD, [vector])
        total = cgutils.get_or_insert_function(builder.module, add_up, f"llvm.vector.reduce.add.v{count}i64")
        return builder.lshr(builder.call(total, [words]), _WORD(1))

    return types.int64(source), generate


class _Members(types.SimpleIteratorType):
    """An iterator that is only a pointer to the members still to come."""

    def __init__(self) -> None:
        super().__init__("members", types.int64)


@register_model(_Members)
class _MembersModel(models.PrimitiveModel):
    def __init__(self, manager: Any, members_type: Any) -> None:
        super().__init__(manager, members_type, _WORD.as_pointer())


@intrinsic
def members(typing: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return cgutils.alloca_once_value(builder, args[0])

    return _Members()(types.int64), generate


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    mask = builder.load(args[0])
    any_left = builder.icmp_unsigned("!=", mask, _WORD(0))
    result.set_valid(any_left)
    with builder.if_then(any_left):
        result.yield_(_lowest(builder, mask))
        builder.store(builder.and_(mask, builder.sub(mask, _WORD(1))), args[0])


BODIES: dict[Callable[..., Any], Any] = {
    bits.size: size,
    bits.lowest: lowest,
    bits.members: members,
    bits.mix: mix,
    structs.overwrite: overwrite,
    structs.digest: digest,
}
