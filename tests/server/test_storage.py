"""The database: a clean stop, damaged rows, deleting, and followed decks."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from engine.test_files import SAMPLES
from friends import Friend, gather
from servers import Server

from vallum.coach.companion.deck import Deck
from vallum.engine.starting import from_record
from vallum.service import limits
from vallum.service.storage.decks import Decks
from vallum.service.storage.lists import listing
from vallum.service.storage.store import DELETED_DAYS, FILE_NAME, Store
from vallum.tables.errors import TooManyError
from vallum.tables.model import Settings
from vallum.tables.table import Table

FINISHED = (SAMPLES / "record-1-pandemic.txt").read_text("utf-8")
DECK = (SAMPLES / "deck-1.txt").read_text("utf-8")
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows sends no such signals")


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        return database.execute(statement, values).fetchall()


def in_a_copy(folder):
    """The records that the one file holds by itself."""
    (copy := folder / "copy").mkdir()
    shutil.copy(folder / FILE_NAME, copy)
    return [record for (record,) in sql(copy, "SELECT record FROM tables")]


def played_to_the_end(folder):
    table = Table.around(from_record(FINISHED), [], Settings(), {})
    with closing(Store(folder)) as store:
        store.add(table.stored)
    return table.stored.id


def listed(server, query):
    return {row["id"]: row for row in server.api.get(f"tables?{query}").raise_for_status().json()["tables"]}


def counted(server):
    tallies = server.api.get("progress").raise_for_status().json()
    return tuple(sum(row["played"] for row in tallies if row["by"] == by) for by in ("difficulty", "damaged"))


@pytest.fixture
def empty(server):
    """A server that may log no error."""
    yield server
    assert server.log() == ""


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_a_clean_stop_leaves_one_whole_file(name, tmp_path):
    def as_in_a_terminal():
        signal.signal(signal.Signals[name], signal.SIG_DFL)

    with Server(tmp_path, preexec_fn=as_in_a_terminal, stderr=subprocess.PIPE) as server:
        server.play(server.new("pandemic"), "drive miami")
        with gather(server)[1].listening():
            server.process.send_signal(signal.Signals[name])
            assert (server.process.wait(60), server.process.stderr.read()) == (0, "")
    assert [file.name for file in tmp_path.glob(f"{FILE_NAME}*")] == [FILE_NAME]
    assert sorted("drive miami" in record for record in in_a_copy(tmp_path)) == [False, True]


@posix
def test_under_nohup_a_closed_terminal_stops_nothing(tmp_path):
    with Server(tmp_path, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as server:
        table = server.new("pandemic")
        server.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(1)
        assert server.play(table, "drive miami")["revision"] == 2


def test_the_server_of_show_leaves_one_whole_file(tmp_path):
    script = """if True:
        import httpx, vallum
        address, table = vallum.show(vallum.new_game("pandemic", seed=1), browser=False).split("#/table/")
        move = {"revision": 1, "moves": ["drive miami"]}
        httpx.post(f"{address}api/tables/{table}/moves", json=move, trust_env=False, timeout=60).raise_for_status()
    """
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)
    assert [file.name for file in (tmp_path / "data").iterdir()] == [FILE_NAME]
    assert ["drive miami" in record for record in in_a_copy(tmp_path / "data")] == [True]


def test_the_file_is_whole_after_a_close_even_while_another_has_it_open(tmp_path):
    with closing(Store(tmp_path)) as other:
        assert listing(other, "past", limit=1, offset=0) == []
        played_to_the_end(tmp_path)
        assert len(in_a_copy(tmp_path)) == 1


def test_commits_and_checkpoints_ask_for_a_full_sync(tmp_path):
    with closing(Store(tmp_path)) as store:
        found = [store.read(f"PRAGMA {name}") for name in ("synchronous", "fullfsync", "checkpoint_fullfsync")]
    assert found == [[(2,)], [(1,)], [(1,)]]


RESULT_LOST = [
    "summary = '{\"game\": '",
    "summary = '[]'",
    "summary = x'ff00'",
    "summary = json_set(summary, '$.game', 'chess')",
    "summary = json_set(summary, '$.roles', 7)",
    "summary = json_set(summary, '$.won', 'yes')",
    "summary = json_remove(summary, '$.difficulty', '$.imported')",
]
RESULT_KEPT = [
    "summary = json_set(summary, '$.turn', json('{}'))",
    "summary = json_set(summary, '$.online', json('true'))",
    "settings = 'null'",
    'settings = \'{"take_backs": "no"}\'',
    "marks = '[99999]'",
    "marks = '[\"a\"]'",
    "talk = '{'",
    "talk = '{\"intent\": [5]}'",
    "room = ''",
    "room = '{}'",
    "revision = 'one'",
    "edition = 'one'",
    "updated = 'yesterday'",
    "updated = 1e300",
    "record = ''",
    "record = CAST(x'76ff' AS TEXT)",
    "record = x'00'",
    "record = record || 'drive nowhere'",
    "record = replace(record, 'game: pandemic', 'game: fall-of-rome')",
    "record = rtrim(substr(record, 1, length(record) / 2), replace(record, char(10), ''))",
]
DAMAGE = {f"UPDATE tables SET {each} WHERE id = ?": (1, 1) for each in RESULT_LOST}
DAMAGE |= {f"UPDATE tables SET {each} WHERE id = ?": (2, 0) for each in RESULT_KEPT}
DAMAGE |= {
    "UPDATE tables SET status = 'over' WHERE id = ?": (1, 0),
    "UPDATE tables SET id = NULL WHERE id = ?": (2, 0),
    "UPDATE tables SET id = x'ff' WHERE id = ?": (2, 0),
    "DELETE FROM seats WHERE table_id = ?": (2, 0),
    "DELETE FROM seats WHERE seat = 'p2' AND table_id = ?": (2, 0),
    "UPDATE seats SET name = x'ff' WHERE table_id = ?": (2, 0),
    "UPDATE seats SET holder = 'nobody' WHERE table_id = ?": (2, 0),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_row_costs_that_game_only_and_can_be_deleted(damage, empty):
    sound, playing = played_to_the_end(empty.folder), empty.new("pandemic")
    sql(empty.folder, damage, played_to_the_end(empty.folder))
    past = listed(empty, "playing=false")
    (broken,) = set(past) - {sound}
    assert (past[broken]["damaged"], past[sound]["status"]) == (True, "finished")
    assert (list(listed(empty, "playing=true")), counted(empty)) == ([playing], DAMAGE[damage])
    for route in ("", "/record", "/review"):
        answer = empty.api.get(f"tables/{broken}{route}")
        assert (answer.status_code, "is damaged" in answer.json()["error"]) == (422, True)
    assert empty.api.post(f"tables/{broken}/delete").is_success
    assert (list(listed(empty, "playing=false")), counted(empty)) == ([sound], (1, 0))
    assert listed(empty, "deleted=true")[broken]["damaged"]


def test_no_kind_of_sound_table_is_taken_for_damaged(empty):
    """As those of an earlier version of the database have no checksum."""
    gather(empty, start=False, players=4, bots=[None, None, "casual"])
    gather(empty, start=False, game="fall-of-rome")[0].does("abandon")
    gather(empty, players=3, private_hands=True)[1].does("seat", seat="p2", to="nobody")
    empty.new("fall-of-rome", players=1, caput_mundi=True)
    empty.new("pandemic", bots=["casual", "master"])
    for name in ("pandemic", "fall-of-rome", "rome-must-fall"):
        empty.new(name, companion=True)
        empty.api.post(f"lessons/{name}").raise_for_status()
        position = json.loads((SAMPLES / f"position-1-{name}.json").read_text("utf-8"))
        empty.api.post("positions", json={"position": position, "purpose": "analyse"}).raise_for_status()
    empty.api.post(f"tables/{played_to_the_end(empty.folder)}/retry", json={"step": 40, "new_deal": True})
    before, checksums = [listed(empty, f"playing={each}") for each in (True, False)], "SELECT checksum FROM tables"
    written = sql(empty.folder, checksums)
    sql(empty.folder, "UPDATE tables SET checksum = NULL")
    assert [listed(empty, f"playing={each}") for each in (True, False)] == before
    assert (len(written), sql(empty.folder, checksums)) == (16, written)


def test_a_broken_page_of_the_file_costs_the_game_that_is_on_it(tmp_path, start_server):
    sound, broken = played_to_the_end(tmp_path), played_to_the_end(tmp_path)
    sql(tmp_path, "UPDATE tables SET record = record || ? WHERE id = ?", "# long\n" * 3000, broken)
    ((size,),), content = sql(tmp_path, "PRAGMA page_size"), bytearray((tmp_path / FILE_NAME).read_bytes())
    page = content.index(b"# long\n" * 500) // size * size
    content[page : page + size] = b"\xff" * size
    (tmp_path / FILE_NAME).write_bytes(content)
    server = start_server(tmp_path)
    past = listed(server, "playing=false")
    assert {table: "damaged" in row for table, row in past.items()} == {sound: False, broken: True}
    assert server.api.post(f"tables/{broken}/delete").is_success
    assert list(listed(server, "playing=false")) == [sound]


def test_a_row_that_is_mended_opens_again(empty):
    table = played_to_the_end(empty.folder)
    sql(empty.folder, "UPDATE tables SET record = record || 'drive nowhere'")
    assert "record is damaged" in empty.api.get(f"tables/{table}").json()["error"]
    sql(empty.folder, "UPDATE tables SET record = replace(record, 'drive nowhere', '# mended')")
    assert listed(empty, "playing=false")[table]["status"] == empty.scene(table)["status"] == "finished"


def test_a_damaged_lesson_is_begun_again_and_can_be_deleted_while_in_progress(empty):
    for damage in ("summary = '{'", "record = ''"):
        lesson = empty.api.post("lessons/pandemic").json()["id"]
        sql(empty.folder, f"UPDATE tables SET {damage}, edition = 9 WHERE id = ?", lesson)
        assert empty.api.post("lessons/pandemic").raise_for_status().json()["id"] != lesson
        assert listed(empty, "playing=true")[lesson]["damaged"]
        assert empty.api.post(f"tables/{lesson}/delete").is_success


def test_an_online_table_survives_a_damaged_line_of_chat_and_tells_of_a_damaged_room(empty):
    ada, bo = gather(empty)
    ada.does("chat", text="hello")
    sql(empty.folder, "UPDATE chat SET text = '[' WHERE name IS NULL")
    assert [line["text"] for line in bo.get("chat").json()] == ["hello"]
    sql(empty.folder, "UPDATE tables SET edition = edition + 1, updated = updated + 1")
    assert bo.scene["status"] == "playing"
    sql(empty.folder, "UPDATE tables SET edition = edition + 1, room = json_set(room, '$.people', 3)")
    assert (bo.get().status_code, "is damaged" in bo.get().json()["error"]) == (422, True)


def test_a_past_game_is_deleted_and_comes_back_whole(empty):
    table, playing = played_to_the_end(empty.folder), empty.new("pandemic")
    before = empty.scene(table), listed(empty, "playing=false")
    assert "until the game is over" in empty.api.post(f"tables/{playing}/delete").json()["error"]
    assert {empty.api.post(f"tables/nothing/{route}").status_code for route in ("delete", "restore")} == {404}
    assert [empty.api.post(f"tables/{table}/delete").status_code for _ in range(2)] == [200, 200]
    assert (listed(empty, "playing=false"), listed(empty, "deleted=true"), counted(empty)) == ({}, before[1], (0, 0))
    assert empty.api.get(f"tables/{table}").json() == {"error": "that game has been deleted"}
    assert [empty.api.post(f"tables/{table}/restore").status_code for _ in range(2)] == [200, 200]
    assert (empty.scene(table), listed(empty, "playing=false"), counted(empty)) == (*before, (1, 0))


def test_a_deleted_game_is_erased_with_its_seats_and_chat_after_some_days(empty):
    (ada, bo), recent = gather(empty), played_to_the_end(empty.folder)
    ada.does("abandon")
    for table, days in ((ada.table, DELETED_DAYS + 0.1), (recent, DELETED_DAYS - 0.1)):
        assert empty.api.post(f"tables/{table}/delete").is_success
        sql(empty.folder, "UPDATE deleted SET at = ? WHERE id = ?", time.time() - days * 24 * 3600, table)
    assert bo.get().status_code == Friend(empty, ada.table).get("chat").status_code == 404
    assert list(listed(empty, "deleted=true")) == [recent]
    left = "SELECT id FROM tables UNION SELECT table_id FROM seats UNION SELECT table_id FROM chat"
    assert sql(empty.folder, f"{left} UNION SELECT id FROM deleted") == [(recent,)]


def follow(server, **body):
    return server.api.post("decks", json={"game": "pandemic", **body}).raise_for_status().json()["id"]


def test_two_screens_follow_one_deck_and_neither_overwrites_the_other(empty):
    def send(route, revision, **body):
        return empty.api.post(f"decks/{deck}/{route}", json={"revision": revision, **body})

    deck = follow(empty)
    assert follow(empty) == deck != follow(empty, game="fall-of-rome")
    assert send("enter", 1, entry="top paris").json()["entries"] == ["top paris"]
    late = [send("enter", 1, entry="top lima"), send("undo", 1), send("clear", 1)]
    assert {(answer.status_code, "another screen" in answer.text) for answer in late} == {(409, True)}
    assert send("enter", 2, entry="top paris").status_code == 400
    assert empty.api.get(f"decks/{deck}?after=2").json() is None
    assert send("enter", 2, entry="top lima").json() == empty.api.get(f"decks/{deck}?after=2").json()
    assert send("undo", 3).json()["entries"] == ["top paris"]
    assert send("clear", 4).json()["entries"] == []


def test_a_record_from_a_browser_becomes_one_more_deck_once(empty):
    earlier = follow(empty, record="vallum-deck: 1\ngame: pandemic\ntop lima")
    deck = follow(empty, record=DECK)
    assert follow(empty, record=DECK) == follow(empty) == deck
    assert empty.api.get(f"decks/{deck}").json()["entries"] == Deck.read(DECK).entries
    assert [row["id"] for row in empty.api.get("decks").json()] == [deck, earlier]


@pytest.mark.parametrize("damage", ["record = 'x'", "record = x'ff'", "record = record || 'top oz'", "revision = 'x'"])
def test_a_damaged_deck_costs_that_deck_only(damage, empty):
    broken, sound = follow(empty), follow(empty, game="fall-of-rome")
    sql(empty.folder, f"UPDATE decks SET {damage} WHERE id = ?", broken)
    assert {row["id"]: "damaged" in row for row in empty.api.get("decks").json()} == {broken: True, sound: False}
    assert empty.api.get(f"decks/{broken}").status_code == 422
    assert empty.api.post(f"decks/{broken}/delete").is_success
    assert follow(empty) != broken
    assert empty.api.post(f"decks/{broken}/restore").json()["damaged"]


def test_visitors_decks_are_limited_and_the_hosts_are_not(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DECKS", 1)
    with closing(Store(tmp_path)) as store:
        decks = Decks(store)
        decks.add(Deck("pandemic"), of_visitor=True)
        with pytest.raises(TooManyError, match="the limit is 1"):
            decks.add(Deck("pandemic"), of_visitor=True)
        assert [decks.of_host(Deck("pandemic"))] == [row["id"] for row in decks.listing()]


def test_the_sample_of_version_4_keeps_its_deck_and_its_deleted_game(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((SAMPLES / "database-4.sql").read_text("utf-8"))
    with closing(Store(tmp_path)) as store:
        (deck,), (deleted,) = Decks(store).listing(), listing(store, "deleted", limit=9, offset=0)
        assert Decks(store).get(deck["id"]).deck.entries == Deck.read(DECK).entries
        store.restore(deleted["id"])
        assert deleted in listing(store, "past", limit=9, offset=0)
