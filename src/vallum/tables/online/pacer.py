"""Moves the bots of online tables, and closes the windows at which nobody waits, at a pace that people can follow."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from vallum.coach.partners import Decision
from vallum.tables.bot_moves import decide
from vallum.tables.errors import StaleError, StorageError
from vallum.tables.online.pauses import LONG_COUNTDOWN, bot_due, close_window, countdown, window_may_close
from vallum.tables.ports import Thinker
from vallum.tables.service import Tables, require_revision
from vallum.tables.table import WORDS, Table

RETRY_SECONDS = 3
_CHANGES_AT_ONCE = 2


def _has_work(table: Table) -> bool:
    return table.stored.room is not None and (bot_due(table) is not None or window_may_close(table))


def _delay(table: Table) -> float:
    game = table.game
    if table.is_private and game.at_window:
        is_thinking = bot_due(table) is not None
        return table.room.pace if is_thinking else max(0, table.stored.updated + countdown(table) - time.time())
    if table.bot_should_wait:
        return table.room.pace * LONG_COUNTDOWN
    is_prompt = game.rules.is_mid_move(game.state) or (game.at_window and bot_due(table) is not None)
    return 0 if is_prompt else table.room.pace


def _bots_view(table: Table) -> tuple[object, ...]:
    """All but the game that a bot's decision rests on."""
    return table.stored.talk, table.stored.seats, table.room.shown


def _after(table: Table, decision: Decision) -> Table:
    """A bot never closes a window, as people may be waiting at it."""
    if table.game.at_window and not decision.talk.asking and decision.moves in ([], ["continue"]):
        return table.amended(talk=replace(decision.talk, passed=True))
    return table.after_bot(decision)


def _require_still(is_so: bool) -> None:
    """A command such as "hold on" may have come first, and leaves the revision as it is."""
    if not is_so:
        raise StaleError(WORDS.say("table.stale"))


def _closed(table: Table) -> Table:
    _require_still(window_may_close(table))
    return close_window(table)


class Pacer:
    def __init__(self, tables: Tables, thinker: Thinker) -> None:
        self._tables, self._thinker = tables, thinker
        self._running: dict[str, asyncio.Task[None]] = {}
        self._changing = asyncio.Semaphore(_CHANGES_AT_ONCE)
        tables.listeners.append(self.wake)

    def wake(self, table: Table) -> None:
        if table.stored.id not in self._running and _has_work(table):
            self._running[table.stored.id] = asyncio.create_task(self._run(table.stored.id))

    async def close(self) -> None:
        self._tables.listeners.remove(self.wake)
        for task in (running := list(self._running.values())):
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    async def _run(self, table_id: str) -> None:
        try:
            while True:
                try:
                    if not await self._step(table_id):
                        return
                except StaleError:
                    continue
                except StorageError:
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            del self._running[table_id]

    async def _decide(self, table: Table, seat: int) -> Decision:
        return await self._thinker.think(lambda adviser: decide(table, adviser, seat))

    async def _change(self, table_id: str, revision: int, change: Callable[[Table], Table]) -> None:
        """On a busy server, bots and windows queue here, and so not in front of the moves that people wait for."""
        async with self._changing:
            await self._tables.change(table_id, revision, change)

    async def _step(self, table_id: str) -> bool:
        table = await self._tables.online(table_id, checked=False)
        if not _has_work(table):
            return False
        revision, delay = table.stored.revision, _delay(table)
        # A private table's bots think during the delay, so that its length tells nothing of their hands.
        await asyncio.sleep(0 if table.is_private and bot_due(table) is not None else delay)
        table = require_revision(await self._tables.online(table_id, checked=False), revision)
        if window_may_close(table):
            await self._change(table_id, revision, _closed)
        elif (seat := bot_due(table)) is not None:
            decision, _ = await asyncio.gather(self._decide(table, seat), asyncio.sleep(delay * table.is_private))

            def decided(now: Table) -> Table:
                _require_still(bot_due(now) == seat and _bots_view(now) == _bots_view(table))
                return _after(now, decision)

            await self._change(table_id, revision, decided)
        return True
