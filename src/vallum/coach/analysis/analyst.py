"""What a game provides so that it can be analysed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from vallum.coach.analysis.limits import AHEAD
from vallum.coach.analysis.lines import Line
from vallum.coach.remarks import Remark
from vallum.coach.searcher import Searcher
from vallum.engine.match import Match

Method = Literal["sampled", "exact", "estimated"]


class Suggestion(NamedTuple):
    codes: tuple[int, ...]
    chance: float
    summary: list[Remark]
    after_dice: tuple[int, ...] = ()


class Figure(NamedTuple):
    """With its interval, where one can be given."""

    value: float
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Sampling:
    """For a game whose chances are sampled."""

    samples: int
    seed: int = 0
    ahead: int = AHEAD
    """How many turns are played, the line's own included, before the network values the next."""
    spread: Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]] = map
    """It does the pieces of the work, in any order, and gives their results in order."""


@dataclass(frozen=True)
class Scores:
    method: Method
    chances: Sequence[Figure]
    difference: Callable[[int, int], Figure]
    """The chance of one line less that of another, by their places."""
    is_beyond_doubt: Callable[[float, float], bool]
    """Whether two chances are further apart than the errors that no interval covers could put them."""


class Analyst(ABC):
    @abstractmethod
    def suggest(self, searcher: Searcher, game: Match, count: int, seen: int | None = None) -> list[Suggestion]:
        """Up to so many different ways to go on, the best first, as the hints give them.

        `seen` is the set of seats whose hands may be looked at, if not all.
        """

    def suggest_more(self, searcher: Searcher, game: Match) -> Iterator[Suggestion]:
        """For when `suggest` gives too few: any others that are worth scoring, the likeliest first."""
        return iter(())

    @abstractmethod
    def score(self, searcher: Searcher, lines: Sequence[Line], sampling: Sampling) -> Scores:
        """The lines all start from one position."""

    @abstractmethod
    def summary(self, line: Line) -> list[Remark]:
        """What a line does."""

    def is_cut_short(self, line: Line) -> bool:
        """Whether it stops at a card or die after which the same player has more to do."""
        return line.game.rules.is_mid_move(line.game.state)
