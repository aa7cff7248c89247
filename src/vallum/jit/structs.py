"""Fixed blocks of numbers, declared as typed classes.

A field annotated `int` or `float` is 64 bits wide; `row`, `grid` and their like declare arrays, and `part` and `parts`
other structs within. In plain Python the arrays are memoryviews, which raise on overflow or a bad index. Compiled code
sees the same bytes as a NumPy record.
"""

import ctypes
import hashlib
import inspect
import math
import pickle
import struct
import zlib
from functools import cache
from operator import itemgetter
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Protocol, Self, TypeVar, cast

CACHE_LINE = 64
_LARGE_BYTES = 16

S = TypeVar("S", bound="Struct")


class OtherVersionError(pickle.UnpicklingError):
    def __str__(self) -> str:
        return "another version of Vallum made this pickle; use a record to keep a game from one version to the next"


class Row(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


class Grid(Protocol):
    def __getitem__(self, index: tuple[int, int], /) -> int: ...
    def __setitem__(self, index: tuple[int, int], value: int, /) -> None: ...


class RealRow(Protocol):
    def __getitem__(self, index: int, /) -> float: ...
    def __setitem__(self, index: int, value: float, /) -> None: ...


class RealGrid(Protocol):
    def __getitem__(self, index: tuple[int, int], /) -> float: ...
    def __setitem__(self, index: tuple[int, int], value: float, /) -> None: ...


class Array(NamedTuple):
    code: Literal["b", "q", "f", "d"]
    shape: tuple[int, ...]

    @property
    def size(self) -> int:
        return struct.calcsize(self.code) * math.prod(self.shape)

    @property
    def alignment(self) -> int:
        return CACHE_LINE if self.code == "f" else struct.calcsize(self.code)


class LargeSets(NamedTuple):
    """One large set, or a row of them. Plain Python keeps an integer or a list, apart from the bytes."""

    shape: tuple[int, ...]
    alignment: int = 8

    @property
    def size(self) -> int:
        return _LARGE_BYTES * math.prod(self.shape)

    def packed(self, value: Any) -> bytes:
        return b"".join([each.to_bytes(_LARGE_BYTES, "little") for each in (value if self.shape else [value])])

    def unpacked(self, data: memoryview) -> Any:
        sets = [int.from_bytes(data[at : at + _LARGE_BYTES], "little") for at in range(0, len(data), _LARGE_BYTES)]
        return sets if self.shape else sets[0]


class Nest:
    """A struct, or an array of them, within another. Plain Python makes its object when it is first asked for."""

    def __init__(self, kind: type["Struct"], shape: tuple[int, ...]) -> None:
        self.kind, self.shape = kind, shape

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, outer: "Struct | None", owner: type) -> Any:
        if outer is None:
            return self
        start = outer.layout.nests[self._name]
        memory = outer._bytes[start : start + self.size]
        inner: Struct | Parts[Struct] = Parts(self.kind, memory) if self.shape else self.kind(memory)
        outer._inner += (inner,)
        return outer.__dict__.setdefault(self._name, inner)

    @property
    def size(self) -> int:
        return self.kind.layout.size * math.prod(self.shape)

    @property
    def alignment(self) -> int:
        return self.kind.layout.alignment


def row(length: int) -> Any:
    """An array of 8-bit integers."""
    return Array("b", (length,))


def wide_row(length: int) -> Any:
    """An array of 64-bit integers."""
    return Array("q", (length,))


def large_set() -> Any:
    """A set with members up to 126."""
    return LargeSets(())


def large_sets(length: int) -> Any:
    """An array of those."""
    return LargeSets((length,))


def grid(rows: int, columns: int) -> Any:
    """A table of 8-bit integers."""
    return Array("b", (rows, columns))


def real_row(length: int) -> Any:
    """An array of 64-bit floats."""
    return Array("d", (length,))


def real_grid(rows: int, columns: int) -> Any:
    """A table of 64-bit floats."""
    return Array("d", (rows, columns))


def part(kind: type[S]) -> S:
    return cast(S, Nest(kind, ()))


def parts(kind: type[S], length: int) -> "Parts[S]":
    return cast("Parts[S]", Nest(kind, (length,)))


def leading(values: Row, count: int) -> list[int]:
    """The first few values of a row; for plain Python only."""
    return cast(memoryview, values)[:count].tolist()


