"""Compiles a rule into a C function of four integers, which Python and other compiled code can both call cheaply.

`compiler.compiled` copies structs in and out, which costs several microseconds. Here they are passed by address, so the
caller must keep them alive, and must see that they are valid.
"""

import ctypes
import hashlib
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple, TypeAlias

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.core.registry import CPUDispatcher, cpu_target
from numba.extending import intrinsic

from vallum.core.folders import cache_folder
from vallum.jit import pipeline
from vallum.jit.cache import load_or_compile
from vallum.jit.compiler import OPTIONS, entry_point
from vallum.jit.structs import Struct

Function: TypeAlias = Callable[[int, int, int, int], int]
C_FUNCTION = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 5)

_WORD = ir.IntType(64)
_INTEGERS = (numba.int64,) * 4


class Native(NamedTuple):
    call: Function
    """It keeps the GIL. `C_FUNCTION(address)` releases it, and takes longer to call."""
    address: int
    owner: object
    """What keeps the machine code alive."""


class OnStack(NamedTuple):
    """A struct that the function makes for itself. Its fields start as garbage."""

    example: Struct


def _converter(example: tuple[Any, ...], kinds: list[Any]) -> Any:
    """An intrinsic that makes the rule's arguments from the four integers."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        integers, values = iter(args), []
        for each, kind in zip(example, kinds, strict=True):
            if isinstance(each, OnStack):
                with builder.goto_entry_block():  # Numba's own helper would fill it with zeros on every call
                    room = builder.alloca(ir.ArrayType(_WORD, kind.size // 8))
                values.append(builder.bitcast(room, context.get_value_type(kind)))
            elif isinstance(each, int):
                values.append(next(integers))
            else:
                values.append(builder.inttoptr(next(integers), context.get_value_type(kind)))
        return context.make_tuple(builder, signature.return_type, values)

    return intrinsic(lambda typing, a, b, c, d: (numba.types.Tuple(kinds)(*_INTEGERS), generate))


def _spin_lock(is_wanted: bool) -> tuple[Any, Any]:
    """Intrinsics that take and free the lock at an address, or that do nothing."""

    def take(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if is_wanted:
            trying, taken = builder.append_basic_block(), builder.append_basic_block()
            builder.branch(trying)
            builder.position_at_end(trying)
            was = builder.atomic_rmw("xchg", builder.inttoptr(args[0], _WORD.as_pointer()), _WORD(1), "acquire")
            builder.cbranch(cgutils.is_null(builder, was), taken, trying)
            builder.position_at_end(taken)
        return context.get_dummy_value()

    def free(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if is_wanted:
            builder.atomic_rmw("xchg", builder.inttoptr(args[0], _WORD.as_pointer()), _WORD(0), "release")
        return context.get_dummy_value()

    signature = numba.none(numba.int64)
    return intrinsic(lambda typing, lock: (signature, take)), intrinsic(lambda typing, lock: (signature, free))


# Each compiled copy of `_entry` has its own meanings for these names.
body: Any = None
arguments: Any = None
take_lock: Any = None
free_lock: Any = None


def _entry(a: int, b: int, c: int, d: int) -> Any:
    take_lock(b)
    result = body(*arguments(a, b, c, d))
    free_lock(b)
    return result


def native(function: Callable[..., int], state: Struct, example: tuple[Any, ...], *, locked: bool = False) -> Native:
    """`state` chooses the game. `example` holds the rule's arguments: integers, structs, arrays and `OnStack`s.

    An array becomes a bare pointer. If `locked`, the second integer is the address of a struct whose first field is a
    lock, and threads take turns.
    """
    plain = [each.example if isinstance(each, OnStack) else each for each in example]
    twin, signature, game, sources = entry_point(function, (state, *plain), pipeline.RulePipeline)
    kinds = [
        numba.types.CPointer(kind.dtype) if isinstance(each, np.ndarray) else kind
        for each, kind in zip(example, signature[1:], strict=True)
    ]
    details = locked, [type(each).__name__ for each in example], cpu_target.target_context.codegen().magic_tuple()
    digest = hashlib.sha256(sources + Path(__file__).read_bytes() + str(details).encode()).hexdigest()[:16]

    options = {**OPTIONS, "no_cpython_wrapper": True, "forceinline": True}
    names = {"__name__": __name__, "body": CPUDispatcher(twin, {}, options, pipeline.RulePipeline)}
    names["arguments"], (names["take_lock"], names["free_lock"]) = _converter(example, kinds), _spin_lock(locked)
    entry = FunctionType(_entry.__code__, names, function.__name__)
    entry.__qualname__ = f"{function.__name__}_{digest}"  # machine code is linked by name
    dispatchers = []

    def new_dispatcher() -> Any:
        dispatchers.append(CPUDispatcher(entry, {}, {**OPTIONS, "no_cfunc_wrapper": False}, pipeline.EntryPipeline))
        return dispatchers[-1]

    call = load_or_compile(new_dispatcher, numba.int64(*_INTEGERS), cache_folder() / f"{game}-{digest}", lambda: None)
    result = dispatchers[-1].overloads[_INTEGERS]
    return Native(call, result.library.get_pointer_to_function(result.fndesc.llvm_cfunc_wrapper_name), result)
