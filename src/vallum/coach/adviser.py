"""Thinking without waiting for the compiler: in the worker process once it is ready, and until then shallowly here."""

import contextlib
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self, TypeVar, cast

from vallum.bots.levels import SHALLOW, Level
from vallum.bots.planner import Constraints, Planner, Thought
from vallum.coach.searcher import Query, Work
from vallum.coach.worker import NICENESS, serve
from vallum.core.processes import ChildProcess
from vallum.engine.match import Match
from vallum.engine.registry import base_games, registrations, searched_games

LOADING_SECONDS = 2.5  # so long after a game is wanted, the worker may only be reading the cache, and is waited for
HUNG_SECONDS = 20
LONGEST_REST_SECONDS = 60
COMPILING_SECONDS = 600
_ATTEMPTS = 3

T = TypeVar("T")


class Adviser:
    """Keeps a worker running between `start` and `close`. Any thread may ask it to think."""

    def __init__(self, games: Sequence[str] | None = None) -> None:
        """`games` are compiled at the start, and any other when it is first wanted. By default that is any variant."""
        self._games = [game for game in searched_games() if game in base_games()] if games is None else games
        self._news = threading.Condition()  # guards all below
        self._wanted_later: dict[str, float] = {}  # and since when
        self._process: ChildProcess | None = None
        self._ready: set[str] = set()
        self._thought: Any = None
        self._started = -LOADING_SECONDS
        self._closed = False
        self._keeper = threading.Thread(target=self._keep_working, daemon=True)
        self._asking, self._thinking_here = threading.Lock(), threading.Lock()

    def start(self) -> Self:
        if self._keeper.ident is None:
            self._started = time.monotonic()
            self._keeper.start()
        return self

    def close(self) -> None:
        with self._news:
            self._closed = True
            if self._process:
                self._process.kill()
            self._news.notify_all()
        if self._keeper.ident is not None:
            self._keeper.join()

    def _keep_working(self) -> None:
        rest = 0.25
        while not self._closed:
            began = time.monotonic()
            with contextlib.suppress(OSError):
                self._run_worker()
            rest = 0.25 if time.monotonic() - began > LONGEST_REST_SECONDS else min(2 * rest, LONGEST_REST_SECONDS)
            with self._news:
                self._news.wait_for(lambda: self._closed, rest)

    def _run_worker(self) -> None:
        with ChildProcess(serve, list(self._games), prepare=registrations(), niceness=NICENESS) as process:
            with self._news:
                self._process = process
                for game in self._wanted_later:
                    process.send(game)
                if self._closed:
                    process.kill()
            try:
                for message in process.messages():
                    with self._news:
                        if not isinstance(message, str):
                            self._thought = message
                        else:
                            self._ready.add(message)
                        self._news.notify_all()
            finally:
                with self._news:
                    self._process, self._ready = None, set()
                    self._news.notify_all()

    def _send(self, message: Work[Any] | str) -> None:
        if self._process:
            self._process.send(message)

    def want(self, game: str) -> None:
        """Have the worker compile this game next, unless it has done so."""
        with self._news:
            if game not in self._games and self._keeper.ident is not None:
                self._wanted_later.setdefault(game, time.monotonic())
            if game not in self._ready:
                self._send(game)

    def _ask_worker(self, query: Work[T]) -> T | None:
        with self._asking, self._news:
            process = self._process
            if query.game not in self._ready or process is None:
                return None
            self._thought = None
            self._send(query)
            if not self._news.wait_for(lambda: self._thought or self._process is not process, HUNG_SECONDS):
                process.kill()
                self._ready = set()
            return cast(T | None, self._thought)

    def is_ready(self, game: str) -> bool:
        return game in self._ready

    def work_out(self, work: Work[T]) -> T:
        """For what has no shallow form: it waits for the compiler."""
        for _ in range(_ATTEMPTS):
            with self._news:
                self.want(work.game)
                self._news.wait_for(lambda: work.game in self._ready or self._closed, COMPILING_SECONDS)
            if answer := self._ask_worker(work):
                return answer
        raise ChildProcessError

    def think(
        self, game: Match, level: Level, constraints: Constraints | None = None, lines: int = 1
    ) -> tuple[Thought, bool]:
        """A thought, and whether it is a shallow one."""
        query = Query(game.name, game.state.snapshot(), level, constraints or Constraints(), lines)
        shallow = None
        if not self.is_ready(game.name):
            self.want(game.name)
            loaded_by = self._wanted_later.get(game.name, self._started) + LOADING_SECONDS
            may_be_loading = time.monotonic() < loaded_by
            shallow = self._think_shallowly(query)  # during the wait, so that a new installation waits only once
            with self._news:
                if not may_be_loading or not self._news.wait_for(
                    lambda: self.is_ready(game.name), loaded_by - time.monotonic()
                ):
                    return shallow, True
        if thought := self._ask_worker(query):
            return thought, False
        return shallow or self._think_shallowly(query), True

    def _think_shallowly(self, query: Query) -> Thought:
        level = replace(SHALLOW, futures=replace(SHALLOW.futures, fewest=query.level.futures.fewest))
        with self._thinking_here:
            return replace(query, level=level).answer(Planner.shipped(query.game, compiled=False))