class Layout:
    """Where each field of a struct lies in its bytes: the scalars, then the rest, widest first."""

    def __init__(self, cls: type) -> None:
        bases = [base for base in reversed(cls.__mro__) if base is not Struct]
        annotations = {name: kind for base in bases for name, kind in inspect.get_annotations(base).items()}
        blocks = {name: getattr(cls, name) for name in annotations if hasattr(cls, name)}
        self.scalars = {name: "d" if kind is float else "q" for name, kind in annotations.items() if name not in blocks}
        self.read_scalars = _getter(*self.scalars)
        self.packer = struct.Struct("".join(self.scalars.values()))
        self.blocks: list[tuple[str, Array | LargeSets | Nest, int]] = []
        end = self.packer.size
        for name, block in sorted(blocks.items(), key=lambda field: -field[1].alignment):
            end += -end % block.alignment
            self.blocks.append((name, block, end))
            end += block.size
        self.arrays = [
            (name, slice(start, start + block.size), block.code, block.shape)
            for name, block, start in self.blocks
            if isinstance(block, Array)
        ]
        self.large_sets = [
            (name, slice(start, start + block.size), block)
            for name, block, start in self.blocks
            if isinstance(block, LargeSets)
        ]
        self.nests = {name: start for name, block, start in self.blocks if isinstance(block, Nest)}
        self.alignment = max([8, *(block.alignment for block in blocks.values())])
        self.size = end + -end % self.alignment
        places = [(name, start) for name, _, start in self.blocks]
        self.checksum = zlib.crc32(repr((self.scalars, places, self.size)).encode())


def _getter(*names: str) -> Any:
    return itemgetter(*names) if len(names) > 1 else lambda values: [values[name] for name in names]


def _allocate(layout: Layout) -> memoryview:
    if layout.alignment < CACHE_LINE:
        return memoryview(bytearray(layout.size))
    memory = bytearray(layout.size + CACHE_LINE)
    start = -ctypes.addressof(ctypes.c_char.from_buffer(memory)) % CACHE_LINE
    return memoryview(memory)[start : start + layout.size]


class Struct:
    """Every field starts at zero. For speed, plain Python keeps the scalars as attributes, apart from the bytes."""

    layout: ClassVar[Layout]
    annex: Any = None
    """Unchanging data that goes with the struct and its copies, but that no rule reads: a sheet's names, say."""
    _inner: tuple["Struct | Parts[Any]", ...] = ()

    def __init_subclass__(cls) -> None:
        cls.layout = Layout(cls)

    def __init__(self, memory: memoryview | None = None) -> None:
        self._bytes = _allocate(self.layout) if memory is None else memory
        for name, place, code, shape in self.layout.arrays:
            setattr(self, name, self._bytes[place].cast(code, shape))
        self.reload()

    def flush(self) -> memoryview:
        """The bytes themselves, brought up to date."""
        self.layout.packer.pack_into(self._bytes, 0, *self.layout.read_scalars(self.__dict__))
        for name, place, block in self.layout.large_sets:
            self._bytes[place] = block.packed(self.__dict__[name])
        for inner in self._inner:
            inner.flush()
        return self._bytes

    def reload(self) -> None:
        """Catch up with a change to the bytes."""
        self.__dict__.update(zip(self.layout.scalars, self.layout.packer.unpack_from(self._bytes), strict=True))
        for name, place, block in self.layout.large_sets:
            self.__dict__[name] = block.unpacked(self._bytes[place])
        for inner in self._inner:
            inner.reload()

    def snapshot(self) -> bytes:
        return self.flush().tobytes()

    def restore(self, snapshot: bytes) -> None:
        self._bytes[:] = snapshot
        self.reload()

    def copy(self) -> Self:
        twin = type(self)()
        twin.restore(self.snapshot())
        twin.annex = self.annex
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (), (self.layout.checksum, self.snapshot(), self.annex)

    def __setstate__(self, saved: tuple[int, bytes, Any]) -> None:
        checksum, snapshot, self.annex = saved
        if checksum != self.layout.checksum:
            raise OtherVersionError
        self.restore(snapshot)


class Parts(Generic[S]):
    """An array of structs. Plain Python makes each when it is first asked for."""

    def __init__(self, kind: type[S], memory: memoryview) -> None:
        self._kind, self._bytes = kind, memory
        self._made: dict[int, S] = {}

    def __getitem__(self, index: int) -> S:
        if index not in self._made:
            size = self._kind.layout.size
            if not 0 <= index < len(self._bytes) // size:
                raise IndexError(index)
            self._made[index] = self._kind(self._bytes[index * size : (index + 1) * size])
        return self._made[index]

    def flush(self) -> None:
        for each in self._made.values():
            each.flush()

    def reload(self) -> None:
        self._made.clear()


def specialised(kind: type[S], actual: type[Struct]) -> type[S]:
    """The struct with `actual` wherever it, or a struct within it, holds one of that class's bases."""
    return cast(type[S], _specialised(cast(Any, kind), cast(Any, actual)))


@cache
def _specialised(kind: Any, actual: Any) -> Any:
    if issubclass(actual, kind):
        return actual
    nests = {name: getattr(kind, name) for name in kind.layout.nests}
    changed = {name: Nest(specialised(nest.kind, actual), nest.shape) for name, nest in nests.items()}
    return type(kind.__name__, (kind,), changed) if changed else kind


# `intrinsics` has the compiled bodies of these two.


def overwrite(target: S, source: S) -> None:
    """Copy one struct over another, from inside a rule."""
    target.restore(source.snapshot())


def digest(source: Struct) -> int:
    """A 63-bit hash of all the bytes. Its two bodies give different numbers."""
    return int.from_bytes(hashlib.blake2b(source.flush(), digest_size=8).digest()) >> 1
