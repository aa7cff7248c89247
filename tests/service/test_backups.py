"""All the games as one file, between browsers and servers."""

import json
import re
from pathlib import Path

import pytest
from friends import gather

from vallum.service import limits

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = SAMPLES / "backup-1.json"
NOTHING = {"added": 0, "continued": 0, "present": 0, "damaged": [], "results": 0, "file": None}
EVERYTHING = NOTHING | {"added": 6, "results": 1, "file": "added"}


def opened(tab, file):
    return {name: value for name, value in tab.ask("backup", file).items() if value}


def records(tab):
    return sorted(game["record"] for game in tab.ask("backup")["games"])


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("backup-*.json")), ids=lambda path: path.stem)
def test_a_backup_goes_from_a_browser_to_a_server_and_back_unchanged(sample, open_tab, server):
    first, second = open_tab(), open_tab()
    assert first.ask("backup", sample.read_bytes()) == EVERYTHING
    saved = open_tab(first.disk).ask("backup")
    assert [game["record"] for game in saved["games"]] == [
        game["record"] for game in json.loads(sample.read_bytes())["games"]
    ]
    assert server.api.post("backup", json=saved).json() == EVERYTHING
    assert server.api.post("backup", json=saved).json() == NOTHING | {"present": 6}
    assert second.ask("backup", server.api.get("backup").content) == EVERYTHING
    assert second.ask("backup") == saved
    assert all(second.ask(f"tables/{table}")["controls"] for table in second.listed())


def test_a_game_at_a_real_table_and_one_without_a_seed_do_not_come_twice(open_tab):
    one, other = open_tab(), open_tab()
    one.new(companion=True)
    lines = (SAMPLES / "record-1-pandemic.txt").read_text("utf-8").splitlines()[:70]
    one.ask("records", "\n".join(line for line in lines if not line.startswith(("seed", "result"))).encode())
    assert [opened(other, one.ask("backup")) for _ in range(2)] == [{"added": 2}, {"present": 2}]


def test_a_game_played_further_is_brought_up_to_date_and_one_played_differently_is_kept_too(open_tab):
    phone, laptop = open_tab(), open_tab()
    table = phone.new()
    early = phone.ask("backup")
    assert opened(laptop, early) == {"added": 1}
    laptop.ask(f"tables/{table}")  # so that it is in memory
    board = phone.play(table)["board"]
    assert opened(laptop, phone.ask("backup")) == {"continued": 1}
    assert laptop.ask(f"tables/{table}")["board"] == board
    assert opened(laptop, early) == {"present": 1}

    phone.play(table, 0), laptop.play(table, 1)
    both = sorted(records(phone) + records(laptop))
    assert [opened(laptop, phone.ask("backup")) for _ in range(2)] == [{"added": 1}, {"present": 1}]
    assert opened(phone, laptop.ask("backup")) == {"added": 1, "present": 1}
    assert opened(laptop, phone.ask("backup")) == {"present": 2}
    assert records(phone) == records(laptop) == both
    phone.play(table)
    assert opened(laptop, phone.ask("backup")) == {"continued": 1, "present": 1}
    assert records(phone) == records(laptop)


DAILY = "daily/2027-01-01/rome-must-fall"


def finish(tab, table):
    while tab.play(table, -1)["status"] == "playing":
        pass


@pytest.mark.parametrize("is_one_table", [False, True])
def test_a_daily_deal_finished_elsewhere_counts_instead_of_one_only_begun_here(is_one_table, open_tab):
    phone, laptop = open_tab(), open_tab()
    begun = phone.ask(DAILY, {})["id"]
    if is_one_table:
        laptop.ask("backup", phone.ask("backup"))
    phone.play(begun, 0)
    finish(laptop, laptop.ask(DAILY, {})["id"])
    finished = laptop.ask(DAILY)["result"]

    assert opened(laptop, phone.ask("backup")) == {"added": 1}
    assert laptop.ask(DAILY)["result"] == finished
    assert opened(phone, laptop.ask("backup")) == {"added": 1, "present": 1, "results": 1}
    phone.play(begun)
    deal = phone.ask(DAILY)
    assert (deal["streak"], deal["result"]["state"]) == (1, "lost")
    assert phone.table(deal["result"]["table"]).game.record() == laptop.table(finished["table"]).game.record()


def test_of_two_unfinished_games_of_one_day_the_first_to_be_finished_counts(open_tab):
    phone, laptop = open_tab(), open_tab()
    own, other = phone.ask(DAILY, {})["id"], laptop.ask(DAILY, {})["id"]
    laptop.ask("backup", phone.ask("backup")), phone.ask("backup", laptop.ask("backup"))
    laptop.ask(f"tables/{own}/abandon", {"revision": 1})
    assert laptop.ask(DAILY)["result"]["state"] == "playing"
    finish(phone, other)
    phone.ask(f"tables/{own}/abandon", {"revision": 1})
    assert [phone.ask(DAILY)["result"][part] for part in ("table", "state")] == [other, "lost"]


