"""The server, over real connections on loopback."""

import base64
import json
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import matches
import pytest
from engine.test_files import SAMPLES
from explorer import GAMES, varied_moments
from friends import Friend
from servers import Server
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from vallum.coach.remarks import spoken
from vallum.engine.starting import from_record
from vallum.service.storage.lists import listing
from vallum.service.storage.loading import load
from vallum.service.storage.migrations import MIGRATIONS
from vallum.service.storage.store import FILE_NAME, Store
from vallum.tables.errors import RefusedError
from vallum.tables.model import Settings
from vallum.tables.scene import scene, words_of
from vallum.tables.table import Table


def options_in(controls):
    if "options" in controls:
        return controls["options"]
    offers = [*controls["buttons"], *controls["events"].values()]
    assert all(bool(offer["options"]) != bool(offer["why"]) for offer in offers)
    found = [
        *controls["journeys"],
        *controls["asked"],
        *controls["ends"],
        *(o for offer in offers for o in offer["options"]),
    ]
    return found + ([{"moves": ["continue"]}] if controls["window"] else [])


@pytest.mark.parametrize("name", GAMES)
def test_the_controls_hold_every_legal_move_and_every_walk_can_be_made(name):
    for game, _ in varied_moments(name):
        if game.awaiting != "decision":
            continue
        options = options_in(json.loads(json.dumps(scene(Table.around(game, [], Settings(), {}))))["controls"])
        singles = [option["moves"][0] for option in options if len(option["moves"]) == 1]
        assert sorted(singles) == sorted(map(str, game.legal_moves()))
        for walk in [option for option in options if len(option["moves"]) > 1][::7]:
            after = game.copy()
            for move in walk["moves"]:
                after.play(move)
            position = after.position()
            assert position["seats"][int(walk["seat"][1]) - 1]["city"] == walk["city"]
            assert after.outcome or position["actions"] == game.position()["actions"] - walk["cost"]


def test_a_walk_is_the_shortest_and_keeps_its_escort_out_of_a_barred_roma():
    seats = [{"role": "consul", "city": "genua"}, {"role": "mercator"}]
    position = {"game": "fall-of-rome", "seats": seats, "cubes": {"tingi": {"black": 1}}, "legions": {"genua": 1}}
    table = Table.around(matches.from_position(position | {"caput_mundi": True}), [], Settings(), {})
    journeys = scene(table)["controls"]["journeys"]
    assert {each["number"]: each["cost"] for each in journeys if each["city"] == "carthago"} == {0: 2, 1: 4}


def test_a_seat_is_moved_by_its_holder_alone():
    with pytest.raises(RefusedError, match="another player's"):
        Table.around(matches.new_game("pandemic", seed=1, first="p1"), [], Settings(), {}).play("a guest", ["end"])


def test_moves_sent_together_are_all_made_or_none_is(server):
    table = server.new("pandemic", seed="1", names=["Ada", "Bo"], first="p1", roles=["medic", None])
    for moves, words in [(["drive miami", "drive tokyo"], "no line joins"), (["end", "end"], "must stop where a card")]:
        answer = server.post(table, "moves", moves=moves)
        assert (answer.status_code, words in answer.json()["error"]) == (400, True)
    assert server.post(table, "moves", moves=["drive atlanta"]).json() == {"error": "Ada is already in Atlanta"}
    assert server.scene(table)["revision"] == 1
    server.play(table, "end")
    assert "has been seen" in server.post(table, "moves", moves=[], rewind=1).json()["error"]


def test_of_racing_moves_one_is_made_and_the_others_are_told(server):
    table = server.new("pandemic", seed="1")
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda _: server.post(table, "moves", revision=1, moves=["drive miami"]), range(8))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7


def test_the_seed_and_the_record_wait_for_the_end(server):
    table = server.new("pandemic", seed=str(2**100))
    assert {server.api.get(f"tables/{table}/{route}").status_code for route in ("record", "replay/0")} == {400}
    assert server.post(table, "again").status_code == 400
    assert server.post(table, "abandon").json()["seed"] == str(2**100)
    assert server.post(table, "moves", moves=["end"]).json() == {"error": "this game is over"}


