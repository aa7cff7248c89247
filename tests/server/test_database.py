"""Storage off the event loop: group commits, failures, and a database that somebody else has locked."""

import asyncio
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import matches
import pytest
from friends import gather, hears
from servers import Server

from vallum.server.database import ThreadDatabase
from vallum.service.storage.store import FILE_NAME
from vallum.tables.errors import StorageError
from vallum.tables.model import Settings
from vallum.tables.service import Tables
from vallum.tables.table import HOST, Table


@pytest.fixture
def database(tmp_path):
    with closing(ThreadDatabase(tmp_path)) as opened:
        yield opened


def remembering(name):
    return lambda store: store.remember(name, "kept")


def written_while_busy(database, works):
    """Their results or errors, and the statements that ran."""
    busy, free, statements = threading.Event(), threading.Event(), []

    def hold_up(store):
        busy.set()
        free.wait()
        store._db.set_trace_callback(statements.append)

    async def write():
        first = asyncio.create_task(database.write(hold_up))
        await asyncio.to_thread(busy.wait)
        others = asyncio.gather(*map(database.write, works), return_exceptions=True)
        await asyncio.sleep(0)
        free.set()
        await first
        return await others

    return asyncio.run(write()), statements


def kept(database):
    rows = asyncio.run(database.read(lambda store: store.read("SELECT name FROM server WHERE value = 'kept'")))
    return "".join(sorted(name for (name,) in rows))


def test_writes_that_arrive_during_a_commit_share_the_next(database):
    _, statements = written_while_busy(database, list(map(remembering, "abcde")))
    assert (statements.count("BEGIN IMMEDIATE"), kept(database)) == (1, "abcde")


def test_a_write_that_fails_leaves_nothing_and_costs_its_group_nothing(database):
    def failing(store):
        store.remember("b", "kept")
        store.write("DELETE FROM nothing")

    results, _ = written_while_busy(database, [remembering("a"), failing, remembering("c")])
    assert ([isinstance(each, StorageError) for each in results], kept(database)) == ([False, True, False], "ac")


def test_a_move_that_cannot_be_stored_is_not_made(database):
    async def play():
        tables = Tables(database)
        table = await tables.add(Table.around(matches.new_game("pandemic"), [], Settings(), {}))
        database._writer.read("PRAGMA query_only = ON")
        with pytest.raises(StorageError, match="cannot be written"):
            await tables.change(table.stored.id, 1, lambda table: table.play(HOST, ["drive miami"]))
        return await tables.get(table.stored.id)

    assert asyncio.run(play()).game.position()["actions"] == 4


def test_a_locked_database_holds_up_only_changes_and_nothing_is_shown_until_it_is_stored(tmp_path):
    with Server(tmp_path) as server, closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        (ada, bo), local = gather(server), server.new("pandemic")
        revision = ada.scene["revision"]
        with bo.listening() as socket, ThreadPoolExecutor(1) as pool:
            hears(socket, "scene")
            other.execute("BEGIN IMMEDIATE")
            move = pool.submit(ada.post, "moves", revision=revision, moves=["drive miami"])
            wait([move], 0.2)  # so that it has reached the database, where it waits for five seconds
            answered = server.api.get(server.url), server.api.get("tables"), server.api.get(f"tables/{local}")
            assert [answer.status_code for answer in answered] == [200] * 3
            assert (bo.scene["revision"], move.done()) == (revision, False)
            assert move.result().status_code == 507
            other.rollback()
            ada.plays("drive chicago")
            assert hears(socket, "scene")["position"]["seats"][0]["city"] == "chicago"


def test_two_players_who_ask_at_once_get_one_next_game(server):
    friends = gather(server, 4)
    friends[0].does("abandon")
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda friend: friend.does("again")["id"], friends))) == 1
