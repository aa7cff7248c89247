"""A game in progress, as users have it."""

from collections.abc import Iterable
from typing import Literal, Self

from vallum.core.files import FilePath
from vallum.engine.components import Card, Map
from vallum.engine.happenings import Happening
from vallum.engine.match import Match, Move, Outcome, Step, View
from vallum.engine.odds import Odds
from vallum.engine.ruleset import Position
from vallum.i18n.catalogue import Message


class Game:
    """A game in progress. Make one with `new_game`, `from_position` or `load`."""

    def __init__(self, match: Match) -> None:
        self._match = match

    @property
    def name(self) -> str:
        return self._match.spec.base_name

    @property
    def seed(self) -> int:
        """It tells every card and die to come, so keep it from the players."""
        return self._match.seed

    @property
    def awaiting(self) -> Literal["decision", "chance"] | None:
        return self._match.awaiting

    @property
    def outcome(self) -> Outcome | None:
        return self._match.outcome

    @property
    def prompt(self) -> Message:
        """Whose decision it is and what is asked, or how the game ended."""
        return self._match.prompt

    @property
    def history(self) -> tuple[Step, ...]:
        return self._match.history

    @property
    def map(self) -> Map:
        """What is printed on the board or the sheet: cities, their links and colours, paths and tracks."""
        return self._match.rules.map_of(self._match.state)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Each card that this game has, whether or not this deal uses it."""
        return self._match.rules.cards()

    def legal_moves(self) -> list[Move]:
        """The whole team's moves; empty unless a decision is awaited."""
        return self._match.legal_moves()

    def chances(self) -> dict[str, float]:
        """The outcomes of the chance step awaited, with their probabilities; else empty."""
        return self._match.chances()

    def play(self, move: Move | str) -> tuple[Happening, ...]:
        """Make a move or chance step, and return all that it caused. An illegal one raises and changes nothing."""
        return self._match.play(move)

    def undo(self) -> None:
        """Take back the last `play` or correction, with all that the engine and the seed did in answer to it."""
        self._match.undo()

    def copy(self, *, seed: int | None = None) -> Self:
        """An independent game. With a new seed, all that is unseen is dealt afresh."""
        return type(self)(self._match.copy(seed=seed))

    def position(self) -> Position:
        """Everything that the table knows, as plain JSON."""
        return self._match.position()

    def view(self, seat: str | None, *, shown: Iterable[str] = ()) -> View:
        """What one seat may see, or a watcher for `None`: no hand but its own and those of the `shown` seats."""
        return self._match.view(seat, shown=shown)

    def odds(self) -> Odds:
        """The exact odds of what is left of this turn."""
        return self._match.odds()

    def record(self, *, with_seed: bool = True) -> str:
        """The text that `save` writes. Without the seed it replays just the same, but tells nothing to come."""
        return self._match.record(with_seed=with_seed)

    def save(self, path: FilePath) -> None:
        """Write the record, keeping the comments of this game's file. If that fails, the file is left as it was."""
        self._match.save(path)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        return repr(self._match)

    def _repr_svg_(self) -> str:
        return self._match.svg()


def match_of(game: Game | Match) -> Match:
    """The working side of a game. It is the same game, not a copy."""
    return game._match if isinstance(game, Game) else game  # noqa: SLF001 - the one way past the public interface
