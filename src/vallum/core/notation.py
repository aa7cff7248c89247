"""Moves as text. A game lists the forms of its moves, and reading and writing both follow from that list."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from vallum.core.codes import kind_of, pack, unpack
from vallum.core.errors import MalformedMoveError
from vallum.core.text import Catalogue
from vallum.core.words import LONGEST_NAME, NUMBER, Vocabulary, closest, tokens

_MOST_WORDS_IN_A_NAME = 6
_FIRST_WIDE = "\u3000"
_KATAKANA = {hiragana: hiragana + 0x60 for hiragana in range(0x3041, 0x3097)} | dict.fromkeys(
    map(ord, "・、()「」"), " "
)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_KATAKANA)


class Form:
    """One shape of move: fixed words, then up to three arguments."""

    def __init__(self, verb: int, words: str, *slots: Vocabulary) -> None:
        self.verb = verb
        self.words = words
        self.slots = slots
        self.parts = (*(Vocabulary("word", [word]) for word in words.split()), *slots)

    def write(self, values: Sequence[int]) -> str:
        return " ".join(filter(None, [self.words, *map(Vocabulary.__getitem__, self.slots, values)]))

    @property
    def usage(self) -> str:
        def placeholder(slot: Vocabulary) -> str:
            if "" not in slot.spellings:
                return slot.kind.upper()
            return f"[{slot[1] if len(slot) == 2 else slot.kind.upper()}]"

        return " ".join([self.words, *map(placeholder, self.slots)])


def _readings(part: Vocabulary, words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Each value that the first few words could spell, and how many words it takes."""
    most = 1 if part is NUMBER else _MOST_WORDS_IN_A_NAME
    for length in range(min(most, len(words)), -1, -1):
        value = part.spellings.get("".join(words[:length]))
        if value is not None:
            yield value, length


def _match(parts: Sequence[Vocabulary], words: Sequence[str]) -> list[int] | None:
    if not parts:
        return None if words else []
    for value, length in _readings(parts[0], words):
        rest = _match(parts[1:], words[length:])
        if rest is not None:
            return [value, *rest]
    return None


def _progress(form: Form, words: Sequence[str]) -> tuple[int, Vocabulary | None]:
    """How many words fit a form, and the part at which they stop fitting."""
    used = 0
    for part in form.parts:
        reading = next(_readings(part, words[used:]), None)
        if reading is None:
            return used, part
        used += reading[1]
    return used, None


class Notation:
    def __init__(self, catalogue: Catalogue, forms: Iterable[Form]) -> None:
        self._catalogue = catalogue
        self.forms: Mapping[int, Form] = {form.verb: form for form in forms}
        self._written: dict[int, str] = {}
        self._known: dict[str, int] = {}

    def write(self, move: int) -> str:
        if move not in self._written:
            text = self.forms[kind_of(move)].write(unpack(move)[1:])
            self._written[move], self._known[text] = text, move
        return self._written[move]

    def read(self, text: str, on_offer: Iterable[int] = ()) -> int:
        """The move that a text spells, legal or not. The moves on offer only serve to suggest one."""
        if text in self._known:
            return self._known[text]
        if len(text) > LONGEST_NAME:
            raise MalformedMoveError(self._catalogue.message("malformed.too-long", limit=LONGEST_NAME))
        words = tokens(text if max(text, default="") < _FIRST_WIDE else self._with_ids(text))
        for form in self.forms.values():
            values = _match(form.parts, words)
            if values is not None:
                return pack(form.verb, *values[len(form.parts) - len(form.slots) :])
        raise self._malformed(text.strip(), words, on_offer)

    @cached_property
    def _japanese(self) -> dict[str, str]:
        """Each name's id, the longest name first."""
        entries = self._catalogue.entries_in("ja").items()
        names = {_folded(name): key.partition(".")[2] for key, name in entries if key.startswith(("name.", "tribe."))}
        spellings = {name.replace(" ", " *"): found for name, found in names.items() if max(name) >= _FIRST_WIDE}
        return dict(sorted(spellings.items(), key=lambda each: -len(each[0])))

    def _with_ids(self, text: str) -> str:
        text = _folded(text)
        for spelling, found in self._japanese.items():
            text = re.sub(spelling, f" {found} ", text)
        return text

    def every_move(self, words: str | None = None) -> Iterator[int]:
        """All that can be written, or all of one form, whether or not it could ever be legal."""
        for form in (form for form in self.forms.values() if words in (None, form.words)):
            for values in itertools.product(*(slot.names for slot in form.slots)):
                yield pack(form.verb, *values)

    def _malformed(self, text: str, words: Sequence[str], on_offer: Iterable[int]) -> MalformedMoveError:
        message = self._catalogue.message
        form = max(self.forms.values(), key=lambda form: _progress(form, words)[0])
        used, part = _progress(form, words)
        guess = closest(text, map(self.write, on_offer), cutoff=0.75)
        if used < len(tokens(form.words)) and not (used and words[used:] == []):
            problem = message("malformed.unknown", typed=text)
        elif part is not None and words[used:]:
            typed = " ".join(words[used:])
            problem = message("malformed.name", typed=typed, kind=part.kind, usage=form.usage)
            name = closest(typed, part.names.values(), cutoff=0.75)
            guess = guess or (name and " ".join([*words[:used], name]))
        else:
            alike = tuple(other.usage for other in self.forms.values() if _progress(other, words)[0] == used)
            problem = message("malformed.usage", typed=text, usage=alike)
        return MalformedMoveError(message("malformed.guess", problem=problem, guess=guess) if guess else problem)
