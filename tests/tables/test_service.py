"""The table service by itself: the order of commands, and what it can do without."""

import asyncio
import subprocess
import sys
from pathlib import Path

import matches
import pytest

from tables.memory_store import MemoryStore
from vallum.tables.errors import StaleError
from vallum.tables.model import Settings
from vallum.tables.service import Tables
from vallum.tables.table import HOST, Table

AS_IN_A_BROWSER = """
import sys
sys.modules.update(dict.fromkeys(["fastapi", "starlette", "uvicorn", "sqlite3"]))  # so importing them fails

import asyncio, importlib, json, pkgutil, subprocess, threading
threading.Thread.start = subprocess.Popen.__init__ = None

import vallum
for name in [name for name in sys.modules if name.startswith("vallum.server")]:  # `vallum.show` is there
    sys.modules[name] = None

import vallum.tables
for module in pkgutil.walk_packages(vallum.tables.__path__, "vallum.tables."):
    importlib.import_module(module.name)

from advisers import Quick
from tables.memory_store import InlineThinker, MemoryStore
from vallum.tables.online import lobby, playing, view
from vallum.tables.online.pacer import Pacer
from vallum.tables.online.requests import NewOnlineTable
from vallum.tables.service import Tables

async def main():
    store, news = MemoryStore(), asyncio.Queue()
    tables = Tables(store)
    tables.listeners.append(news.put_nowait)
    pacer = Pacer(tables, InlineThinker(Quick()))
    request = NewOnlineTable(game="pandemic", name="Ada", bots=[None, "casual"], first="p2", pace=0, seed="1")
    table_id = (await tables.add(lobby.open_lobby(request))).stored.id
    started = await tables.change(table_id, None, lambda table: lobby.start(table, "host"))
    while len((table := await news.get()).game.steps) == len(started.game.steps):
        continue
    await pacer.close()
    scene = json.loads(view.written_scene(await Tables(store).online(table_id), "host", None, for_page=True))
    print(table.game.history[len(started.game.steps)].seat, scene["revision"] > started.stored.revision)

asyncio.run(main())
"""


@pytest.mark.slow
def test_a_bot_plays_at_a_table_with_no_server_database_thread_or_process():
    command, tests = [sys.executable, "-c", AS_IN_A_BROWSER], Path(__file__).parents[1]
    done = subprocess.run(command, cwd=tests, capture_output=True, text=True, timeout=120, check=False)
    assert (done.stderr, done.stdout) == ("", "p2 True\n")


async def opened(tables):
    return (await tables.add(Table.around(matches.new_game("pandemic", seed=1), [], Settings(), {}))).stored.id


def driving(city):
    return lambda table: table.play(HOST, [f"drive {city}"])


def test_commands_are_made_in_order_and_a_doubled_one_is_refused():
    async def play():
        table_id = await opened(tables := Tables(MemoryStore()))
        commands = [(1, "miami"), (1, "miami"), (2, "bogota"), (None, "lima")]
        changes = (tables.change(table_id, revision, driving(city)) for revision, city in commands)
        return await asyncio.gather(*changes, return_exceptions=True)

    first, doubled, *later = asyncio.run(play())
    assert isinstance(doubled, StaleError)
    assert [table.stored.revision for table in (first, *later)] == [2, 3, 4]


def test_a_change_is_neither_read_nor_announced_until_it_is_stored():
    async def play():
        store, announced = MemoryStore(), []
        table_id = await opened(tables := Tables(store))
        tables.listeners.append(announced.append)
        store.writable.clear()
        change = asyncio.create_task(tables.change(table_id, 1, driving("miami")))
        for _ in range(10):
            assert ((await tables.get(table_id)).stored.revision, announced, change.done()) == (1, [], False)
            await asyncio.sleep(0)
        store.writable.set()
        assert [await change] == [await tables.get(table_id)] == announced

    asyncio.run(play())


def test_of_two_services_on_one_store_only_one_makes_its_move():
    async def play():
        store = MemoryStore()
        table_id = await opened(first := Tables(store))
        winning = asyncio.create_task(first.change(table_id, 1, driving("miami")))
        losing = asyncio.create_task((second := Tables(store)).change(table_id, 1, driving("chicago")))
        with pytest.raises(StaleError):
            await losing
        assert (await second.get(table_id)).stored == (await winning).stored

    asyncio.run(play())
