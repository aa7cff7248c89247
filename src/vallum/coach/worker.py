"""The worker process. It compiles the games' searches one by one, and answers queries on those that are ready."""

import threading
from dataclasses import dataclass
from typing import NoReturn, Protocol, TypeVar

from vallum.bots.levels import Level
from vallum.bots.planner import Constraints, Planner, Thought
from vallum.core.processes import Parent
from vallum.engine.options import Options
from vallum.engine.registry import rules_of
from vallum.games.pandemic_family.rules.state import CardGameState

NICENESS = 5

T_co = TypeVar("T_co", covariant=True)


class Work(Protocol[T_co]):
    @property
    def game(self) -> str: ...

    def answer(self, planner: Planner) -> T_co: ...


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

    def answer(self, planner: Planner) -> Thought:
        return planner.think(restored(self.game, self.state), self.level, 0, self.constraints, self.lines)


def serve(parent: Parent, waiting: list[str]) -> NoReturn:
    """It is sent `Work`, or the name of a game to compile next. It sends an answer, or a game that is ready."""
    reordering = threading.Lock()

    def compile_games() -> None:
        while True:
            with reordering:
                if not waiting:
                    return
                game = waiting.pop(0)
            Planner.shipped(game).prepare()
            parent.send(game)

    parent.start_thread(compile_games)
    while True:
        request = parent.receive()
        if isinstance(request, str):
            with reordering:
                waiting.sort(key=request.__ne__)
        else:
            parent.send(request.answer(Planner.shipped(request.game)))
