"""Moves as text. A game lists the forms of its moves, and reading and writing both follow from that list."""

import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from vallum.core.causes import CORE
from vallum.core.errors import MalformedMoveError
from vallum.core.frozen import FrozenDict
from vallum.engine.codes import kind_of, pack, unpack
from vallum.engine.other_names import OtherNames
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import LONGEST_NAME, NUMBER, SEAT, Vocabulary, closest, squash, tokens

MoveArguments: TypeAlias = Mapping[str, str | int | bool | tuple[str, ...] | None]

_MOST_WORDS_IN_A_NAME = 6
_FIRST_WIDE = "\u3000"
_KATAKANA = {hiragana: hiragana + 0x60 for hiragana in range(0x3041, 0x3097)} | dict.fromkeys(
    map(ord, "・、()「」"), " "
)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_KATAKANA)


def _argument_name(slot: Vocabulary) -> str:
    """A `city-card` is a `card`."""
    return "count" if slot is NUMBER else slot.kind.rpartition("-")[2]


def _argument(slot: Vocabulary, value: int) -> str | int | bool | tuple[str, ...] | None:
    if slot is NUMBER:
        return value
    if any(" " in name for name in slot.names.values()):
        return tuple(slot[value].split())
    return bool(slot[value]) if "" in slot.spellings and len(slot) == 2 else slot[value] or None


class Form:
    """One shape of move: fixed words, then up to three arguments.

    Its first word is the move's public `kind`, and `names` are those of all that follows. By default a second word is
    an `event`, and an argument is named after its vocabulary.
    """

    def __init__(self, verb: int, words: str, *slots: Vocabulary, names: str = "") -> None:
        self.kind, *self._fixed = words.split()
        self._names = names.split() or ["event"] * len(self._fixed) + [*map(_argument_name, slots)]
        self.verb = verb
        self.words = words
        self.slots = slots
        self.parts = (*(Vocabulary("word", [word]) for word in words.split()), *slots)

    def write(self, values: Sequence[int]) -> str:
        return " ".join(filter(None, [self.words, *map(Vocabulary.__getitem__, self.slots, values)]))

    def arguments(self, values: Sequence[int]) -> MoveArguments:
        fixed = [int(word) if word.isdecimal() else word for word in self._fixed]
        return FrozenDict(zip(self._names, [*fixed, *map(_argument, self.slots, values)], strict=True))

    @property
    def usage(self) -> str:
        def placeholder(slot: Vocabulary) -> str:
            kind = CORE.entries.get(f"slot.{slot.kind}", slot.kind.upper())
            if "" not in slot.spellings:
                return kind
            return f"[{slot[1] if len(slot) == 2 else kind}]"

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


def _match_in_any_order(form: Form, words: Sequence[str]) -> int | None:
    """As in "assign 4 to the Huns". No two parts of a form are of one kind, so their order tells nothing."""
    if not any(_readings(form.parts[0], words)):
        return None
    for order in itertools.permutations(range(1, len(form.parts))):
        if (values := _match([form.parts[place] for place in (0, *order)], words)) is not None:
            in_order = [value for _, value in sorted(zip((0, *order), values, strict=True))]
            return pack(form.verb, *in_order[len(form.parts) - len(form.slots) :])
    return None


