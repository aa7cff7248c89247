"""What hints, partners and reviews need of the search, wherever it runs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, cast

from vallum.bots.levels import Level
from vallum.bots.planner import Constraints, Planner, Planning, Thought
from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.registry import rules_of
from vallum.games.pandemic_family.rules.state import CardGameState

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Work(Protocol[T_co]):
    @property
    def game(self) -> str: ...

    def answer(self, planner: Planning) -> T_co: ...


def restored(game: str, snapshot: bytes) -> CardGameState:
    state: CardGameState = rules_of(game).set_up(Options())[0]
    state.restore(snapshot)
    return state


@dataclass(frozen=True)
class Query:
    game: str
    state: bytes
    level: Level
    constraints: Constraints
    lines: int

    def answer(self, planner: Planning) -> Thought:
        return planner.think(restored(self.game, self.state), self.level, 0, self.constraints, self.lines)


class Searcher(Protocol):
    def think(
        self, game: Match, level: Level, constraints: Constraints | None = None, lines: int = 1
    ) -> tuple[Thought, bool]:
        """A thought, and whether it is a shallow one."""

    def work_out(self, work: Work[T]) -> T:
        """For what has no shallow form: it waits for the full search. Raises `ChildProcessError` if there is none."""


def work_out_here(work: Work[T]) -> T:
    """In this thread, which first waits for the compiler if it must."""
    return work.answer(Planner.shipped(work.game))


class FullSearcher:
    """It never makes do with a shallow search."""

    def __init__(self, work_out: Callable[[Work[Any]], Any] = work_out_here) -> None:
        self._work_out = work_out

    def think(
        self, game: Match, level: Level, constraints: Constraints | None = None, lines: int = 1
    ) -> tuple[Thought, bool]:
        return self.work_out(Query(game.name, game.state.snapshot(), level, constraints or Constraints(), lines)), False

    def work_out(self, work: Work[T]) -> T:
        return cast(T, self._work_out(work))
