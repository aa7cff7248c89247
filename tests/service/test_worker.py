"""The routes as a browser serves them, and its store."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest

from service.tabs import Disk
from vallum.engine.registry import base_games

SAMPLES = Path(__file__).parents[1] / "samples"
WITHOUT_HEAVY_PACKAGES = """
import sys, subprocess, threading, pathlib
sys.modules.update(dict.fromkeys(["fastapi", "starlette", "uvicorn", "numpy", "numba", "typer", "rich"]))
threading.Thread.start = subprocess.Popen.__init__ = None

from service.tabs import Disk, Tab
tab = Tab(Disk(), pathlib.Path(sys.argv[1]))
for game, facts in tab.ask("games").items():
    if not facts.get("variant_of"):
        table = tab.new(game)
        tab.play(table)
        tab.ask(f"tables/{table}/odds")
        tab.ask(f"tables/{tab.ask(f'lessons/{game}', {})['id']}")
assert tab.ask("sheet/check", tab.ask("sheet")["built_in"])["solve"] == {"state": "no-solver"}
tab.ask("decks", {"game": "pandemic"})
print(len(tab.listed()))
"""


def test_a_first_move_needs_no_thread_process_or_heavy_package(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_HEAVY_PACKAGES, tmp_path],
        cwd=SAMPLES.parent,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.stdout.split() == [str(2 * len(base_games()))], done.stderr


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_worker_refuses_as_the_server_does(language, open_tab, server):
    tab = open_tab()
    for address, body in [
        ("tables/none", None),
        ("tables?offset=-1", None),
        ("tables?playing=perhaps", None),
        ("tables/none/replay/x", None),
        ("tables", b"{"),
        ("tables", b""),
        ("tables", b"[]"),
        ("tables", b'{"game": "chess"}'),
        ("tables", b'{"game": "pandemic", "names": [1]}'),
        ("positions/check", b'{"position": {"game": "pandemic"}}'),
        ("records", b"x" * (2**20 + 1)),
        ("nowhere", None),
    ]:
        headers = {"Vallum-Language": language, "Content-Type": "application/json"}
        served = server.api.request("GET" if body is None else "POST", address, content=body, headers=headers)
        assert served.status_code >= 400
        assert tab.attempt(address, body, language) == (served.status_code, served.json()), address


def test_a_move_writes_one_item_however_many_games_there_are(open_tab):
    tab = open_tab()
    tables = [tab.new() for _ in range(5)]
    scene = tab.play(tables[2])
    assert list(tab.disk.writes[-1]) == [f"saved/{tables[2]}"]
    assert open_tab(tab.disk).ask(f"tables/{tables[2]}")["board"] == scene["board"]


def test_of_two_tabs_that_move_at_once_one_is_refused_and_other_games_go_on(open_tab):
    one = open_tab()
    other, table, unrelated = open_tab(one.disk), one.new(), one.new()
    assert set(other.listed()) == {table, unrelated}
    for others_table, status in ((table, 409), (unrelated, 200)):
        first = other.move(others_table, 1)
        one.items.before_saving = lambda first=first: other.send(*first)
        assert one.attempt(*one.move(table))[0] == status
    third = open_tab(one.disk)
    for each, revision in ((table, 3), (unrelated, 2)):
        assert one.table(each).stored == other.table(each).stored == third.table(each).stored
        assert third.ask(f"tables/{each}/live") == {"revision": revision}


@pytest.mark.parametrize("trouble", ["full", "refused", "blocked", "vanished", "newer"])
def test_what_cannot_be_stored_has_not_happened(trouble, open_tab):
    tab = open_tab()
    table, sheet = tab.new(), tab.ask("sheet")["built_in"]
    tab.disk.trouble = trouble
    for request in (tab.move(table), ("tables", {"game": "pandemic"}), ("sheet", sheet)):
        status, answer = tab.attempt(*request)
        assert status == 507
        assert answer["error"].startswith("that could not be stored, so nothing has changed: ")
    assert (tab.listed(), tab.ask(f"tables/{table}")["revision"], tab.ask("sheet")["own"]) == ([table], 1, None)
    tab.disk.trouble = None
    assert tab.play(table)["revision"] == 2
    tab.ask("sheet", sheet)
    assert open_tab(tab.disk).ask("sheet")["own"] == sheet


def test_a_move_is_not_seen_before_it_is_stored_nor_lost_if_its_request_is_given_up(open_tab):
    tab = open_tab()
    move = tab.move(table := tab.new())

    async def interrupted():
        saving, go_on = asyncio.Event(), asyncio.Event()

        async def pause():
            saving.set()
            await go_on.wait()

        tab.items.before_saving = pause
        moving = asyncio.create_task(tab.send(*move))
        await saving.wait()
        looking = asyncio.create_task(tab.send(f"tables/{table}"))
        moving.cancel()
        for _ in range(20):
            await asyncio.sleep(0)
        assert not looking.done()
        go_on.set()
        return (await looking)[1]["revision"]

    assert asyncio.run(interrupted()) == open_tab(tab.disk).ask(f"tables/{table}")["revision"] == 2


@pytest.mark.parametrize("text", ["{", "[]", '{"tables": [{"id": "x", "no such": 1}]}', '{"tables": [{"id": "x"}]}', 5])
def test_a_damaged_item_is_listed_as_such_and_costs_no_other(text, open_tab):
    tab = open_tab(Disk({"saved/x": text, "unknown/kind": "{"}))
    assert tab.play(tab.new())["revision"] == 2
    assert [row["damaged"] for row in tab.ask("tables")["tables"]] == [True]
    assert tab.attempt("tables/x")[0] == 422
    assert tab.disk.items["saved/x"] == text
    tab.ask("tables/x/delete", {})
    assert open_tab(tab.disk).listed("") == []


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("browser-*.json")), ids=lambda path: path.stem)
def test_the_store_of_every_version_opens(sample, open_tab):
    items = json.loads(sample.read_text("utf-8"))["items"]
    tab = open_tab(Disk({item["key"]: item["text"] for item in items}))
    playing, past = (tab.ask(f"tables?playing={each}")["tables"] for each in ("true", "false"))
    assert sorted(row["game"] for row in playing) == ["fall-of-rome", "pandemic", "rome-must-fall"]
    assert [(row["status"], row["imported"]) for row in past] == [("finished", True)]
    assert [tab.play(row["id"])["revision"] for row in playing] == [5, 5, 5]
    assert [deck["entries"] for deck in tab.ask("decks")] == [1]
    assert tab.ask("sheet")["own"]["name"] == "Ōkami"
