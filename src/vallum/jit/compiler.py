"""Compiles rules with Numba, for one game at a time, and caches the result.

Each rule gets a twin: the same code, with its global names bound to what Numba understands. Rules become their twins,
hooks the game's own bodies, tuples and bytes arrays, and primitives their `intrinsics`.
"""

import dis
import hashlib
import sys
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple, ParamSpec, TypeVar

import numba
import numpy as np
from numba.core import event
from numba.core.registry import CPUDispatcher, cpu_target

from vallum.core.folders import cache_folder
from vallum.jit import bits, intrinsics, large_sets, pipeline, simd_intrinsics
from vallum.jit.cache import load_or_compile
from vallum.jit.decorators import COMPILED_BODIES, RULES, Hook
from vallum.jit.enums import EnumerationType
from vallum.jit.structs import CACHE_LINE, Array, LargeSets, Layout, Nest, Struct

P = ParamSpec("P")
R = TypeVar("R")

OPTIONS = {"nopython": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_HEAVIEST_INLINED = 2000  # bytecode instructions; inlining heavier rules costs compile time and gains little
_MARGIN = bytes(128)
_LOCK = threading.Lock()
_INTRINSICS = intrinsics.BODIES | simd_intrinsics.BODIES
_GLUE = (__file__, intrinsics.__file__, large_sets.__file__, simd_intrinsics.__file__, pipeline.__file__)


def _element(block: Array | LargeSets | Nest) -> Any:
    if isinstance(block, LargeSets):
        return large_sets.DTYPE
    return _dtype(block.kind.layout) if isinstance(block, Nest) else block.code


@cache
def _dtype(layout: Layout) -> Any:
    fields: dict[str, Any] = {name: (code, 8 * index) for index, (name, code) in enumerate(layout.scalars.items())}
    for name, block, start in layout.blocks:
        element = _element(block)
        fields[name] = ((element, block.shape) if block.shape else element, start)
    formats, offsets = zip(*fields.values(), strict=True)
    spec: Any = {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": layout.size}
    return np.dtype(spec, align=True)


def array_of(kind: type[Struct], count: int) -> Any:
    """Any number of structs, as a NumPy array for compiled code alone."""
    return np.zeros(count, _dtype(kind.layout))


def _is_passed_in_place(value: Struct) -> bool:
    """One that fills whole cache lines is. Others are copied, with margins, so that no two threads share a line."""
    return value.layout.alignment == CACHE_LINE


def _to_native(value: object) -> Any:
    """Numba takes any array's memory for a record. A true record would describe all its fields on every call."""
    if not isinstance(value, Struct):
        return value
    if _is_passed_in_place(value):
        return np.frombuffer(value.flush(), np.uint8)
    padded = bytearray(_MARGIN + value.snapshot() + _MARGIN)
    return np.frombuffer(padded, np.uint8, count=value.layout.size, offset=len(_MARGIN))


def _type_of(value: object) -> Any:
    return numba.from_dtype(_dtype(value.layout)) if isinstance(value, Struct) else numba.typeof(value)


class _Twin(CPUDispatcher):
    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Numba would compile another copy for each literal or 8-bit argument.
        plain = map(numba.types.unliteral, args)
        widened = [numba.int64 if isinstance(arg, numba.types.Integer) else arg for arg in plain]
        return super().get_call_template(widened, kws)


class _Linked(NamedTuple):
    """What a global name means to Numba."""

    value: Any
    digest: str
    weight: int = 0  # of the code that it stands for, with all that it calls


class _Linker:
    """Makes the twins for one class of state."""

    def __init__(self, state_type: type[Struct], rule_pipeline: type[pipeline.RulePipeline]) -> None:
        self.state_type, self._pipeline = state_type, rule_pipeline
        self.game = state_type.__module__.replace(".", "_")
        self._twins: dict[Callable[..., Any], _Linked] = {}

    def rebind(self, function: Any) -> _Linked:
        code = function.__code__
        names: dict[str, Any] = {"__name__": function.__module__}
        digest = hashlib.sha256(repr((code.co_code, code.co_consts, code.co_names, function.__defaults__)).encode())
        weight = 0
        for instruction in dis.get_instructions(code):
            weight += 1
            if instruction.opname == "LOAD_GLOBAL" and instruction.argval in function.__globals__:
                linked = self._link(function.__globals__[instruction.argval], instruction.argval)
                names[instruction.argval] = linked.value
                digest.update(linked.digest.encode())
                weight += linked.weight
        twin = FunctionType(code, names, function.__name__, function.__defaults__)
        # Machine code is linked by name, and the cached code of several games may meet in one process.
        twin.__qualname__ = f"{function.__qualname__}_{digest.hexdigest()[:12]}_{self.game}"
        return _Linked(twin, digest.hexdigest(), weight)

    def _link(self, value: Any, name: str) -> _Linked:
        if isinstance(value, int):
            is_large = value.bit_length() > bits.SMALL_SET
            return _Linked(large_sets.Constant(value) if is_large else int(value), str(int(value)))
        if isinstance(value, float):
            return _Linked(value, str(value))
        if isinstance(value, tuple):
            return _Linked(np.array(value), str(value))
        if isinstance(value, bytes):
            return _Linked(np.frombuffer(value, np.int8), value.hex())
        if isinstance(value, EnumerationType):
            constants = ModuleType(value.__name__)
            vars(constants).update(value.numbers)
            return _Linked(constants, str(value.numbers))
        if isinstance(value, Hook):
            value = value.body_for(self.state_type)
        if value is bits.card_bit and self.state_type.layout.large_sets:
            return _Linked(large_sets.card_bit, "large card_bit")
        if callable(value) and value in _INTRINSICS:
            return _Linked(_INTRINSICS[value], value.__name__)
        if callable(value) and (body := COMPILED_BODIES.get(value, value)) in RULES:
            if body not in self._twins:
                twin, digest, weight = self.rebind(body)
                options = {**OPTIONS, "no_cpython_wrapper": True, "forceinline": weight < _HEAVIEST_INLINED}
                self._twins[body] = _Linked(_Twin(twin, {}, options, self._pipeline), digest, weight)
            return self._twins[body]
        raise TypeError(f"a rule uses {name}, which is not a rule, a number, a table or an enumeration")


_linker: Any = cache(_Linker)


class EntryPoint(NamedTuple):
    """A rule that is called from outside, as any back end needs it."""

    twin: Any
    signature: tuple[Any, ...]
    game: str
    sources: bytes
    """Changes whenever anything does that goes into the code, except for the processor."""


def entry_point(
    function: Callable[..., Any], example: tuple[Any, ...], rule_pipeline: type[pipeline.RulePipeline]
) -> EntryPoint:
    """Nothing is compiled yet. The rules that it calls will go through `rule_pipeline`."""
    linker = _linker(type(example[0]), rule_pipeline)
    twin, digest, _ = linker.rebind(function)
    signature = tuple(map(_type_of, example))
    glue = b"".join(Path(source).read_bytes() for source in _GLUE)
    versions = numba.__version__, sys.implementation.cache_tag
    return EntryPoint(twin, signature, linker.game, f"{twin.__module__}{digest}{signature}{versions}".encode() + glue)


class _Announcer(event.Listener):
    """Calls back once if anything is really compiled, rather than read from the cache."""

    def __init__(self, callback: Callable[[], None] | None) -> None:
        self.callback = callback

    def on_start(self, started: Any = None) -> None:
        callback, self.callback = self.callback, None
        if callback:
            callback()

    def on_end(self, ended: Any) -> None:
        """Only the start is announced."""


_entries: dict[tuple[Any, ...], Any] = {}


def _build(function: Callable[..., Any], example: tuple[Any, ...], announce: Callable[[], None]) -> Any:
    twin, signature, game, sources = entry_point(function, example, pipeline.RulePipeline)
    processor = cpu_target.target_context.codegen().magic_tuple()  # as machines of several kinds may share a home
    folder = cache_folder() / f"{game}-{hashlib.sha256(sources + str(processor).encode()).hexdigest()[:16]}"

    def new_dispatcher() -> Any:
        return CPUDispatcher(twin, {}, {**OPTIONS, "nogil": True}, pipeline.EntryPipeline)

    return load_or_compile(new_dispatcher, signature, folder, announce)


def compiled(
    function: Callable[P, R], example: tuple[Any, ...], on_compile: Callable[[], None] | None = None
) -> Callable[P, R]:
    """The compiled form of a rule, called just as the rule is. It releases the GIL while it runs.

    `example` holds arguments of the right types, the state first. `on_compile` is called if the cache cannot help.
    """
    key = (function, *map(type, example))
    announcer = _Announcer(on_compile)
    with _LOCK, event.install_listener("numba:compile", announcer):
        if key not in _entries:
            _entries[key] = _build(function, example, announcer.on_start)
    entry = _entries[key]

    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        natives = [_to_native(value) for value in args]
        result: R = entry(*natives)
        for value, native in zip(args, natives, strict=True):
            if isinstance(value, Struct) and _is_passed_in_place(value):
                value.reload()
            elif isinstance(value, Struct):
                value.restore(native.tobytes())
        return result

    return call
