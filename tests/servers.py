"""A real server in a process of its own, on loopback."""

import subprocess
import sys
from pathlib import Path

import httpx

from vallum.engine.starting import from_record
from vallum.server.storage.store import Store


class Server:
    def __init__(self, folder: Path, port=0, options=(), bots=(), program=("-m", "vallum"), **popen):
        self.folder = folder
        port_option = [] if port is None else ["--port", str(port)]
        command = [sys.executable, *program, "serve", "--no-browser", "--data", str(folder), *port_option]
        command += [*options, *(f"--bot={bot}" for bot in bots)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen)
        self.url = self.process.stdout.readline().split()[-1]
        self.port = httpx.URL(self.url).port
        self.api = httpx.Client(base_url=f"{self.url}api/", trust_env=False, timeout=30)
        if options:  # which open it to others, so that even its host needs a key
            self.process.stdout.readline()
            self.host_key = (folder / "host-link.txt").read_text().strip().rpartition("/")[2]
            self.api.headers["Authorization"] = f"Bearer {self.host_key}"

    def __enter__(self):
        return self

    def __exit__(self, *problem):
        self.kill()

    def kill(self):
        self.api.close()
        self.process.kill()
        self.process.communicate()

    def new(self, game, **options):
        return self.api.post("tables", json={"game": game, "seed": "1", **options}).raise_for_status().json()["id"]

    def open(self, game):
        return self.api.post("records", content=game.record()).raise_for_status().json()["id"]

    def scene(self, table, **query):
        return self.api.get(f"tables/{table}", params=query).raise_for_status().json()

    def post(self, table, route, **body):
        """On the latest revision, unless another is given."""
        return self.api.post(f"tables/{table}/{route}", json={"revision": self.scene(table)["revision"], **body})

    def play(self, table, *moves):
        return self.post(table, "moves", moves=moves).raise_for_status().json()

    def stored_game(self, table, *, manual=False):
        """What is on the disk."""
        store = Store(self.folder)
        try:
            return from_record(store.get(table).record, manual=manual)
        finally:
            store.close()
