"""What a phone's key opens, the host's key over an upgrade, and which addresses are this computer's."""

import json
import re
import socket
import sqlite3
from contextlib import ExitStack, closing

import httpx
import ifaddr
import pytest
from engine.test_files import SAMPLES
from friends import Friend, gather
from servers import Server
from starlette.datastructures import Headers
from websockets.sync.client import connect

from vallum.server import limits, listeners
from vallum.server.access import Access
from vallum.server.routes import phones
from vallum.service.routes import all_routes
from vallum.service.storage.store import FILE_NAME

PUBLIC = "https://games.example.org/"
OPEN = ["--public-url", PUBLIC]
RELEASED_HOST_KEY = "host.NJb7wEZmBGMIzl7PfG5iIMob"
"""What the first release made of the secret in `database-3.sql`."""


def holding(server, key):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return httpx.Client(base_url=server.api.base_url, headers=headers, trust_env=False, timeout=120)


def scanned(server, path):
    url = server.api.get(f"{path}/link").raise_for_status().json()["url"]
    assert server.host_key.partition(".")[2] not in url
    return url.removeprefix(f"{PUBLIC}#/phone/")


def hosts_routes(table, deck):
    """Every one, with something in each place of its path."""
    routes = [(route.method, f"/api{route.path}") for route in all_routes() if route.open_to != "all"]
    for method, path in routes + [(method, route.path) for route in phones.router.routes for method in route.methods]:
        filled = path.removeprefix("/api/").replace("{table_id}", table).replace("{deck_id}", deck)
        yield method, re.sub(r"{\w+}", "0", filled)
    yield from (("POST", path) for path in ("v1/tables", "server/door", f"v1/tables/{table}/host"))


def heard(server, table, key):
    with connect(f"{server.url.replace('http', 'ws')}api/tables/{table}/live", proxy=None) as live:
        live.send(json.dumps({"key": key}))
        return json.loads(live.recv(30))


@pytest.mark.parametrize("kind", ["tables", "decks"])
def test_a_phones_key_opens_its_own_game_or_deck_and_nothing_else(kind, public):
    tables = [public.new("pandemic", companion=True) for _ in range(2)]
    decks = [public.api.post("decks", json={"game": game}).json()["id"] for game in ("pandemic", "fall-of-rome")]
    own = f"{kind}/{(tables if kind == 'tables' else decks)[0]}"
    key = scanned(public, own)
    asked = {*hosts_routes(tables[0], decks[0]), *hosts_routes(tables[1], decks[1])}
    with holding(public, key) as phone:
        admitted = {
            path for method, path in asked if phone.request(method, path, json={}).status_code not in (401, 403)
        }
        assert phone.get("server").json()["host"] is False
        assert phone.post(f"v1/tables/{gather(public)[0].table}/start").status_code == 403
    withheld = {f"{own}/{route}" for route in ("again", "retry", "delete", "restore", "link")}
    of_its_own = {path for _, path in asked if path.startswith(own)} - withheld
    assert admitted == of_its_own | {"sheet"}
    assert ["revision" in heard(public, table, key) for table in tables] == [kind == "tables", False]


def test_a_phones_key_cannot_be_turned_into_another(public):
    table, other = (public.new("pandemic", companion=True) for _ in range(2))
    key = scanned(public, f"tables/{table}")
    for changed in (key.replace(table, other), key.replace("table.", "deck.", 1), key[:-1], None):
        with holding(public, changed) as phone:
            paths = (f"tables/{table}", f"tables/{other}", f"decks/{table}", "sheet")
            assert {phone.get(path).status_code for path in paths} == {403}
    assert "played online" in public.api.get(f"tables/{gather(public)[0].table}/link").json()["error"]


def test_a_phone_is_told_nothing_of_the_hosts_own_sheet(public):
    public.api.post("sheet", content=(SAMPLES / "sheet-1.json").read_bytes()).raise_for_status()
    with holding(public, scanned(public, f"tables/{public.new('pandemic', companion=True)}")) as phone:
        assert [bool(client.get("sheet").json()["own"]) for client in (public.api, phone)] == [True, False]


def test_a_visitors_deck_is_their_own(public):
    hosts = public.api.post("decks", json={"game": "pandemic"}).json()["id"]
    with holding(public, None) as visitor:
        made = visitor.post("decks", json={"game": "pandemic"}).json()
        assert "too many new decks" in [visitor.post("decks", json={"game": "pandemic"}) for _ in range(12)][-1].text
    with holding(public, made["key"]) as visitor:
        assert [visitor.get(f"decks/{deck}").status_code for deck in (made["id"], hosts)] == [200, 403]
    assert made["id"] not in [row["id"] for row in public.api.get("decks").json()]


