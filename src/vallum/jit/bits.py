"""Sets of numbers held as bit masks, and hashing. `intrinsics` has the compiled bodies.

A set is *small*, with members from 0 to 62, unless a struct declares it *large*, with members up to 126.
"""

from collections.abc import Iterable
from functools import lru_cache

from vallum.jit.decorators import rule

SPLITMIX = (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
_STEP, _FIRST, _SECOND = SPLITMIX
_WORD = 2**64 - 1
SMALL_SET = 63
"""How many members a small set has room for."""
LARGE_SET = 127


@rule
def bit(member: int) -> int:
    return 1 << member


@rule
def card_bit(member: int) -> int:
    """`bit` for a Player card: compiled, the set is large in a game that has large sets."""
    return 1 << member


def small(mask: int) -> int:
    """The members that a small set has room for, as a small set."""
    return mask & _WORD >> 1


@rule
def has(mask: int, member: int) -> bool:
    return (mask >> member) & 1 != 0


size = int.bit_count


def lowest(mask: int) -> int:
    """The least member of a set that is not empty."""
    return (mask & -mask).bit_length() - 1


@lru_cache(maxsize=4096)
def members(mask: int) -> tuple[int, ...]:
    """The members in rising order. A rule may only loop over the result."""
    found = []
    while mask:
        found.append(lowest(mask))
        mask &= mask - 1
    return tuple(found)


def mix(key: int, value: int) -> int:
    """A 63-bit hash of two integers' low 64 bits (SplitMix64). Every seeded deal depends on it: never change it."""
    x = (key + (value + 1) * _STEP) & _WORD
    x = (x ^ x >> 30) * _FIRST & _WORD
    x = (x ^ x >> 27) * _SECOND & _WORD
    return (x ^ x >> 31) >> 1


def mask_of(numbers: Iterable[int]) -> int:
    """Build a set; for plain Python only."""
    return sum({1 << number for number in numbers})
