"""People at an online table, as scripts that use the public protocol."""

import json
import time
from contextlib import contextmanager
from dataclasses import replace

import httpx
from websockets.sync.client import connect

from vallum.service.storage.store import Store

NAMES = ["Ada", "Bo", "Cy", "Di", "Eve"]


class Friend:
    """Without a key, a watcher."""

    def __init__(self, server, table, key=None, *, page=False):
        self.server, self.table, self.key, self.page = server, table, key, page
        self.person = key and key.partition(".")[0]

    def request(self, method, route="", **options):
        request = self.server.api.build_request(method, f"v1/tables/{self.table}/{route}".rstrip("/"), **options)
        request.headers.pop("Authorization", None)
        request.headers.update({"Authorization": f"Bearer {self.key}"} if self.key else {})
        request.headers.update({"Vallum-Page": "1"} if self.page else {})
        return self.server.api.send(request)

    def get(self, route="", **query):
        return self.request("GET", route, params=query)

    def post(self, route, **body):
        if route in ("moves", "undo", "suggest", "abandon") and "revision" not in body:
            body["revision"] = self.scene["revision"]
        return self.request("POST", route, json=body)

    def does(self, route, **body):
        answer = self.post(route, **body)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def is_refused(self, route, **body):
        answer = self.post(route, **body)
        assert answer.is_client_error, answer.text
        return answer.json()["error"]

    @property
    def scene(self):
        return self.get().raise_for_status().json()

    @property
    def room(self):
        return self.scene["room"]

    def plays(self, *moves):
        return self.does("moves", moves=moves)

    def replies(self, reply):
        return self.does("reply", question=self.room["questions"][0]["id"], reply=reply)

    def joins(self, name):
        return Friend(self.server, self.table, self.does("join", name=name)["key"], page=self.page)

    def waits_until(self, holds, seconds=60):
        deadline = time.monotonic() + seconds
        while not holds(scene := self.scene):
            assert time.monotonic() < deadline, scene["room"]
            time.sleep(0.05)
        return scene

    @contextmanager
    def listening(self, **hello):
        address = httpx.URL(self.server.url).copy_with(scheme="ws").join(f"api/v1/tables/{self.table}/live")
        with connect(str(address), proxy=None, max_queue=None) as socket:
            socket.send(json.dumps({"key": self.key, "page": self.page, **hello}))
            yield socket


def hears(socket, field, holds=bool):
    while not holds(found := json.loads(socket.recv(30)).get(field)) or found is None:
        continue
    return found


def gather(server, people=2, *, start=True, page=False, **options):
    """The host and the guests, in the order of their seats."""
    body = {"game": "pandemic", "name": NAMES[0], "players": people, "first": "p1", "pace": 0, "seed": "1", **options}
    made = server.api.post("v1/tables", json=body).raise_for_status().json()
    host = Friend(server, made["id"], made["key"], page=page)
    friends = [host, *(Friend(server, host.table, page=page).joins(name) for name in NAMES[1:people])]
    free = [seat["seat"] for seat in host.room["seats"] if not seat["person"] and not seat["bot"]]
    for friend, seat in zip(friends[1:], free, strict=False):
        friend.does("seat", seat=seat)
    if start:
        host.does("start")
    return friends


def gather_at(server, game, people=2, **options):
    """The same, at a game that is given. No route does that, so it is put in the database."""
    friends = gather(server, people, game=game.name, **{"players": game.state.seats} | options)
    store = Store(server.folder)
    try:
        stored = store.get(friends[0].table)
        assert store.update(replace(stored, record=game.record(), edition=stored.edition + 1), stored)
    finally:
        store.close()
    return friends
