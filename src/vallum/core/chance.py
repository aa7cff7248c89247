"""How a seed answers chance.

Nothing is drawn from a stream. Every shuffle and die is a hash of the seed and of what it is for, so one seed is one
deal whatever the players do, and an undo cannot roll again.
"""

import hashlib
import secrets

from vallum.core.bits import members, mix
from vallum.core.errors import OptionError, quoted
from vallum.core.kernel import rule

SEED_BITS = 256
_LARGEST = 2**63 - 1


def check_seed(seed: object) -> int:
    """The given seed as an integer, or a fresh one for `None`."""
    if seed is None:
        return secrets.randbits(48)
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise OptionError(f"seed: {quoted(seed)} is not a whole number")
    number = int(seed.__index__())
    if number.bit_length() > SEED_BITS:
        raise OptionError(f"seed: the limit is {SEED_BITS} bits")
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
def first_shuffled(cards: int, key: int) -> int:
    """The top card of a set that was shuffled with this key."""
    least = _LARGEST
    for card in members(cards):
        least = min(least, mix(key, card) & ~63 | card)
    return least & 63


@rule
def last_shuffled(cards: int, key: int) -> int:
    """The bottom card of a set that was shuffled with this key."""
    greatest = 0
    for card in members(cards):
        greatest = max(greatest, mix(key, card) & ~63 | card)
    return greatest & 63
