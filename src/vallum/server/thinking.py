"""Where the server's bots and hints are worked out."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from vallum.coach.adviser import Adviser
from vallum.engine.registry import spec_of
from vallum.server import limits
from vallum.server.words import WORDS
from vallum.tables.errors import TooManyError

T = TypeVar("T")


class HostThinker:
    """For the tables on one screen, which do not queue behind the online ones."""

    def __init__(self, adviser: Adviser) -> None:
        self._adviser = adviser
        self._background = ThreadPoolExecutor(1)  # not the loop's own, which would wait for the compiler at the exit

    async def prepare(self, game: str) -> None:
        if self.is_compiling(game):
            self._adviser.want(game)

    def is_compiling(self, game: str) -> bool:
        return spec_of(game).has_search and not self._adviser.is_ready(game)

    async def think_in_background(self, work: Callable[[Adviser], T]) -> T:
        in_own_language = copy_context().run
        return await asyncio.get_running_loop().run_in_executor(self._background, in_own_language, work, self._adviser)

    async def think(self, work: Callable[[Adviser], T]) -> T:
        return await asyncio.to_thread(work, self._adviser)


class ThreadThinker(HostThinker):
    """For online tables. Searches take turns in the order of asking, so a table of bots cannot starve another."""

    def __init__(self, adviser: Adviser) -> None:
        super().__init__(adviser)
        self._thinking, self._hints_waiting = asyncio.Lock(), 0

    async def think(self, work: Callable[[Adviser], T]) -> T:
        async with self._thinking:
            return await super().think(work)

    async def think_for_person(self, work: Callable[[Adviser], T]) -> T:
        if self._hints_waiting >= limits.WAITING_HINTS:
            raise TooManyError(WORDS.say("limit.thinking", limit=limits.WAITING_HINTS))
        self._hints_waiting += 1
        try:
            return await self.think(work)
        finally:
            self._hints_waiting -= 1
