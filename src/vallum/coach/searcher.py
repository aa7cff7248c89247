"""What hints and partners need of the search, wherever it runs."""

from typing import Protocol

from vallum.bots.levels import Level
from vallum.bots.planner import Constraints, Thought
from vallum.engine.match import Match


class Searcher(Protocol):
    def think(
        self, game: Match, level: Level, constraints: Constraints | None = None, lines: int = 1
    ) -> tuple[Thought, bool]:
        """A thought, and whether it is a shallow one."""
