"""A busy server: many live tables, and many stored games. docs/online.md has the figures.

Each table has four connections that ask for the page's scenes. A move's time runs from sending it until all four have
been shown it. The server is open, as behind a proxy, so every limit applies. This client shares the machine with it.
"""

import argparse
import asyncio
import gc
import json
import random
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from table import fetch, serving
from websockets.asyncio.client import connect

import vallum
from vallum.engine.game import match_of
from vallum.server.listeners import allow_many_sockets
from vallum.service.storage.store import Store
from vallum.tables.model import Settings
from vallum.tables.table import Table

CONNECTIONS = 4
SECONDS_A_MOVE = 5
ONE_IN_WITH_A_BOT = 10


class Person:
    def __init__(self, port: int, address: str, key: str | None) -> None:
        self.port, self.address, self.key = port, address, key
        self.latest, self.revision, self.news = "", 0, asyncio.Event()

    async def post(self, path: str, **body: object) -> tuple[int, bytes]:
        """On a new connection each time, which is the worst case."""
        (reader, writer), content = await asyncio.open_connection("127.0.0.1", self.port), json.dumps(body)
        headers = {"Host": "127.0.0.1", "X-Forwarded-For": self.address, "Vallum-Page": 1}
        headers |= {"Content-Type": "application/json", "Content-Length": len(content)}
        headers |= {"Authorization": f"Bearer {self.key}"} if self.key else {}
        lines = [f"POST /api/v1/tables{path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        writer.write("\r\n".join([*lines, "", content]).encode())
        with closing(writer):
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            return int(head.split()[1]), await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))

    async def does(self, path: str, **body: object) -> Any:
        status, answer = await self.post(path, **body)
        if status >= 300:
            raise RuntimeError(answer)
        return json.loads(answer)

    async def listen(self, table: str) -> None:
        url, headers = f"ws://127.0.0.1:{self.port}/api/v1/tables/{table}/live", {"X-Forwarded-For": self.address}
        async with connect(url, proxy=None, additional_headers=headers, ping_interval=None) as socket:
            await socket.send(json.dumps({"key": self.key, "page": True}))
            async for message in socket:
                if message.startswith('{"scene"'):
                    self.latest, self.revision = message, int(message.split('"revision":', 1)[1].split(",", 1)[0])
                    self.news.set()

    async def is_shown(self, revision: int) -> None:
        while self.revision < revision:
            self.news.clear()
            await self.news.wait()


async def gather(port: int, host_key: str, number: int) -> tuple[str, list[Person]]:
    """The two games in turn; half of Pandemic's tables have private hands. Beside a bot, the fourth person watches."""
    people = [Person(port, f"10.{number // 250}.{number % 250}.{seat}", None) for seat in range(CONNECTIONS)]
    has_bot = number % (2 * ONE_IN_WITH_A_BOT) < 2
    options = {"game": ("pandemic", "fall-of-rome")[number % 2], "private_hands": number % 4 == 0}
    people[0].key = host_key
    made = await people[0].does("", name="0", players=4, bots=[None, "master"] * has_bot, seed=str(number), **options)
    table, people[0].key = made["id"], made["key"]
    for person, seat in zip(people[1:], ["p3", "p4"] if has_bot else ["p2", "p3", "p4"], strict=False):
        person.key = (await person.does(f"/{table}/join", name=seat))["key"]
        await person.does(f"/{table}/seat", seat=seat)
    await people[0].does(f"/{table}/start")
    for person in people:
        if person.key:
            await person.does(f"/{table}/preferences", pauses="none", always_allow=["pawn", "card"])
    return table, people


def next_move(people: list[Person], rng: random.Random) -> tuple[Person, list[str]] | None:
    """None while it is a bot's move, or a window is open."""
    scene = json.loads(people[0].latest)["scene"]
    holders = {seat["seat"]: seat["person"] for seat in scene["room"]["seats"]}
    mover = next((each for each in people if (each.key or "").split(".")[0] == holders.get(scene["deciding"])), None)
    if not mover or not (controls := json.loads(mover.latest)["scene"]["controls"]):
        return None
    actions = [option for button in controls["buttons"] for option in button["options"] if "ask" not in option]
    actions += [journey for journey in controls["journeys"] if journey["cost"] == 1 and "spends" not in journey]
    options = controls["asked"] or (controls["acting"] and actions) or controls["ends"]
    return (mover, rng.choice(options)["moves"]) if options else None


