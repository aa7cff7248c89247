"""The bots' search in a browser, where it is WebAssembly that runs in workers of its own.

Python cannot wait for a worker in the middle of a function. So work is run until it asks for a search, that search is
awaited, and the work is run again with the answers so far. Meanwhile the table service goes on answering.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar, cast

from vallum.bots.levels import Level, Search
from vallum.bots.planner import Constraints, Planner, SearchCall, Thought
from vallum.coach.searcher import Searcher, Work
from vallum.engine.match import Match
from vallum.engine.registry import spec_of
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.service.words import WORDS
from vallum.tables.errors import RefusedError

MOST_SEARCHES = 3  # at once: a bot's move, the team's chance, and a hint or a long task
_PAUSE_SECONDS = 0.015  # long enough for a request to pass through the browser's queues and its store

T = TypeVar("T")


class SearchHost(Protocol):
    """`searchHost` in `web/src/search/host.ts`, which describes what these give."""

    def loadGame(self, game: str) -> Awaitable[Any]: ...  # noqa: N802
    def loadNumpy(self) -> Awaitable[Any]: ...  # noqa: N802
    def search(self, game: str, state: memoryview, workspace: memoryview) -> Any: ...


class _SearchNeeded(BaseException):
    """It is no `Exception`, so that the work cannot catch it by accident."""

    def __init__(self, game: str, call: Callable[[Planner], SearchCall[Any]]) -> None:
        self.game, self.call = game, call


class _RecordedPlanner:
    def __init__(self, game: str, answers: list[Any]) -> None:
        self._game, self._answers = game, answers

    def _next(self, call: Callable[[Planner], SearchCall[T]]) -> T:
        if not self._answers:
            raise _SearchNeeded(self._game, call)
        return cast(T, self._answers.pop(0))

    def think(
        self, state: CardGameState, level: Level, seed: int, constraints: Constraints | None = None, lines: int = 0
    ) -> Thought:
        return self._next(lambda planner: planner.call_to_think(state, level, seed, constraints, lines))

    def foresee(self, state: CardGameState, search: Search, turns: int, seed: int, futures: int) -> list[float]:
        return list(self._next(lambda planner: planner.call_to_foresee(state, search, turns, seed, futures)))


class _RecordedSearcher:
    """It gives the answers so far, in order, and then asks for the next search."""

    def __init__(self, answers: list[Any]) -> None:
        self._answers = list(answers)

    def think(
        self, game: Match, level: Level, constraints: Constraints | None = None, lines: int = 1
    ) -> tuple[Thought, bool]:
        state = cast(CardGameState, game.state.copy())
        return _RecordedPlanner(game.name, self._answers).think(state, level, 0, constraints, lines), False

    def work_out(self, work: Work[T]) -> T:
        return work.answer(_RecordedPlanner(work.game, self._answers))


class BrowserThinker:
    def __init__(self, host: SearchHost) -> None:
        self._host, self._searching = host, asyncio.Semaphore(MOST_SEARCHES)
        self._weights: dict[str, bytes] = {}
        self._idle: defaultdict[str, list[Planner]] = defaultdict(list)

    def is_compiling(self, game: str) -> bool:
        return False

    async def prepare(self, game: str) -> None:
        spec = spec_of(game)
        try:
            if spec.has_search and game not in self._weights:
                self._weights[game] = (await self._host.loadGame(game)).to_bytes()
            elif spec.has_solver:
                await self._host.loadNumpy()
        except Exception as problem:  # JavaScript's errors all come as one class
            if getattr(problem, "name", None) == "CompileError":
                raise RefusedError(WORDS.say("thinking.unsupported")) from None
            raise RefusedError(WORDS.say("thinking.not-fetched")) from None

    async def think(self, work: Callable[[Searcher], T]) -> T:
        answers: list[Any] = []
        while True:
            try:
                return work(_RecordedSearcher(answers))
            except _SearchNeeded as needed:
                game, call = needed.game, needed.call
            answers.append(await self._search(game, call))

    think_for_person = think

    async def think_in_background(self, work: Callable[[Searcher], T]) -> T:
        await asyncio.sleep(_PAUSE_SECONDS)  # work without a search would otherwise never let a request in
        return await self.think(work)

    async def _search(self, game: str, make_call: Callable[[Planner], SearchCall[T]]) -> T:
        await self.prepare(game)
        async with self._searching:
            idle = self._idle[game]  # the last to be used remembers the most of this turn
            planner = idle.pop() if idle else Planner(game, loaded=self._weights[game])
            try:
                call = make_call(planner)
                return call.read(await self._run(game, call))
            finally:
                idle.append(planner)

    async def _run(self, game: str, call: SearchCall[Any]) -> int:
        """The worker has a copy of the workspace, so stopping it spoils nothing."""
        memory = call.workspace.flush()
        search = self._host.search(game, call.state.flush(), memory)
        try:
            found = await search.finished
            found.workspace.assign_to(memory)
        except Exception as problem:
            if getattr(problem, "name", None) == "NetworkError":
                raise RefusedError(WORDS.say("thinking.not-fetched")) from None
            raise RefusedError(WORDS.say("thinking.stopped")) from None
        finally:
            search.close()
        call.workspace.reload()
        return int(found.move)
