"""A game's `other_names.toml`: the rulebook's words for its moves, and other names of its cities and tribes."""

import itertools
import tomllib
from importlib import resources
from typing import Any

from vallum.i18n.vocabulary import Vocabulary


class OtherNames:
    def __init__(self, *packages: str) -> None:
        """A variant's package follows its game's, and adds to its tables."""
        data: dict[str, Any] = {}
        for package in packages:
            for key, value in tomllib.loads((resources.files(package) / "other_names.toml").read_text("utf-8")).items():
                data[key] = data[key] | value if key in data else value
        self.moves: dict[str, list[str]] = data.get("moves", {})
        """By the first words of the move. A phrase that two moves share means the one that is legal."""
        self.names: dict[str, list[str]] = data.get("names", {})
        self.small_words: list[str] = data.get("small-words", [])
        """They mean nothing."""
        self.counted: list[str] = data.get("counted", [])
        """They mean nothing after a number."""
        self.take_from: list[str] = data.get("take-from", [])
        """The moves in which "from" means nothing. In others it could turn the sense round."""

    def teach(self, *vocabularies: Vocabulary) -> None:
        """Let positions and other files use the names too, as in the card `Rome/Huns`."""
        for vocabulary in vocabularies:
            for value, name in vocabulary.names.items():
                parts = [[part, *self.names.get(part, ())] for part in name.split("/")]
                vocabulary.with_aliases({" ".join(spelling): value for spelling in itertools.product(*parts)})
