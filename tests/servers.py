"""Real servers on loopback.

The fixtures `server` and `start_server` give a test empty ones at little cost. `Server` runs `vallum serve`,
which takes seconds, so it is for tests of the process itself: its options, its signals and its death.
"""

import json
import os
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from vallum.engine.starting import from_record
from vallum.service.storage.store import Store

PUBLIC_URL = "https://games.example.org"
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # plain HTTP needs none, and loading them is slow
_HUNG_SECONDS = 120


class Client:
    """What a test does with a running server. One that is open to others asks even its host for a key."""

    def __init__(self, folder: Path, url, host_key=None):
        self.folder, self.url, self.port, self.host_key = folder, url, httpx.URL(url).port, host_key
        headers = {"Authorization": f"Bearer {host_key}"} if host_key else {}
        self.api = httpx.Client(
            base_url=f"{url}api/", headers=headers, trust_env=False, timeout=60, verify=_NO_CERTIFICATES
        )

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


class Server(Client):
    """In a process of its own."""

    def __init__(self, folder: Path, port=0, options=(), bots=(), program=("-m", "vallum"), **popen):
        port_option = [] if port is None else ["--port", str(port)]
        command = [sys.executable, *program, "serve", "--no-browser", "--data", str(folder), *port_option]
        command += [*options, *(f"--bot={bot}" for bot in bots)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen)
        url, host_key = self.process.stdout.readline().split()[-1], None
        if options:  # which open it to others
            self.process.stdout.readline()
            host_key = (folder / "host-link.txt").read_text().strip().rpartition("/")[2]
        super().__init__(folder, url, host_key)

    def __enter__(self):
        return self

    def __exit__(self, *problem):
        self.kill()

    def kill(self):
        self.api.close()
        self.process.kill()
        self.process.communicate()


class WarmProcess:
    """Runs `warm_server.py`, and runs it again if it has died, so that one test's crash fails no other."""

    def __init__(self, log: Path):
        self._log, self._process = log, None
        self._environment = os.environ | {"VALLUM_DATA": str(log.with_name("data"))}  # without any test's changes

    def close(self):
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()
            process.stdout.close()
            with suppress(OSError):  # it flushes what was never read
                process.stdin.close()

    def _start(self):
        self.close()
        command = [sys.executable, Path(__file__).with_name("warm_server.py")]
        with self._log.open("a") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
            self._process = subprocess.Popen(command, text=True, env=self._environment, **pipes)

    def _ask(self, action, **arguments):
        with ThreadPoolExecutor(1) as reader:
            try:
                print(json.dumps([action, arguments]), file=self._process.stdin, flush=True)
                return json.loads(reader.submit(self._process.stdout.readline).result(_HUNG_SECONDS))
            except BaseException as problem:
                self.close()
                problem.add_note(f"The servers' process failed. Its log ends:\n{self._log.read_text()[-3000:]}")
                raise

    @contextmanager
    def serving(self, folder: Path, public_url=None):
        """A new server. Its `log()` is what the process has printed since."""
        if not self._process or self._process.poll() is not None:
            self._start()
        begun = self._log.stat().st_size
        started = self._ask("start", folder=str(folder), public_url=public_url)
        client = Client(folder, started["url"], started["host_key"] if public_url else None)
        client.log = lambda: self._log.read_bytes()[begun:].decode(errors="replace")
        try:
            yield client
        finally:
            client.api.close()
            sys.stderr.write(client.log())  # which pytest shows if the test has failed
            if self._process:
                self._ask("stop", url=client.url)
