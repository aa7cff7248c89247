"""How a seed answers chance.

Nothing is drawn from a stream. Every shuffle and die is a hash of the seed and of what it is for, so one seed is one
deal whatever the players do, and an undo cannot roll again.
"""

import hashlib
import secrets
from collections.abc import Iterable
from functools import lru_cache, partial

from vallum.core.causes import CORE, at, given
from vallum.core.errors import OptionError
from vallum.jit.bits import LARGE_SET, SMALL_SET, members, mix, small
from vallum.jit.decorators import compiled_body_of, rule

SEED_BITS = 256
_LARGEST = 2**63 - 1


def check_seed(seed: object) -> int:
    """The given seed as an integer, or a fresh one for `None`."""
    if seed is None:
        return secrets.randbits(48)
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise OptionError(at("seed", CORE.message("value.not-whole", value=given(seed))))
    number = int(seed.__index__())
    if number.bit_length() > SEED_BITS:
        raise OptionError(at("seed", CORE.message("option.seed-bits", limit=SEED_BITS)))
    return number


def seed_key(seed: int) -> int:
    """Any seed, as the 63 bits that rules work with."""
    if 0 <= seed <= _LARGEST:
        return seed
    return int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:8]) >> 1


@rule
def key_for(seed: int, purpose: int, index: int) -> int:
    return mix(mix(seed, purpose), index)


@rule
def below(key: int, limit: int) -> int:
    """A number from 0 to `limit - 1`. It scales 40 bits of the key, which is faster than dividing."""
    return (key >> 23) * limit >> 40


@rule
def _rank(key: int, card: int) -> int:
    """Cards lie in the order of their ranks. The low bits name the card."""
    return mix(key, card) & ~127 | card


@lru_cache(maxsize=256)
def _shuffled(key: int, is_large: bool) -> list[int]:
    return sorted(range(LARGE_SET if is_large else SMALL_SET), key=partial(_rank, key))


def _first_among(order: Iterable[int], cards: int) -> int:
    for card in order:
        if cards >> card & 1:
            return card
    raise ValueError("an empty set has no first card")


def first_shuffled(cards: int, key: int) -> int:
    """The top card of a set that was shuffled with this key."""
    return _first_among(_shuffled(key, cards > _LARGEST), cards)


def last_shuffled(cards: int, key: int) -> int:
    """The bottom card of a set that was shuffled with this key."""
    return _first_among(reversed(_shuffled(key, cards > _LARGEST)), cards)


@compiled_body_of(first_shuffled)
def _least_rank(cards: int, key: int) -> int:
    least, first_cards = _LARGEST, small(cards)
    for card in range(64):  # a fixed count and no branch, so that it becomes vector instructions
        least = min(least, _rank(key, card) | (first_cards >> card & 1) - 1 & _LARGEST)
    for card in members(cards >> SMALL_SET):
        least = min(least, _rank(key, SMALL_SET + card))
    return least & 127


@compiled_body_of(last_shuffled)
def _greatest_rank(cards: int, key: int) -> int:
    greatest = 0
    for card in members(cards):
        greatest = max(greatest, _rank(key, card))
    return greatest & 127