@pytest.mark.parametrize("is_asked_for", [False, True], ids=["upgrade", "--new-host-key"])
def test_the_hosts_key_is_retired_and_seats_are_kept(is_asked_for, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((SAMPLES / "database-3.sql").read_text("utf-8"))
    with Server(tmp_path, options=OPEN) as first:
        old, key = RELEASED_HOST_KEY, first.host_key
    if is_asked_for:
        with Server(tmp_path, options=[*OPEN, "--new-host-key"]) as second:
            old, key = key, second.host_key
    with Server(tmp_path, options=OPEN) as server, holding(server, old) as phone:
        assert (server.host_key, server.api.get("server").json()["host"]) == (key, True)
        assert phone.get("server").json()["host"] is False
        Friend(server, "2ALPxMeOeI6PxnpMpCstng", "guest-0a2301ce.spuCC-gp_yKq8jD0qHKyu0t-").does("chat", text="hi")


@pytest.mark.parametrize(
    ("peer", "is_proxy"),
    [
        *((peer, True) for peer in ("127.0.0.1", "::1", "::ffff:127.0.0.1", "127.0.1.1", "::ffff:127.8.9.10")),
        *((peer, False) for peer in ("192.168.1.7", "::ffff:192.168.1.7", "2001:db8::7f00:1", "")),
    ],
)
def test_only_a_proxy_on_this_computer_says_who_its_visitor_is(peer, is_proxy):
    scope = {"client": (peer, 5000), "server": ("::", 8476), "path": "/api/server"}
    headers = Headers({"host": "games.example.org", "x-forwarded-for": "198.51.100.1, 203.0.113.9"})
    caller = Access("secret", "", "::", ("::", 8476), PUBLIC).identify(scope, headers, None)
    assert (caller.address, caller.runs_server) == ("203.0.113.9" if is_proxy else peer, False)


def test_a_proxy_on_any_loopback_address_may_bring_any_number_of_connections(public):
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("this system has only one loopback address")
    with ExitStack() as stack:
        for _ in range(limits.CONNECTIONS_OF_AN_ADDRESS + 1):
            last = stack.enter_context(socket.create_connection(("127.0.0.1", public.port), 30, ("127.0.0.2", 0)))
        last.sendall(b"GET /api/server HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert last.recv(12) == b"HTTP/1.1 200"


def on_windows(device, connection, address):
    addresses = [ifaddr.IP(("fe80::1", 0, 7), 64, connection), ifaddr.IP(address, 24, connection)]
    return ifaddr.Adapter("{846EE342-7039-11DE-9D20-806E6F6E6963}", device, addresses, index=7)


def on_unix(name, address):
    return ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 7), 64, name), ifaddr.IP(address, 24, name)], index=7)


WINDOWS = [
    on_windows("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.2"),
    on_windows("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8", "192.168.17.2"),
    on_windows("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.20.48.1"),
    on_windows("Carte Ethernet virtuelle Hyper-V", "vEthernet (Default Switch)", "192.168.0.17"),
    on_windows("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 2", "192.168.137.1"),
    on_windows("TAP-Windows Adapter V9", "Local Area Connection", "10.0.0.6"),
    on_windows("WireGuard Tunnel", "office", "10.0.0.3"),
    on_windows("Bluetooth Device (Personal Area Network)", "Bluetooth Network Connection", "169.254.7.7"),
    on_windows("Software Loopback Interface 1", "Loopback Pseudo-Interface 1", "127.0.0.1"),
]
MACOS = [
    on_unix("lo0", "127.0.0.1"),
    on_unix("bridge100", "192.168.64.1"),
    on_unix("vnic0", "10.211.55.2"),
    on_unix("utun4", "10.0.0.3"),
    on_unix("feth1234", "192.168.192.5"),
]
LINUX = [on_unix("lo", "127.0.0.1"), on_unix("docker0", "172.17.0.1"), on_unix("wg0", "10.0.0.3")]


@pytest.mark.parametrize("address", ["192.168.178.20", "10.1.2.3", "172.30.1.9"])
def test_friends_are_invited_to_the_real_network(address, monkeypatch):
    monkeypatch.delenv("VALLUM_ADDRESS", raising=False)
    for adapters in (
        [*WINDOWS, on_windows("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", address)],
        [*WINDOWS, on_windows("Realtek PCIe GbE Family Controller", "イーサネット", address)],
        [WINDOWS[2], WINDOWS[4], on_windows("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (External)", address)],
        [*MACOS, on_unix("en0", address)],
        [*LINUX, on_unix("wlp3s0", address)],
    ):
        monkeypatch.setattr(ifaddr, "get_adapters", adapters.copy)
        assert listeners.network_address() == address
