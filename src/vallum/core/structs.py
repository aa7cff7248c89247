"""Fixed blocks of integers, declared as typed classes.

A field annotated `int` is 64 bits wide; `row`, `wide_row` and `grid` declare arrays. In plain Python the arrays are
memoryviews, which raise on overflow or a bad index. Compiled code sees the same bytes as a NumPy record.
"""

import inspect
import math
import struct
from operator import itemgetter
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, Self, TypeVar, cast


class Row(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...


class Grid(Protocol):
    def __getitem__(self, index: tuple[int, int], /) -> int: ...
    def __setitem__(self, index: tuple[int, int], value: int, /) -> None: ...


class Array(NamedTuple):
    code: Literal["b", "q"]
    shape: tuple[int, ...]

    @property
    def size(self) -> int:
        return struct.calcsize(self.code) * math.prod(self.shape)


def row(length: int) -> Any:
    """An array of 8-bit integers."""
    return Array("b", (length,))


def wide_row(length: int) -> Any:
    """An array of 64-bit integers."""
    return Array("q", (length,))


def grid(rows: int, columns: int) -> Any:
    """A table of 8-bit integers."""
    return Array("b", (rows, columns))


def leading(values: Row, count: int) -> list[int]:
    """The first few values of a row; for plain Python only."""
    return cast(memoryview, values)[:count].tolist()


class Layout:
    """Where each field of a struct lies in its bytes: the scalars, then the arrays, widest first."""

    def __init__(self, cls: type) -> None:
        fields = {
            name: getattr(cls, name, None)
            for base in reversed(cls.__mro__)
            if base is not Struct
            for name in inspect.get_annotations(base)
        }
        self.scalars = [name for name, array in fields.items() if array is None]
        getter = itemgetter(*self.scalars)
        self.read_scalars = getter if len(self.scalars) > 1 else lambda values: (getter(values),)
        self.packer = struct.Struct(f"{len(self.scalars)}q")
        self.arrays: list[tuple[str, Array, int]] = []
        end = self.packer.size
        arrays = [(name, array) for name, array in fields.items() if array is not None]
        for name, array in sorted(arrays, key=lambda field: field[1].code != "q"):
            self.arrays.append((name, array, end))
            end += array.size
        self.size = end + -end % 8


class Struct:
    """Every field starts at zero."""

    layout: ClassVar[Layout]
    annex: Any = None
    """Unchanging data that goes with the struct and its copies, but that no rule reads: a sheet's names, say."""

    def __init_subclass__(cls) -> None:
        cls.layout = Layout(cls)

    def __init__(self) -> None:
        self._bytes = memoryview(bytearray(self.layout.size))
        self.__dict__.update(dict.fromkeys(self.layout.scalars, 0))
        for name, array, start in self.layout.arrays:
            setattr(self, name, self._bytes[start : start + array.size].cast(array.code, array.shape))

    def snapshot(self) -> bytes:
        self.layout.packer.pack_into(self._bytes, 0, *self.layout.read_scalars(self.__dict__))
        return self._bytes.tobytes()

    def restore(self, snapshot: bytes) -> None:
        self._bytes[:] = snapshot
        self.__dict__.update(zip(self.layout.scalars, self.layout.packer.unpack_from(snapshot), strict=True))

    def copy(self) -> Self:
        twin = type(self)()
        twin.restore(self.snapshot())
        twin.annex = self.annex
        return twin


S = TypeVar("S", bound=Struct)


def overwrite(target: S, source: S) -> None:
    """Copy one struct over another, from inside a rule. `intrinsics` has its compiled body."""
    target.restore(source.snapshot())
