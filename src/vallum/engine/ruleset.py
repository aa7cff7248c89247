"""A game as `Match` sees it: the part of its rules that is never compiled. The rest answers the hooks of `engine`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from vallum.core.causes import CORE, at, given
from vallum.core.errors import IllegalMoveError, OptionError
from vallum.engine.codes import NONE, Chances, Journal
from vallum.engine.components import Card, Map
from vallum.engine.happenings import Happening, HappeningReader
from vallum.engine.hooks import GameState, offer_chances
from vallum.engine.notation import Notation
from vallum.engine.odds import Odds
from vallum.engine.options import Options, read_count
from vallum.engine.spec import GameSpec
from vallum.i18n.catalogue import Argument, Catalogue, Message
from vallum.i18n.vocabulary import Vocabulary

S = TypeVar("S", bound=GameState)
Position: TypeAlias = dict[str, Any]

POSITION_VERSION = 1


def position_lines(position: Position) -> list[str]:
    """Field by field, for a game that has no drawing of its own."""
    return [f"{name}: {value}" for name, value in position.items() if name not in ("game", "version")]


class Ruleset(ABC, Generic[S]):
    difficulties: Vocabulary
    reasons: Vocabulary
    winning_reasons: Collection[int]
    catalogue: Catalogue
    notation: Notation
    happening_reader: HappeningReader
    closes_window: int = NONE
    """The move that ends a pause for Events, in a game that has those."""

    def __init__(self, spec: GameSpec) -> None:
        self.spec = spec
        self.name, self.revision, self.players = spec.name, spec.revision, spec.players

    def __reduce__(self) -> tuple[Any, ...]:
        """Each game has only one, so a pickle or a copy refers to it."""
        return self.spec.load, ("rules",)

    def set_up(self, options: Options) -> tuple[S, Options]:
        """The state before the first chance step, and the options checked and filled in as a record stores them."""
        options.refuse_all_but(self.spec.base_name, *(option.name for option in self.spec.options))
        for option in self.spec.options:
            if option.kind == "switch" and not isinstance(value := options.own.get(option.name), bool | None):
                raise OptionError(at(option.name, CORE.message("value.true-or-false", value=given(value))))
            if option.within and option.name in options.own:
                read_count(option.name, options.own[option.name], option.within[0], option.within[-1])
        implied = {name: True for each in self.spec.options if options.own.get(each.name) for name in each.implies}
        state, checked = self.lay_out(options.changed(**implied) if implied else options)
        return state, checked.changed(**self._own_switch())

    def _own_switch(self) -> dict[str, bool]:
        return dict.fromkeys(self.spec.chosen_by[:1], True)

    @abstractmethod
    def lay_out(self, options: Options) -> tuple[S, Options]:
        """`set_up`, once it is known that the game has these options."""

    @abstractmethod
    def read_position(self, position: Mapping[str, Any]) -> S: ...

    @abstractmethod
    def position_fields(self, state: S) -> Position:
        """All of a position but its game, version and outcome."""

    @abstractmethod
    def check(self, state: S, move: int) -> None:
        """Raise the `IllegalMoveError` that says why a move or chance step is not on offer, if it is not."""

    @abstractmethod
    def prompt(self, state: S) -> Message:
        """What the game is waiting for."""

    def chances(self, state: S) -> dict[int, float]:
        """The outcomes of the chance step awaited."""
        offer_chances(state, chances := Chances())
        return chances.by_code()

    def map_of(self, state: S) -> Map:
        return Map()

    def cards(self) -> tuple[Card, ...]:
        """Each card that the game has, whether or not set-up puts it in a deck."""
        return ()

    def odds(self, state: S) -> Odds:
        return Odds()

    def closeness(self, state: S) -> dict[str, int]:
        """Counts that say how near a game is to each of its endings. They are columns in the rows of `simulate`."""
        return {}

    def picture(self, state: S, position: Position) -> str:
        """An SVG, with the hands that the position shows."""
        from vallum.engine.svg import draw_lines  # XML is slow to import

        return draw_lines(position_lines(position))

    def set_up_as_of(self, revision: int, options: Options) -> tuple[S, Options]:
        """`set_up`, under the rules of any revision. The state carries what was different then."""
        return self.set_up(options)

    def latest_revision_for(self, state: S) -> int:
        """The latest revision whose rules the state follows."""
        return self.revision

    def last_changed(self, options: Options) -> int:
        """The revision since which games with these options have been played as they are now."""
        return self.revision

    def difficulties_with(self, options: Options) -> Vocabulary:
        """A variant may have difficulties of its own."""
        return self.difficulties

    def choices_for(self, option: str) -> Sequence[str]:
        """The names from which one of the game's own options is chosen, if it has a fixed list."""
        return ()

    def require_stated(self, state: S, stated: Collection[str]) -> None:
        """Refuse a position file that leaves out a field whose default would mislead. The names are squashed."""

    def write_position(self, state: S) -> Position:
        position = {"game": self.spec.base_name, "version": POSITION_VERSION, **self._own_switch()}
        position |= self.position_fields(state)
        return position | {"outcome": self.reasons[state.outcome]} if state.outcome else position

    # The defaults below suit a game of one seat and no secrets.

    def happenings(self, state: S, journal: Journal) -> tuple[Happening, ...]:
        return self.happening_reader.drain(journal)

    def roles(self, state: S) -> list[str] | None:
        return None

    def roles_for(self, players: int | None) -> Vocabulary:
        """Those that so many players may have. For `None`, all."""
        return Vocabulary("role", [])

    def is_spent(self, state: S, moves: Collection[str]) -> bool:
        """Whether `end`, which is among these legal moves, gives up nothing but the chance to use a power."""
        return False

    def seat_count(self, state: S) -> int:
        return 1

    def is_mid_move(self, state: S) -> bool:
        """Whether a follow-up is awaited."""
        return False

    def seat_of(self, state: S, move: int) -> int:
        """Whose a legal move is."""
        return 0

    def actor_of(self, state: S, move: int) -> int:
        """Who is said to make a legal move. Where a hand is shared, that may not be the seat that holds it."""
        return self.seat_of(state, move)

    def visible_position(self, state: S, open_seats: int) -> Position:
        """The position for somebody who sees only the hands of a set of seats."""
        return self.write_position(state)

    def is_visible(self, state: S, move: int, open_seats: int) -> bool:
        """Whether a legal move can be listed without giving away a hidden card."""
        return True

    def visible_happening(self, state: S, happening: Happening, open_seats: int) -> Happening:
        return happening


class Referee:
    """Refuses moves in the words of one game's catalogue."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def __call__(self, condition: object, rule: str, /, **args: Argument) -> None:
        """Require a condition; `rule` is the key of the refusal."""
        if not condition:
            raise IllegalMoveError(self._catalogue.message(f"refused.{rule}", **args))
