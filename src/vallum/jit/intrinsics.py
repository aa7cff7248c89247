"""The compiled bodies of the few primitives that cannot be written once for both Python and Numba."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from vallum.jit import bits, structs
from vallum.jit.large_sets import set_type

_WORD = ir.IntType(64)


def _lowest(builder: Any, mask: Any) -> Any:
    return builder.trunc(builder.cttz(mask, cgutils.false_bit), _WORD)


@intrinsic
def size(typing: Any, mask: Any) -> Any:
    return types.int64(set_type(mask)), lambda context, builder, _, args: builder.trunc(builder.ctpop(args[0]), _WORD)


@intrinsic
def lowest(typing: Any, mask: Any) -> Any:
    return types.int64(set_type(mask)), lambda context, builder, signature, args: _lowest(builder, args[0])


@intrinsic
def small(typing: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.and_(builder.trunc(args[0], _WORD), _WORD(bits.small(-1)))

    return types.int64(set_type(mask)), generate


@intrinsic
def mix(typing: Any, key: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def fold(x: Any, shift: int) -> Any:
            return builder.xor(x, builder.lshr(x, _WORD(shift)))

        step, first, second = map(_WORD, bits.SPLITMIX)
        key, value = (builder.trunc(arg, _WORD) for arg in args)
        x = builder.add(key, builder.mul(builder.add(value, _WORD(1)), step))
        x = builder.mul(fold(x, 30), first)
        x = builder.mul(fold(x, 27), second)
        return builder.lshr(fold(x, 31), _WORD(1))

    return types.int64(set_type(key), set_type(value)), generate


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

    def __init__(self, mask: Any) -> None:
        self.bits = mask.bitwidth
        super().__init__(f"members of {mask}", types.int64)


@register_model(_Members)
class _MembersModel(models.PrimitiveModel):
    def __init__(self, manager: Any, members_type: Any) -> None:
        super().__init__(manager, members_type, ir.IntType(members_type.bits).as_pointer())


@intrinsic
def members(typing: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return cgutils.alloca_once_value(builder, args[0])

    return _Members(set_type(mask))(set_type(mask)), generate


@lower_builtin("iternext", _Members)
@iternext_impl(RefType.UNTRACKED)
def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    mask = builder.load(args[0])
    any_left = builder.icmp_unsigned("!=", mask, mask.type(0))
    result.set_valid(any_left)
    with builder.if_then(any_left):
        result.yield_(_lowest(builder, mask))
        builder.store(builder.and_(mask, builder.sub(mask, mask.type(1))), args[0])


BODIES: dict[Callable[..., Any], Any] = {
    bits.size: size,
    bits.lowest: lowest,
    bits.members: members,
    bits.small: small,
    bits.mix: mix,
    structs.overwrite: overwrite,
    structs.digest: digest,
}
