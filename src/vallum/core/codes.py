"""Moves and happenings as integers: a kind in the low byte, then one byte for each argument."""

from vallum.core.bits import members
from vallum.core.kernel import rule
from vallum.core.structs import Row, Struct, wide_row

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


@rule
def offer_each(moves: Moves, move: int, values: int, argument: int = 1) -> None:
    """Offer a move once for each member of a set, which fills its first (or second, or third) argument."""
    count = moves.count
    for value in members(values):
        moves.codes[count] = move | value << 8 * argument
        count += 1
    moves.count = count


class Journal(Struct):
    """What one move or chance step caused, in order. It is no part of the state, and a search leaves it off."""

    on: int
    count: int
    codes: Row = wide_row(512)


@rule
def note(journal: Journal, kind: int, first: int = 0, second: int = 0, third: int = 0, fourth: int = 0) -> None:
    if journal.on:
        journal.codes[journal.count] = pack(kind, first, second, third) | fourth << 32
        journal.count += 1
