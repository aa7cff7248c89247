"""Moves and happenings as integers: a kind in the low byte, then one byte for each argument."""

from array import array
from functools import lru_cache
from typing import cast

from vallum.jit.bits import lowest, members, size
from vallum.jit.decorators import compiled_body_of, rule
from vallum.jit.structs import RealRow, Row, Struct, leading, real_row, wide_row

NONE = -1


@rule
def pack(kind: int, first: int = 0, second: int = 0, third: int = 0) -> int:
    return kind | first << 8 | second << 16 | third << 24


@rule
def unpack(code: int) -> tuple[int, int, int, int]:
    return code & 255, code >> 8 & 255, code >> 16 & 255, code >> 24 & 255


@rule
def kind_of(code: int) -> int:
    return code & 255


class Moves(Struct):
    """The legal moves. The longest list, about 2,000, is the Regina's in a port that holds every tribe."""

    count: int
    codes: Row = wide_row(4096)


@rule
def offer(moves: Moves, move: int) -> None:
    moves.codes[moves.count] = move
    moves.count += 1


def offer_each(moves: Moves, move: int, values: int, argument: int = 1) -> None:
    """Offer a move once for each member of a set, which fills its first (or second, or third) argument."""
    if values:
        codes = _filled(move, values, argument)
        cast(memoryview, moves.codes)[moves.count : moves.count + len(codes)] = codes
        moves.count += len(codes)


@lru_cache(maxsize=8192)
def _filled(move: int, values: int, argument: int) -> "array[int]":
    return array("q", [move | value << 8 * argument for value in members(values)])


@compiled_body_of(offer_each)
def _offer_in_eights(moves: Moves, move: int, values: int, argument: int = 1) -> None:
    """Writing past the count is harmless, and much cheaper than a loop whose end the processor cannot foresee."""
    place = moves.count
    moves.count += size(values)
    while True:
        for offset in range(8):
            # The mask only tells the compiler that the index is not negative.
            moves.codes[(place & 4095) + offset] = move | lowest(values) << 8 * argument
            values &= values - 1
        if not values:
            return
        place += 8


MOST_CHANCES = 128


class Chances(Struct):
    """The outcomes of a chance step."""

    count: int
    codes: Row = wide_row(MOST_CHANCES)
    probabilities: RealRow = real_row(MOST_CHANCES)

    def by_code(self) -> dict[int, float]:
        return {code: self.probabilities[place] for place, code in enumerate(leading(self.codes, self.count))}


@rule
def offer_chance(chances: Chances, step: int, probability: float) -> None:
    chances.codes[chances.count] = step
    chances.probabilities[chances.count] = probability
    chances.count += 1


@rule
def offer_evenly(chances: Chances, kind: int, values: int) -> None:
    """One outcome for each member of a set, all as likely."""
    for value in members(values):
        offer_chance(chances, kind | value << 8, 1 / size(values))


class Journal(Struct):
    """What one move or chance step caused, in order. It is no part of the state, and a search leaves it off."""

    on: int
    count: int
    codes: Row = wide_row(512)


@rule
def note(journal: Journal, kind: int, first: int = 0, second: int = 0, third: int = 0, fourth: int = 0) -> None:
    if journal.on:
        journal.codes[journal.count] = kind | first << 8 | second << 16 | third << 24 | fourth << 32
        journal.count += 1
