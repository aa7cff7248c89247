"""What every game's presenter does: it describes moves by their parts, and finds out why one is refused."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any, cast

from vallum.core.errors import IllegalMoveError
from vallum.engine.codes import unpack
from vallum.engine.happenings import Happening
from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.ruleset import Position, Ruleset
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import NUMBER
from vallum.tables.presenting.setups import setups
from vallum.tables.types.presenter import Facts, GamePart, Option, WordTables

_FACETS = {"city-card": "card", "event": "card", "mutation-event": "card", "strain-card": "card", "barbarians": "band"}


@cache
def option(rules: Ruleset[Any], move: int) -> Option:
    """A move by its parts, for the page to sort by. The result is shared, so it must not be changed."""
    verb, *values = unpack(move)
    form = rules.notation.forms[verb]
    parts: dict[str, object] = {"moves": [rules.notation.write(move)], "verb": form.words}
    for slot, value in zip(form.slots, values, strict=False):
        if slot is NUMBER or slot[value]:
            parts[_FACETS.get(slot.kind, slot.kind)] = value if slot is NUMBER else slot[value]
    return cast(Option, parts)


def refusal(game: Match, move: int, words: Catalogue) -> str | None:
    try:
        game.rules.check(game.state, move)
    except IllegalMoveError as problem:
        return words.tell(problem.reason)
    return None


class Presenter(ABC):
    rules: Ruleset[Any]

    def facts(self) -> Facts:
        """What never changes: the options, and the game's words."""
        words: dict[str, dict[str, str]] = {table: {} for table in WordTables.__annotations__}
        for key, text in self.rules.catalogue.entries.items():
            table, _, name = key.partition(".")
            if table in words:
                words[table][name] = text
        return {
            "title": self.rules.catalogue.say("title"),
            "players": list(self.rules.players),
            "difficulties": list(self.rules.difficulties.names.values()),
            "usual_difficulty": cast(str, self.rules.set_up(Options())[1].difficulty),
            "variant_of": self.rules.spec.variant_of,
            "lessons": {key: self.rules.catalogue.say(f"option.{key}") for key in self.rules.spec.lessons},
            "roles": [],
            "setups": setups(self.rules),
            "words": cast(WordTables, words),
        }

    @abstractmethod
    def board(self, game: Match, position: Position) -> GamePart:
        """What to draw, from the position as one screen may see it."""

    @abstractmethod
    def controls(self, game: Match, moves: Sequence[int], open_seats: int, words: Catalogue) -> GamePart:
        """The legal moves that one screen may make, sorted into its controls."""

    def names(self) -> dict[str, str]:
        """Those that differ from the terminal's, where they have to be typed."""
        return {}

    def roles_before(self, happening: Happening, roles: tuple[str, ...]) -> tuple[str, ...]:
        """From those after it. The log calls a seat by the role that it had at the time."""
        return roles

    def odds(self, game: Match) -> GamePart:
        """For the odds layer, if the game has one."""
        return {}
