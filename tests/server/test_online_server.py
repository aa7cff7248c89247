"""A server that is open to others: who its host is, its limits, and what it survives. All of it stays on loopback."""

import http.client
import http.server
import json
import os
import random
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import httpx
import matches
import pytest
from friends import Friend, gather, gather_at, hears
from servers import Server
from websockets.exceptions import ConnectionClosed

from vallum.core.errors import OptionError
from vallum.server import limits
from vallum.server.access import read_public_url

PUBLIC = "https://games.example.org"
OPEN = ["--public-url", PUBLIC]


def visitor(url, address=None, **headers):
    forwarded = {"X-Forwarded-For": address} if address else {}
    return httpx.Client(base_url=f"{url}api/", trust_env=False, headers=forwarded | headers, timeout=30)


HOSTS_OWN = [
    ("GET", "tables?playing=true"),
    ("POST", "tables"),
    ("POST", "v1/tables"),
    ("POST", "records"),
    ("GET", "sheet"),
    ("POST", "sheet"),
    ("POST", "sheet/solve"),
    ("POST", "server/door"),
]


def test_a_visitor_from_loopback_is_not_the_host(public):
    ada, bo = gather(public)
    local = public.new("pandemic")
    routes = [*HOSTS_OWN, ("GET", f"tables/{local}"), ("POST", f"v1/tables/{ada.table}/host")]
    for headers in ({}, {"Authorization": f"Bearer {ada.key}"}, {"Authorization": "Bearer host."}):
        with visitor(public.url, **headers) as client:
            assert {client.request(*route, json={}).status_code for route in routes} <= {401, 403}
            assert client.get("server").json()["host"] is False
    assert public.api.get("server").json() == {"host": True, "shared": f"{PUBLIC}/", "door": False, "bots": []}
    assert bo.get("link").json()["url"] == f"{PUBLIC}/#/online/{ada.table}"
    assert bo.get("link", own=True).json()["url"].endswith(f"{ada.table}/{bo.key}")


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_only_the_user_can_read_the_hosts_link_and_the_games(tmp_path):
    with Server(tmp_path, options=OPEN) as server:
        gather(server)
        assert {(tmp_path / name).stat().st_mode & 0o77 for name in ("host-link.txt", "tables.sqlite3")} == {0}


class Proxy(http.server.BaseHTTPRequestHandler):
    """It passes requests to a server on loopback, and names that as their host, as nginx does unless told."""

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name: value for name, value in self.headers.items() if name != "Host"} | self.server.added
        with closing(http.client.HTTPConnection("127.0.0.1", self.server.target)) as upstream:
            upstream.request(self.command, self.path, body, headers)
            answer = upstream.getresponse()
            self.send_response(answer.status)
            self.end_headers()
            self.wfile.write(answer.read())

    do_POST = do_GET  # noqa: N815

    def log_message(self, *arguments):
        pass


@pytest.mark.parametrize("told", [True, False])
def test_nobody_behind_a_proxy_is_taken_for_the_host(told, public, server):
    target = public if told else server
    with http.server.HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.target, proxy.added = target.port, {} if told else {"X-Forwarded-For": "203.0.113.9"}
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        with visitor(f"http://127.0.0.1:{proxy.server_port}/") as client:
            assert {client.request(*route, json={}).status_code for route in HOSTS_OWN} == {403}
            joining = client.post(
                f"v1/tables/{gather(target)[0].table}/join", json={"name": "Cy"}, headers={"Origin": PUBLIC}
            )
            assert joining.status_code == (201 if told else 403)
        proxy.shutdown()


def test_the_public_name_is_known_and_no_other(public):
    statuses = {"games.example.org": 200, "192.168.1.5:8476": 200, "games.example.org.evil.example": 403}
    assert {name: public.api.get("server", headers={"Host": name}).status_code for name in statuses} == statuses
    assert public.api.get("server", headers={"Origin": "https://evil.example"}).status_code == 403


def test_a_public_url_is_read_as_people_type_it():
    assert read_public_url(" Games.Example.org ") == read_public_url("HTTPS://games.example.org:443/") == f"{PUBLIC}/"
    assert read_public_url("http://bücher.example:81/vallum") == "http://xn--bcher-kva.example:81/vallum/"
    for wrong in ("", "https://a b", "https://x:y", "https://me@x", "https://x/#y"):
        with pytest.raises(OptionError, match="public-url"):
            read_public_url(wrong)


def test_the_door_opens_the_network_to_guests_alone_and_stays_open(tmp_path, monkeypatch):
    monkeypatch.setenv("VALLUM_ADDRESS", "127.0.0.2")
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    with Server(tmp_path) as server:
        shared, table = server.api.post("server/door", json={"open": True}).json()["shared"], gather(server)[0].table
        assert shared == f"http://127.0.0.2:{server.port}/"
    with Server(tmp_path, port=server.port) as server, visitor(shared) as client:
        assert shared in [server.process.stdout.readline() for _ in range(2)][1]
        assert client.post(f"v1/tables/{table}/join", json={"name": "Cy"}).status_code == 201
        assert client.get("tables?playing=true", headers={"Host": "localhost"}).status_code == 403
        assert server.api.post("server/door", json={"open": False}).json()["shared"] is None
        with pytest.raises(httpx.TransportError):
            client.get("server")