def test_a_killed_server_resumes_exactly_and_two_may_share_a_folder(tmp_path):
    with Server(tmp_path, port=None) as first, Server(tmp_path, port=None) as second:
        assert second.port > first.port
        table = first.new("pandemic", seed="1", names=["Ada"], take_backs=True)
        first.play(table, "drive miami")
        second.play(table, "end")
        before = first.scene(table)
    with Server(tmp_path) as revived:
        assert revived.scene(table) == before
        assert revived.post(table, "undo").json()["board"]["actions"] == 3


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_a_database_of_any_version_opens_whole(version, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((SAMPLES / f"database-{version}.sql").read_text("utf-8"))
        records = dict(database.execute("SELECT id, record FROM tables"))
    with closing(Store(tmp_path)) as store:
        listed = [row for which in ("playing", "past") for row in listing(store, which, limit=9, offset=0)]
        deleted = listing(store, "deleted", limit=9, offset=0)
        assert sorted(row["id"] for row in listed + deleted if not row.get("damaged")) == sorted(records)
        listed = [row for row in listed if not row.get("online") and not row.get("companion")]
        assert [(row["game"], row["status"], row["names"]) for row in listed] == [
            ("pandemic", "playing", ["Zoë", ""]),
            ("fall-of-rome", "abandoned", ["", ""]),
            ("rome-must-fall", "finished", [""]),
        ]
        tables = [load(store, row["id"]) for row in listed]
    assert [table.game.history for table in tables] == [from_record(records[row["id"]]).history for row in listed]
    assert (tables[0].stored.settings, tables[0].undo_kind()) == (Settings(True, True), "free")
    if version >= 2:
        shown = scene(tables[0])["bots"]
        assert (shown["levels"], shown["always"], shown["intent"]) == ({"p2": "master"}, True, "")  # a private hand's
        assert spoken(words_of(tables[0]), tables[0].stored.talk.intent) == "collecting black"
        assert shown["asking"]["text"].endswith("move your pawn to Cairo?")


def test_an_online_table_of_version_3_goes_on_with_its_keys_chat_and_question(tmp_path, start_server):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((SAMPLES / "database-3.sql").read_text("utf-8"))
    server = start_server(tmp_path)
    bo = Friend(server, "2ALPxMeOeI6PxnpMpCstng", "guest-0a2301ce.spuCC-gp_yKq8jD0qHKyu0t-")
    assert (bo.room["goal"]["text"], bo.room["seats"][1]["pauses"]) == ("Cure black", "none")
    assert [line["text"] for line in bo.get("chat").json()] == ["Bo has joined.", "Take it, Ada"]
    bo.replies("yes")
    assert server.stored_game(bo.table).history[-1].notation == "take delhi p2"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.rebound.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_other_sites_can_neither_read_nor_drive(server, headers):
    table = server.new("pandemic")
    assert server.api.get(f"tables/{table}", headers=headers).status_code == 403
    assert server.api.post(f"tables/{table}/abandon", json={"revision": 1}, headers=headers).status_code == 403
    assert server.scene(table)["status"] == "playing"


def test_the_live_socket_announces_changes_to_its_own_page_alone(server):
    table = server.new("pandemic")
    address = f"{server.url.replace('http', 'ws')}api/tables/{table}/live"
    with pytest.raises(InvalidStatus, match="403"), connect(address, origin="http://other.example", proxy=None):
        pass
    with connect(address, origin=server.url.rstrip("/"), proxy=None) as live:
        live.send("{}")
        assert json.loads(live.recv(10)) == {"revision": 1}
        server.play(table, "drive miami")
        assert json.loads(live.recv(10)) == {"revision": 2}


def test_the_page_is_served_under_a_strict_policy(server):
    page = server.api.get(server.url)
    assert "<title>Vallum</title>" in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert server.api.get(f"{server.url}page.js").headers["content-encoding"] == "gzip"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"game": "chess"}, "game: 'chess' is not a known game"),
        ({"game": "pandemic", "players": 9}, "players: must be a whole number from 2 to 4"),
        ({"game": "pandemic", "names": ["x" * 25]}, "names.0: String should have at most 24"),
        ({"game": "pandemic", "roles": ["medic", "medic"]}, "medic is given twice"),
        ({"game": "pandemic", "seed": "9" * 100}, "the limit is 256 bits"),
        ({"game": "fall-of-rome", "private_hands": True}, "only Pandemic"),
        ({"game": "rome-must-fall", "sheet_file": "?"}, "sheet: "),
        ({"game": "rome-must-fall", "sheet_file": base64.b64encode(b'"mine.json"').decode()}, "expected named fields"),
        ([], "the request: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_told_its_cause(server, body, words):
    answer = server.api.post("tables", json=body)
    assert answer.status_code == 400
    assert words in answer.json()["error"]


def test_odd_requests_are_refused_or_cleaned(server):
    as_json = {"Content-Type": "application/json"}
    assert server.api.get("tables/nothing").status_code == 404
    assert server.api.post("tables", content=b"[" * 500_000, headers=as_json).status_code == 400
    assert server.api.post("tables", content=b'{"game": "\\ud800"}', headers=as_json).status_code == 400
    with httpx.Client(trust_env=False) as client:
        assert client.post(f"{server.url}api/records", content=b" " * (2**20 + 1)).status_code == 413
    assert server.scene(server.new("pandemic", names=[" {a}\n\u202eb\0 "]))["names"]["p1"] == "{a} b"


def test_serve_explains_what_stops_it_and_harms_nothing(tmp_path):
    def refusal(*options):
        command = [sys.executable, "-m", "vallum", "serve", "--no-browser", "--data", str(tmp_path), *options]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
        return done.stderr

    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "port: cannot listen" in refusal("--port", str(taken.getsockname()[1]))
    assert "host: give an address" in refusal("--host", "")
    assert "is not an address of this computer" in refusal("--host", "192.0.2.1")
    assert "public-url: 'ftp://x' is not an address" in refusal("--public-url", "ftp://x")
    path = tmp_path / FILE_NAME
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "a newer Vallum wrote it" in refusal("--port", "0")
    path.write_text("not a database, but precious" * 50)
    assert "cannot be opened" in refusal("--port", "0")
    assert path.read_text() == "not a database, but precious" * 50
