"""The worker process. It compiles the games named on its command line, and answers queries on those that are ready.

Its parent talks to it in pickles, over its standard input and output. It ends when that input does.
"""

import os
import pickle
import sys
import threading
import traceback
from dataclasses import dataclass
from typing import BinaryIO, NoReturn, Protocol, TypeVar

from vallum.bots.levels import Level
from vallum.bots.planner import Constraints, Planner, Thought
from vallum.coach.processes import lower_priority, take_input
from vallum.engine.options import Options
from vallum.games import rules_of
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


class Worker:
    """It is sent `Work`, or the name of a game to compile next. It sends an answer, or a game that is ready."""

    def __init__(self, games: list[str], replies: BinaryIO) -> None:
        self._waiting, self._replies = games, replies
        self._lock = threading.Lock()

    def _send(self, message: object) -> None:
        with self._lock:
            pickle.dump(message, self._replies)
            self._replies.flush()

    def _compile(self) -> None:
        try:
            while self._waiting:
                with self._lock:
                    game = self._waiting.pop(0)
                Planner.shipped(game).prepare()
                self._send(game)
        except BaseException as problem:
            _leave(problem)

    def serve(self, requests: BinaryIO) -> NoReturn:
        threading.Thread(target=self._compile, daemon=True).start()
        try:
            while True:
                request = pickle.load(requests)
                if not isinstance(request, str):
                    self._send(request.answer(Planner.shipped(request.game)))
                else:
                    with self._lock:
                        self._waiting.sort(key=request.__ne__)
        except BaseException as problem:
            _leave(problem)


def _leave(problem: BaseException) -> NoReturn:
    """At once, as the other thread may be deep in the compiler."""
    if not isinstance(problem, EOFError | BrokenPipeError | KeyboardInterrupt):
        traceback.print_exception(problem)
    os._exit(1)


def main() -> None:
    lower_priority(NICENESS)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    Worker(sys.argv[1:], replies).serve(take_input())
