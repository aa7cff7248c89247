"""The chance that certain cards come up as the Infection deck goes through a list of steps.

A card is reduced to one byte of flags, so that cards which act alike are counted together. The steps are letters:

    b  a city from the bottom
    s  the same, where that city decides whether the flagged colour becomes the strain
    h  Hidden Pocket, which may bring back an eradicated strain, and so its Rate Effect
    i  Intensify
    t  a card from the top
    T  the same, where a card of the strain earns one card more
"""

from functools import lru_cache
from typing import NamedTuple

WATCHED = 1
MUTATION = 2  # it is passed over at the bottom
MUTATES = 4  # from the top, it turns a bottom card
STRAIN = 8
EXPOSED = 16  # a city of the strain that no role protects
TIED = 32  # times the number of colours that would tie for the strain, or none if the flagged one is not among them

_ALWAYS_NEEDED = WATCHED | MUTATION | MUTATES
_MOST_BOTTOMS = 4  # cards that the two Mutation cards can take from the bottom, themselves included


class Deck(NamedTuple):
    """The bottom group comes first, and the cards of each pile are sorted."""

    groups: tuple[bytes, ...]
    discards: bytes

    def shuffled(self) -> "Deck":
        return Deck((*self.groups, self.discards), b"") if self.discards else self

    def after_turning(self, group: int, card: int) -> "Deck":
        left = self.groups[group].replace(bytes([card]), b"", 1)
        groups = self.groups[:group] + ((left,) if left else ()) + self.groups[group + 1 :]
        return Deck(groups, bytes(sorted([*self.discards, card])))


class Seen(NamedTuple):
    """The chances of where a watched card comes up. After a step `s` they add up to the chance of that strain."""

    nowhere: float
    top: float
    bottom: float
    both: float


_FROM_TOP, _FROM_BOTTOM = 1, 2  # as bits of an index into `Seen`
_NOWHERE = Seen(1.0, 0.0, 0.0, 0.0)


@lru_cache(maxsize=1024)
def _with_only(flags: int, pile: bytes) -> bytes:
    return bytes(sorted(card & flags for card in pile))


def _simplified(deck: Deck, steps: str) -> Deck:
    """Forget the flags that no step will ask for, so that more decks are equal."""
    if "s" in steps or "h" in steps:
        return deck
    flags = _ALWAYS_NEEDED | STRAIN * ("T" in steps)
    groups, above = [], 0
    for pile in reversed(deck.groups):
        is_too_deep = "i" not in steps and above >= len(steps) + _MOST_BOTTOMS
        groups.append(_with_only(_ALWAYS_NEEDED if is_too_deep else flags, pile))
        above += len(pile)
    return Deck(tuple(reversed(groups)), _with_only(flags, deck.discards))


def chances_seen(deck: Deck, steps: str) -> Seen:
    return _seen(_simplified(deck, steps), steps)


@lru_cache(maxsize=32768)
def _seen(deck: Deck, steps: str) -> Seen:
    if not steps:
        return _NOWHERE
    step, later = steps[0], steps[1:]
    if step == "i":
        return chances_seen(deck.shuffled(), later)
    if step == "h":
        returns = any(card & EXPOSED for card in deck.discards)
        return chances_seen(deck, later.replace("t", "T") if returns else later)
    from_bottom = step in "bs"
    if from_bottom and all(card & MUTATION for pile in (*deck.groups, deck.discards) for card in pile):
        return _seen(deck, later)
    if not deck.groups:
        return _seen(deck.shuffled(), steps) if deck.discards else _NOWHERE
    group = 0 if from_bottom else len(deck.groups) - 1
    pile, found = deck.groups[group], [0.0] * len(_NOWHERE)
    for card in set(pile):
        chance = pile.count(card) / len(pile)
        if step == "s" and not card & MUTATION:
            if card < TIED:
                continue
            chance /= card // TIED
        place = (_FROM_BOTTOM if from_bottom else _FROM_TOP) if card & WATCHED else 0
        for elsewhere, share in enumerate(_seen(deck.after_turning(group, card), _steps_after(card, steps))):
            found[elsewhere | place] += chance * share
    return Seen(*found)


def _steps_after(card: int, steps: str) -> str:
    step, later = steps[0], steps[1:]
    if step in "bs":
        return steps if card & MUTATION else later
    if step == "T" and card & STRAIN:
        return later.lower() + "t"
    return "b" + later if card & MUTATES else later
