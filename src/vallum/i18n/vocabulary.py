"""Names as people type them: any case, accents or spacing."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from vallum.core.causes import CORE, given
from vallum.i18n.catalogue import Message
from vallum.jit.bits import members

_SEPARATORS = re.compile(r"[\s_.,/\u2010-\u2015\u2212]+|-(?!\d)|(?<=\S)-")
LONGEST_NAME = 200


def tokens(text: str) -> list[str]:
    """The bare words of a text: `Drive São-Paulo` gives `drive`, `sao`, `paulo`."""
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text)
        text = "".join(character for character in decomposed if unicodedata.category(character) not in ("Mn", "Cf"))
    return [word for word in _SEPARATORS.split(text.casefold()) if word]


def squash(text: str) -> str:
    return "".join(tokens(text))


def closest(text: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The candidate that was probably meant."""
    typed = squash(text[:LONGEST_NAME])
    by_spelling = {squash(candidate): candidate for candidate in candidates}
    longer = [spelling for spelling in by_spelling if typed and spelling.startswith(typed)]
    found = longer if len(longer) == 1 else difflib.get_close_matches(typed, by_spelling, 1, cutoff)
    return by_spelling[found[0]] if found else None


def abbreviated_by(text: str, moves: Sequence[str], *, cautious: bool = False) -> list[str]:
    """The moves whose words begin as the typed ones do, in order. Whole words, and a match of the verb, win.

    If `cautious`, only a whole move wins: "san" could then be Santiago too.
    """
    typed = tokens(text)
    if cautious and (same := [move for move in moves if tokens(move) == typed]):
        return same

    def fits(move: str, *, whole: bool, from_verb: bool) -> bool:
        words = tokens(move)
        if from_verb and not words[0].startswith(typed[0]):
            return False
        rest = iter(words)
        return all(any(word == part if whole else word.startswith(part) for word in rest) for part in typed)

    for whole, from_verb in ((True, True), (True, False), (False, True), (False, False))[2 * cautious :]:
        if found := [move for move in moves if typed and fits(move, whole=whole, from_verb=from_verb)]:
            return found
    return []


def with_guess(problem: Message, typed: object, candidates: Iterable[str]) -> Message:
    guess = closest(typed, candidates) if isinstance(typed, str) else None
    return CORE.message("error.guess", problem=problem, guess=guess) if guess else problem


class Vocabulary:
    """The names of one kind of thing, each with the number that rules know it by.

    A vocabulary that names a value with the empty string is optional in a move.
    """

    def __init__(self, kind: str, names: Iterable[str] | Mapping[int, str]) -> None:
        self.kind = kind
        self.names = dict(names if isinstance(names, Mapping) else enumerate(names))
        self._values = {name: value for value, name in self.names.items()}
        self.spellings = {squash(name): value for value, name in self.names.items()}

    def __getitem__(self, value: int) -> str:
        return self.names[value]

    def __len__(self) -> int:
        return len(self.names)

    def with_aliases(self, aliases: Mapping[str, int]) -> Self:
        self.spellings |= {squash(alias): value for alias, value in aliases.items()}
        return self

    def subset(self, kind: str, mask: int) -> "Vocabulary":
        return Vocabulary(kind, {value: self[value] for value in members(mask)})

    def listed(self, mask: int) -> list[str]:
        return [self.names[value] for value in members(mask)]

    def read(self, name: object) -> int:
        """The number of a name; a `ValueError` says what was probably meant."""
        if isinstance(name, str) and name in self._values:  # as the program itself writes it, which is quick to find
            return self._values[name]
        if isinstance(name, str) and len(name) <= LONGEST_NAME and squash(name) in self.spellings:
            return self.spellings[squash(name)]
        problem = CORE.message("error.unknown-name", typed=given(name), kind=self.kind)
        if len(self) <= 8:
            choices = tuple(filter(None, self.names.values()))
            raise ValueError(CORE.message("error.choose", problem=problem, choices=choices))
        raise ValueError(with_guess(problem, name, self.names.values()))


SEAT = Vocabulary("seat", ["p1", "p2", "p3", "p4", "p5"])
NUMBER = Vocabulary("number", map(str, range(100)))