async def play(
    table: str, people: list[Person], rng: random.Random, due: float, end: float, times: list[float]
) -> None:
    while due < end:
        await asyncio.sleep(due - time.perf_counter())
        if found := next_move(people, rng):
            (mover, moves), began = found, time.perf_counter()
            revision = mover.revision
            status, answer = await mover.post(f"/{table}/moves", revision=revision, moves=moves)
            if status == 200:
                for person in people:
                    await person.is_shown(revision + 1)
                times.append(1000 * (time.perf_counter() - began))
            elif status != 409:  # a bot got in first, with an Event
                raise RuntimeError(answer)
        due += SECONDS_A_MOVE


def usage(process: int) -> tuple[float, float]:
    """Its processor seconds, and the most megabytes that it and its workers have held. Linux only."""
    children = [
        int(each) for file in Path(f"/proc/{process}/task").glob("*/children") for each in file.read_text().split()
    ]
    peaks = (Path(f"/proc/{each}/status").read_text().split("VmHWM:")[1].split()[0] for each in [process, *children])
    ticks = Path(f"/proc/{process}/stat").read_text().split()[13:15]
    return sum(map(int, ticks)) / 100, sum(map(int, peaks)) / 1024


async def load(port: int, host_key: str, process: int, tables: int, seconds: int, spread: int) -> None:
    rooms = [await gather(port, host_key, number) for number in range(tables)]
    listeners = []
    for table, people in rooms:
        for person in people:
            listeners.append(asyncio.create_task(person.listen(table)))
            await person.is_shown(1)
    times: list[float] = []
    start, games = time.perf_counter(), []
    for number, room in enumerate(rooms):
        rng = random.Random(number)
        due = start + rng.random() * (spread or SECONDS_A_MOVE)
        games.append(asyncio.create_task(play(*room, rng, due, start + spread + seconds, times)))
    await asyncio.sleep(spread)  # nothing is timed until every table is playing
    times.clear()
    revisions, (busy, _) = sum(people[0].revision for _, people in rooms), usage(process)
    await asyncio.gather(*games)
    changes = sum(people[0].revision for _, people in rooms) - revisions
    cuts, (busier, megabytes) = statistics.quantiles(times, n=100), usage(process)
    print(f"{tables} tables, {sum(not each.done() for each in listeners):,} connections, {seconds} s")
    print(f"{len(times):,} moves by people, {changes - len(times):,} by bots and of windows closing")
    print(f"ms a move: median {cuts[49]:.0f}, 95% {cuts[94]:.0f}, 99% {cuts[98]:.0f}, most {max(times):.0f}")
    print(f"{(busier - busy) / seconds:.0%} of a core; {megabytes:.0f} MB with the bots' worker")
    for listener in listeners:
        listener.cancel()


def live_tables(tables: int, seconds: int, spread: int) -> None:
    for name in ("pandemic", "fall-of-rome"):  # so that the worker finds its code compiled
        vallum.bot("expert").win_chance(match_of(vallum.new_game(name)))
    allow_many_sockets()
    gc.disable()  # or this client's pauses would count as the server's
    with tempfile.TemporaryDirectory() as folder:
        command = ["serve", "--no-browser", "--port", "0", "--data", folder, "--public-url", "https://games.example"]
        with subprocess.Popen([sys.executable, "-m", "vallum", *command], stdout=subprocess.PIPE, text=True) as server:
            try:
                port = int(server.stdout.readline().rpartition(":")[2].strip("/\n"))
                host_key = (Path(folder) / "host-link.txt").read_text().strip().rpartition("/")[2]
                asyncio.run(load(port, host_key, server.pid, tables, seconds, spread))
            finally:
                server.kill()


def stored_games(count: int) -> None:
    game = match_of(vallum.new_game("pandemic", seed=1))
    while not game.outcome:
        game.play(vallum.bot("random").choose(game))
    finished = Table.around(game, [], Settings(), {}).stored
    with tempfile.TemporaryDirectory() as folder:
        for stored in (0, count):
            with closing(Store(Path(folder))) as store:
                store._db.execute("PRAGMA synchronous = OFF")
                for number in range(stored):
                    store.add(replace(finished, id=secrets.token_urlsafe(16), updated=number))
            starts, homes = [], []
            for _ in range(3):
                with serving(folder) as (connection, seconds):
                    began = time.perf_counter()
                    for path in ("tables?playing=true", "tables?playing=false", "progress"):
                        fetch(connection, f"/api/{path}")
                    starts, homes = [*starts, seconds], [*homes, 1000 * (time.perf_counter() - began)]
            start, home = statistics.median(starts), statistics.median(homes)
            print(f"{stored:,} stored games: ready in {start:.2f} s, the home page's lists in {home:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--spread", type=int, default=0, help="begin the games over this many seconds, not all at once")
    parser.add_argument("--stored", type=int, default=10_000)
    options = parser.parse_args()
    if options.tables:
        live_tables(options.tables, options.seconds, options.spread)
    if options.stored:
        stored_games(options.stored)


if __name__ == "__main__":
    main()
