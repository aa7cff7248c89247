"""The server's start-up, its answers to moves, and the weight of the page. docs/performance.md has the figures."""

import http.client
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import vallum

GAMES = {"pandemic": 4, "fall-of-rome": 5, "rome-must-fall": 1}
GAMES_EACH = 40


@contextmanager
def serving(folder: str) -> Iterator[tuple[http.client.HTTPConnection, float]]:
    """A connection to a real server, and the seconds until it had served the page."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "vallum", "serve", "--no-browser", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            connection = http.client.HTTPConnection(process.stdout.readline().split("/")[2])
            fetch(connection, "/")
            fetch(connection, "/api/games")
            yield connection, time.perf_counter() - began
        finally:
            process.kill()


def fetch(connection: http.client.HTTPConnection, path: str, body: Any = None) -> bytes:
    headers = {"Accept-Encoding": "gzip", "Content-Type": "application/json"}
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    if response.status >= 300:
        raise RuntimeError(response.read())
    return response.read()


def move_times(connection: http.client.HTTPConnection, name: str, seed: int) -> list[tuple[int, float]]:
    """The turn and the milliseconds of each move. Every kind of move is as likely, so that actions are really taken."""
    rng, game, times = random.Random(seed), vallum.new_game(name, players=GAMES[name], seed=seed), []
    table = json.loads(fetch(connection, "/api/tables", {"game": name, "players": GAMES[name], "seed": str(seed)}))[
        "id"
    ]
    while not game.outcome:
        moves = [str(move) for move in game.legal_moves()]
        verb = rng.choice(sorted({move.split()[0] for move in moves}))
        move = rng.choice([move for move in moves if move.split()[0] == verb])
        turn, began = game.position()["turn"], time.perf_counter()
        fetch(connection, f"/api/tables/{table}/moves", {"revision": len(times) + 1, "moves": [move]})
        times.append((turn, 1000 * (time.perf_counter() - began)))
        game.play(move)
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        starts = []
        for _ in range(5):
            with serving(folder) as (_, seconds):
                starts.append(seconds)
        print(f"Ready in {statistics.median(starts):.1f} s")
        with serving(folder) as (connection, _):
            files = (Path(vallum.__file__).parent / "server" / "static").iterdir()
            paths = ["/api/games", *(f"/{file.name}" for file in files if file.is_file() and file.suffix != ".txt")]
            print(f"First load: {sum(len(fetch(connection, path)) for path in paths) / 1000:.0f} KB\n")
            print("| Milliseconds | Moves | Median | 95th percentile | Median, first turn | Median, last turn |")
            print("|---|---|---|---|---|---|")
            for name in GAMES:
                games = [move_times(connection, name, seed) for seed in range(GAMES_EACH)]
                every = [ms for times in games for _, ms in times]
                first = [ms for times in games for turn, ms in times if turn == 1]
                last = [ms for times in games for turn, ms in times if turn == times[-1][0]]
                figures = [statistics.median(every), statistics.quantiles(every, n=20)[-1]]
                figures += [statistics.median(first), statistics.median(last)]
                print(f"| {name} | {len(every):,} |", " | ".join(f"{figure:.1f}" for figure in figures), "|")


if __name__ == "__main__":
    main()
