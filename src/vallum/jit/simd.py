"""Vectors of floats, for rules: 64 unless their table is narrower. They take `+`, `-`, `*` and `/`, lane by lane.

In plain Python they are NumPy arrays; `simd_intrinsics` keeps them in the processor's vector registers. Both add
in one fixed order and never through BLAS, so they agree to the last bit, on every processor.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from vallum.jit.decorators import compiled_body_of
from vallum.jit.structs import Array, RealGrid, RealRow, Row

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WIDTH = 64
_PLACES = 2**31 - 1  # a mask that tells the compiler that an index is not negative

Lanes: TypeAlias = "NDArray[np.float32]"
Matrix: TypeAlias = RealGrid


@cache
def _numpy() -> Any:
    """Imported at its first use, as the browser declares these rules but runs them only compiled."""
    return import_module("numpy")


def table(rows: int, width: int = WIDTH) -> Any:
    """Declare rows of lanes in a struct."""
    return Array("f", (rows, width))


def as_array(rows: Matrix) -> Lanes:
    """The same memory; for plain Python only."""
    return cast(Lanes, _numpy().asarray(rows))


def lanes_at(rows: Matrix, row: int) -> Lanes:
    return cast(Lanes, _numpy().array(as_array(rows)[row]))


def set_lanes(rows: Matrix, row: int, lanes: Lanes) -> None:
    as_array(rows)[row] = lanes


def spread(value: float) -> Lanes:
    return cast(Lanes, _numpy().full(WIDTH, value, "f"))


def where_positive(test: Lanes, then: Lanes, otherwise: Lanes) -> Lanes:
    return cast(Lanes, _numpy().where(test > 0, then, otherwise))


def larger(one: Lanes, other: Lanes) -> Lanes:
    return cast(Lanes, _numpy().maximum(one, other))


def larger_chance(one: Lanes, other: Lanes) -> Lanes:
    """`larger`, for numbers that are not negative. It is far quicker where the result replaces one of them."""
    return larger(one, other)


def exceeds(one: Lanes, other: Lanes) -> bool:
    """In any lane."""
    return bool((one > other).any())


def root(lanes: Lanes) -> Lanes:
    return cast(Lanes, _numpy().sqrt(lanes))


def total(lanes: Lanes) -> float:
    while half := len(lanes) // 2:
        lanes = lanes[:half] + lanes[half:]
    return float(lanes[0])


def weighted_sum(rows: Matrix, chosen: Row, factors: RealRow, start: int, end: int) -> Lanes:
    """The sum of the rows named in a stretch of `chosen`, each times its factor."""
    weights = _numpy().asarray(factors)[start:end, None].astype("f")
    return cast(Lanes, (weights * as_array(rows)[_numpy().asarray(chosen)[start:end]]).sum(axis=0))


@compiled_body_of(weighted_sum)
def _sum_row_by_row(rows: Matrix, chosen: Row, factors: RealRow, start: int, end: int) -> Lanes:
    lanes = spread(0.0)
    for index in range(start & _PLACES, end & _PLACES):
        lanes = lanes + lanes_at(rows, chosen[index & _PLACES]) * spread(factors[index & _PLACES])
    return lanes


def product(vectors: Matrix, vector: int, matrices: Matrix, first: int) -> Lanes:
    """One row of `vectors`, times the square matrix that begins at row `first`."""
    terms = as_array(vectors)[vector, :, None] * as_array(matrices)[first : first + WIDTH]
    even, odd = terms.reshape(-1, 2, WIDTH).sum(axis=0)
    return cast(Lanes, even + odd)


@compiled_body_of(product)
def _multiply_row_by_row(vectors: Matrix, vector: int, matrices: Matrix, first: int) -> Lanes:
    even, odd = spread(0.0), spread(0.0)  # two sums, so that neither waits for the other
    for lane in range(0, WIDTH, 2):
        even = even + lanes_at(matrices, first + lane) * spread(vectors[vector, lane])
        odd = odd + lanes_at(matrices, first + lane + 1) * spread(vectors[vector, lane + 1])
    return even + odd
