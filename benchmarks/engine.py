"""The engine's speed, start-up time and memory. `make bench` runs it; docs/performance.md has the figures."""

import argparse
import json
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time

import vallum

GAMES = ["pandemic", "fall-of-rome", "rome-must-fall"]


def simulate(game: str, games: int, *options: str) -> dict[str, float]:
    """One run of the real command, with its wall time and, where the system tells it, its peak memory."""
    command = [sys.executable, "-m", "vallum", "simulate", game, "--games", str(games), "--json", *options]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        results = json.load(process.stdout)
        peak = os.wait4(process.pid, 0)[2].ru_maxrss if hasattr(os, "wait4") else float("nan")
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return {"wall": time.perf_counter() - began, "mb": megabytes, "speed": results["decisions"] / results["seconds"]}


def plain_speed(name: str, seconds: float) -> float:
    rng, decisions, began = random.Random(), 0, time.perf_counter()
    while time.perf_counter() - began < seconds:
        game = vallum.new_game(name, seed=rng.getrandbits(32))
        while game.outcome is None:
            game.play(rng.choice(game.legal_moves()))
            decisions += 1
    return decisions / (time.perf_counter() - began)


def first_move_seconds(name: str) -> float:
    program = (
        "import time; began = time.perf_counter(); import vallum; "
        f"game = vallum.new_game({name!r}); game.play(game.legal_moves()[0]); print(time.perf_counter() - began)"
    )
    return float(subprocess.check_output([sys.executable, "-c", program]))


def measure(game: str, repeats: int, memory: bool) -> dict[str, str]:
    def median(sample) -> float:
        return statistics.median(sample() for _ in range(repeats))

    def speed(*options: str, games: int = 150_000) -> float:
        return simulate(game, games, *options)["speed"]

    def scaling() -> float:
        return speed("--workers", "2", games=600_000) / speed("--workers", "1", games=300_000)

    figures = {"First `simulate`, compiling (s)": f"{simulate(game, 1)['wall']:.0f}"}
    figures["Later `simulate`, start to end (s)"] = f"{median(lambda: simulate(game, 1)['wall']):.1f}"
    figures["`import vallum` to a first move (s)"] = f"{median(lambda: first_move_seconds(game)):.2f}"
    figures["Uncompiled `Game`, decisions a second"] = f"{round(median(lambda: plain_speed(game, 2)), -2):,.0f}"
    figures["Compiled, million decisions a second"] = f"{median(lambda: speed('--workers', '1')) / 1e6:.1f}"
    four = game != "rome-must-fall" and median(lambda: speed("--workers", "1", "--players", "4"))
    figures["The same with four players"] = f"{four / 1e6:.1f}" if four else ""
    figures["Two workers against one"] = f"{median(scaling):.2f}x"
    for games in (1, 10) if memory else ():
        figures[f"Peak memory, {games} million games (MB)"] = f"{simulate(game, games * 10**6)['mb']:.0f}"
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="each figure is the median of this many runs")
    parser.add_argument("--no-memory", action="store_true", help="skip the runs of one and ten million games")
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    with tempfile.TemporaryDirectory() as cold_cache:
        os.environ["VALLUM_CACHE"] = cold_cache
        columns = [measure(game, arguments.repeats, not arguments.no_memory) for game in GAMES]
    print("| |", " | ".join(GAMES), "|\n|---|---|---|---|")
    for row in columns[0]:
        print(f"| {row} |", " | ".join(column[row] for column in columns), "|")


if __name__ == "__main__":
    main()