def test_each_limit_is_refused_by_name_and_harms_nobody_else(public):
    ada, bo = gather(public)
    assert "16,384 bytes" in bo.is_refused("chat", text="x" * limits.VISITORS_BYTES)
    assert "too many messages" in [bo.post("chat", text="hi") for _ in range(40)][-1].json()["error"]
    with visitor(public.url, "203.0.113.1") as flooder, visitor(public.url, "203.0.113.2") as other:
        answer = next(each for each in (flooder.get(public.url) for _ in range(5000)) if not each.is_success)
        assert (answer.status_code, "too many requests" in answer.text) == (429, True)
        assert other.get("server").is_success
    with ExitStack() as stack:
        for _ in range(limits.ONLOOKERS):
            hears(stack.enter_context(Friend(public, ada.table).listening()), "here")
        assert "too many watchers" in hears(stack.enter_context(Friend(public, ada.table).listening()), "error")
        for _ in range(limits.SOCKETS_OF_A_PERSON):
            hears(stack.enter_context(bo.listening()), "here")
        assert "too many times" in hears(stack.enter_context(bo.listening()), "error")
    ada.does("chat", text="hi")


def test_a_client_that_talks_nonsense_or_does_not_read_harms_nobody(public):
    ada, bo = gather(public)
    for nonsense in ("{", b"\xff", "x" * 2000, "[" * 1000):
        with bo.listening() as talker:
            talker.send(nonsense)
            with pytest.raises(ConnectionClosed):
                hears(talker, "nothing")
    with Friend(public, ada.table, "host.wrong").listening() as forger:
        assert "not for this table" in hears(forger, "error")
    with ExitStack() as stack, bo.listening() as reader:
        for request in (
            b"",
            b"GET /api/ser",
            b"\0\xff\r\n\r\n",
            b"GET /page.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 30,
        ):
            stack.enter_context(socket.create_connection(("127.0.0.1", public.port))).sendall(request)
        revision = ada.plays("drive miami")["revision"]
        assert hears(reader, "scene", lambda scene: scene and scene["revision"] == revision)


def test_of_two_moves_that_race_one_wins_and_the_other_is_told(public):
    seats = [{"role": "medic"}, {"role": "scientist", "hand": ["airlift"]}]
    for _ in range(4):
        ada, bo = gather_at(public, matches.from_position({"game": "pandemic", "seats": seats}))
        revision, moves = ada.scene["revision"], {ada: "drive miami", bo: "play airlift p2 lima"}
        with ThreadPoolExecutor(2) as pool:
            futures = {each: pool.submit(each.post, "moves", revision=revision, moves=[moves[each]]) for each in moves}
        winner, loser = sorted(moves, key=lambda each: futures[each].result().status_code)
        assert futures[loser].result().json() == {"error": "the game had already moved on"}
        assert [step.notation for step in public.stored_game(ada.table).history] == [moves[winner]]


def decisions(server, table):
    return [step.notation for step in server.stored_game(table).history if step.seat and step.notation != "continue"]


class Hurried(threading.Thread):
    """Plays every seat of a table as fast as it can, until the server is gone."""

    def __init__(self, friends, seed):
        super().__init__()
        self.friends, self.rng, self.acknowledged, self.in_flight = friends, random.Random(seed), [], None

    def run(self):
        with suppress(httpx.TransportError, RuntimeError):
            while (scene := self.friends[0].scene)["status"] == "playing":
                if not scene["room"]["waiting_for"]:
                    continue
                mover = self.friends[int(scene["room"]["waiting_for"][0][1]) - 1]
                moves = mover.scene["moves"]
                self.in_flight = move = self.rng.choice([each for each in moves if each.startswith("drive")] or moves)
                if mover.post("moves", moves=[move]).status_code == 200 and move != "continue":
                    self.acknowledged.append(move)
                self.in_flight = None


@pytest.mark.long
def test_a_server_killed_again_and_again_keeps_every_acknowledged_move_once(tmp_path):
    tables, total = [], 0
    for life in range(7):
        with Server(tmp_path) as server:
            for friends, kept, earlier in tables:
                stored, known = decisions(server, friends[0].table), kept + earlier.acknowledged
                assert stored in (known, [*known, earlier.in_flight])
                for friend in friends:
                    friend.server = server
            going_on = [friends for friends, *_ in tables if friends[0].scene["status"] == "playing"]
            going_on += [gather(server, seed=str(life), roles=["medic", "scientist"]) for _ in range(3 - len(going_on))]
            for friend in (friend for friends in going_on for friend in friends):
                friend.does("preferences", pauses="none", always_allow=["pawn", "card"])
            tables = [(each, decisions(server, each[0].table), Hurried(each, life)) for each in going_on]
            for *_, player in tables:
                player.start()
            while sum(len(player.acknowledged) for *_, player in tables) < 10 + life and any(
                player.is_alive() for *_, player in tables
            ):
                time.sleep(0.003)
            server.process.kill()
            for *_, player in tables:
                player.join()
                total += len(player.acknowledged)
    assert total > 60


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process's files")
def test_a_full_disk_gives_an_error_and_no_false_acknowledgement(tmp_path):
    import resource

    with Server(tmp_path, options=OPEN, stderr=subprocess.PIPE) as server:
        ada, bo = gather(server)
        ada.plays("drive miami")
        with bo.listening() as socket:
            before = hears(socket, "scene")
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
            for answer in (ada.post("moves", moves=["drive bogota"]), bo.post("chat", text="hi"), bo.post("hold")):
                assert (answer.status_code, str(tmp_path) in answer.text) == (507, False)
                assert "nothing has changed" in answer.json()["error"]
            assert bo.scene == before
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
            ada.plays("drive washington")
            assert json.loads(socket.recv(30))["scene"]["news"][0]["city"] == "washington"
        assert decisions(server, ada.table) == ["drive miami", "drive washington"]
