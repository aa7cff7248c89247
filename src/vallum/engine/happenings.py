"""What a move caused, read out of the journal."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from vallum.core.frozen import FrozenDict
from vallum.engine.codes import Journal, kind_of
from vallum.i18n.catalogue import Argument, Catalogue, Message
from vallum.i18n.vocabulary import Vocabulary
from vallum.jit.structs import leading


@dataclass(frozen=True, repr=False)
class Happening(Message):
    """One thing that happened: its `kind`, such as `cube-added`, and `args` in the spelling of the notation."""

    @property
    def kind(self) -> str:
        return self.key.removeprefix("happened.")

    def as_json(self) -> dict[str, Any]:
        return {"kind": self.kind, **self.args}

    def __repr__(self) -> str:
        return f"Happening({self.kind!r}, {dict(self.args)})"


class HappeningReader:
    """Knows a game's kinds of happening: `fields` names the arguments of each, in the order that rules note them.

    An argument is spelled by the vocabulary of its name, or else is a number.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        kinds: Mapping[int, str],
        fields: Mapping[int, str],
        vocabularies: Mapping[str, Vocabulary],
    ) -> None:
        self._catalogue = catalogue
        self._kinds = kinds
        self.vocabularies = vocabularies
        self._read = cache(self._decode)
        self.fields = {self._kinds[kind]: names.split() for kind, names in fields.items()}

    def happening(self, kind: str, args: Mapping[str, Argument]) -> Happening:
        return Happening(f"happened.{kind}", FrozenDict(args), self._catalogue)

    def drain(self, journal: Journal) -> tuple[Happening, ...]:
        codes = leading(journal.codes, journal.count)
        journal.count = 0
        return tuple(map(self._read, codes))

    def _decode(self, code: int) -> Happening:
        kind = self._kinds[kind_of(code)]
        args: dict[str, Argument] = {}
        for name, value in zip(self.fields[kind], code.to_bytes(8, "little")[1:], strict=False):
            args[name] = self.vocabularies[name][value] if name in self.vocabularies else value
        return self.happening(kind, args)