def _longest(phrases: Mapping[str, Any], words: Sequence[str]) -> int:
    """How many of the first words spell one of the phrases."""
    return next((n for n in range(min(_MOST_WORDS_IN_A_NAME, len(words)), 0, -1) if "".join(words[:n]) in phrases), 0)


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
    def __init__(self, catalogue: Catalogue, other_names: OtherNames, forms: Iterable[Form]) -> None:
        self._catalogue, self.other_names = catalogue, other_names
        self.forms: Mapping[int, Form] = {form.verb: form for form in forms}
        self._written: dict[int, str] = {}
        self._known: dict[str, int] = {}
        self._described: dict[int, tuple[str, MoveArguments]] = {}

    def write(self, move: int) -> str:
        if move not in self._written:
            text = self.forms[kind_of(move)].write(unpack(move)[1:])
            self._written[move], self._known[text] = text, move
        return self._written[move]

    def describe(self, move: int) -> tuple[str, MoveArguments]:
        """Its public kind and arguments."""
        if move not in self._described:
            form = self.forms[kind_of(move)]
            self._described[move] = form.kind, form.arguments(unpack(move)[1:])
        return self._described[move]

    def is_move(self, number: int) -> bool:
        """Whether any integer is a move or chance step that can be written."""
        verb, *values = unpack(number)
        if verb not in self.forms:
            return False
        slots = self.forms[verb].slots
        is_named = all(value in slot.names for slot, value in zip(slots, values, strict=False))
        return is_named and number == pack(verb, *values[: len(slots)])

    def read(self, text: str, on_offer: Iterable[int] = ()) -> int:
        """The move that a text spells, legal or not. Those on offer settle a shared word, or suggest one."""
        if text in self._known:
            return self._known[text]
        if len(text) > LONGEST_NAME:
            raise MalformedMoveError(self._catalogue.message("malformed.too-long", limit=LONGEST_NAME))
        words = self._tokens(text)
        for form in self.forms.values():
            values = _match(form.parts, words)
            if values is not None:
                return pack(form.verb, *values[len(form.parts) - len(form.slots) :])
        readings, on_offer = self.in_our_words(text), list(on_offer)
        found = (_match_in_any_order(form, each) for each in readings for form in self.forms.values())
        if moves := [move for move in found if move is not None]:
            return next((move for move in moves if move in on_offer), moves[0])
        raise self._malformed(text.strip(), readings[0], on_offer)

    def respell(self, text: str) -> str:
        return self.write(self.read(text))

    def in_our_words(self, text: str) -> list[list[str]]:
        """Each way to put the rulebook's words in the notation's: `Plot Rome` is `give roma` or `take roma`."""
        words = self._plain(text)
        length = _longest(self._verbs, words)
        return [
            [
                *tokens(verb),
                *(word for word in words[length:] if word != "from" or verb not in self.other_names.take_from),
            ]
            for verb in self._verbs.get("".join(words[:length]), [""])
        ]

    def _tokens(self, text: str) -> list[str]:
        return tokens(text if max(text, default="") < _FIRST_WIDE else self._with_ids(text))

    def _plain(self, text: str) -> list[str]:
        """Its words, with our names for any others, and without those that mean nothing."""
        words, plain = self._tokens(re.sub("[:()]", " ", text)), list[str]()
        while words:
            length = _longest(self._names, words)
            name, words = "".join(words[: length or 1]), words[length or 1 :]
            if name in self.other_names.counted and plain and plain[-1].isdecimal():
                continue
            plain += self._names[name] if length else [name] * (name not in self.other_names.small_words)
        return plain

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        """Our own names are here too, so that no part of one is taken for another name or a small word."""
        parts = {part for form in self.forms.values() for part in form.parts if part is not NUMBER}
        ours = {word for part in parts for name in part.names.values() for word in re.split("[ /]", name) if word}
        others = {other: name for name, spellings in self.other_names.names.items() for other in spellings}
        seats = {f"player {seat[1:]}": seat for seat in SEAT.names.values()}
        return {squash(typed): tokens(name) for typed, name in (others | seats | {name: name for name in ours}).items()}

    @cached_property
    def _verbs(self) -> dict[str, list[str]]:
        """What each phrase that may begin a move stands for. An Event needs no `play`."""
        verbs: dict[str, list[str]] = {}
        for verb in dict.fromkeys(form.words for form in self.forms.values()):
            for phrase in (verb, verb.removeprefix("play "), *self.other_names.moves.get(verb, ())):
                meanings = verbs.setdefault("".join(self._plain(phrase)), [])
                meanings += [verb] * (verb not in meanings)
        return verbs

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