def test_a_deck_is_merged_as_a_game_is(open_tab):
    one, other = open_tab(), open_tab()
    deck = one.ask("decks", {"game": "pandemic"})["id"]
    for revision, (city, expected) in enumerate([("lagos", "added"), ("paris", "continued")], 1):
        one.ask(f"decks/{deck}/enter", {"revision": revision, "entry": f"top {city}"})
        assert opened(other, one.ask("backup")) == {expected: 1}
    one.ask(f"decks/{deck}/enter", {"revision": 3, "entry": "top lima"})
    other.ask(f"decks/{deck}/enter", {"revision": 2, "entry": "top essen"})
    assert [opened(other, one.ask("backup")) for _ in range(2)] == [{"added": 1}, {"present": 1}]


def test_a_deleted_game_comes_back_and_ones_own_sheet_stays(open_tab):
    tab = open_tab()
    own = tab.ask("sheet", tab.ask("sheet")["built_in"] | {"name": "Mine"})["sheet"]
    assert opened(tab, SAMPLE.read_bytes())["file"] == "different"
    (past,) = tab.listed("")
    tab.ask(f"tables/{past}/delete", {})
    assert past not in json.dumps(tab.ask("backup"))
    assert opened(tab, SAMPLE.read_bytes()) == {"added": 1, "present": 5, "file": "different"}
    assert (tab.listed(""), tab.ask("sheet")["own"]) == ([past], own)


def test_an_online_game_is_saved_only_once_it_is_over(server, open_tab):
    host, *_ = gather(server)
    address = f"v1/tables/{host.table}"
    as_host = {"Authorization": f"Bearer {server.api.post(f'{address}/host').json()['key']}"}
    server.api.post(f"{address}/start", headers=as_host)
    assert server.api.get("backup").json()["games"] == []
    revision = server.api.get(address).json()["revision"]
    server.api.post(f"{address}/abandon", json={"revision": revision}, headers=as_host).raise_for_status()
    tab = open_tab()
    assert opened(tab, server.api.get("backup").content) == {"added": 1}
    assert tab.ask(f"tables/{host.table}")["status"] == "abandoned"


@pytest.mark.parametrize(
    "change",
    [
        {"record": "vallum-record: 1\ngame: chess"},
        {"id": "../x"},
        {"id": "x\n"},
        {"updated": float("nan")},
        {"status": "finished"},
        {"marks": [10**6]},
        {"seats": []},
        {"summary": None},
        {"settings": {"companion": "yes"}},
        {"talk": []},
    ],
    ids=repr,
)
def test_a_damaged_entry_costs_no_other(change, open_tab):
    backup, tab = json.loads(SAMPLE.read_bytes()), open_tab()
    backup["games"][0] |= change
    backup["decks"].append(None), backup["daily"].append({}), backup["files"].update(chess={}, pandemic={})
    damaged = ["games.0", "decks.1", "daily.1", "files.chess", "files.pandemic"]
    assert tab.ask("backup", backup) == EVERYTHING | {"added": 5, "damaged": damaged}


def test_a_backup_cannot_choose_code_to_run(open_tab):
    one, other = open_tab(), open_tab()
    table = one.new(players=3, bots=[None, "casual", "expert"])
    other.ask("backup", json.dumps(one.ask("backup")).replace("bot:casual", "bot:mine.py:Bot").encode())
    assert [seat.holder for seat in other.table(table).stored.seats] == ["host", "host", "bot:expert"]


def test_a_full_store_takes_none_of_it_and_can_still_be_saved(open_tab):
    tab = open_tab()
    table, tab.disk.trouble = tab.new(), "full"
    assert tab.attempt("backup", SAMPLE.read_bytes())[0] == 507
    assert [game["id"] for game in tab.ask("backup")["games"]] == [table]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_the_same_however_it_was_saved(encoding, open_tab):
    tab, text = open_tab(), json.dumps(json.loads(SAMPLE.read_bytes()), indent=1, ensure_ascii=False)
    file = text.replace("\n", "\r\n").encode(encoding)
    assert tab.ask("backup", file) == EVERYTHING
    assert tab.ask("sheet")["own"]["name"] == "Ōkami"
    assert "Open a file of games" in tab.attempt("records", file)[1]["error"]


EMPTY = {"vallum-backup": 1, "games": [], "decks": [], "daily": [], "files": {}}


@pytest.mark.parametrize("version", [1.0, "1"])
def test_the_version_may_be_written_another_way(version, open_tab):
    assert open_tab().ask("backup", EMPTY | {"vallum-backup": version}) == NOTHING


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not a file that"),
        (b"vallum-record: 1", "Open a record"),
        (b"[1]", "not a file that"),
        (b'{"vallum-backup": 1,\n "games": [{"id": "a', "line 2"),
        (b'{"vallum-backup": 1, "games": ' + b"[" * 100_000, "20"),
        (EMPTY | {"vallum-backup": 2, "more": 1}, "a newer version"),
        (EMPTY | {"games": 1}, "games: "),
        (EMPTY | {"games": [0] * (limits.BACKUP_ENTRIES + 1)}, "10,?000"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_backup_is_refused_with_its_cause(file, cause, open_tab):
    status, answer = open_tab().attempt("backup", file)
    assert status == 400
    assert re.search(cause, answer["error"])


def test_a_backup_may_be_larger_than_other_files_but_has_a_limit(server, open_tab):
    padded = json.dumps(EMPTY).encode() + b" " * 2**21
    assert server.api.post("backup", content=padded).json() == NOTHING
    too_large = open_tab().attempt("backup", bytes(limits.BACKUP_MEBIBYTES * 2**20 + 1))
    assert too_large == (413, {"error": "too large; the limit is 64 MiB"})
