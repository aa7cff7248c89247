"""What a newcomer waits for: hints while the worker compiles with an empty cache. docs/bots.md has the figures."""

import json
import os
import statistics
import tempfile
import time

from table import fetch, serving

GAMES = {
    "Fall of Rome": {"game": "fall-of-rome", "players": 5},
    "Pandemic": {"game": "pandemic", "players": 4},
    "On the Brink": {"game": "pandemic", "players": 5, "on_the_brink": True, "mutation": True},
}
HINTS_AFTER = 30


def first_hint(options: dict) -> float:
    """The wait for a hint that is asked for the moment that a new installation's server answers."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VALLUM_CACHE"] = folder
        with serving(folder) as (connection, _):
            began = time.perf_counter()
            table = json.loads(fetch(connection, "/api/tables", {**options, "seed": "1"}))["id"]
            assert json.loads(fetch(connection, f"/api/tables/{table}/hints"))["hints"]
            return time.perf_counter() - began


def main() -> None:
    for name, options in GAMES.items():
        print(f"{name}: first hint after {first_hint(options):.1f} s", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VALLUM_CACHE"] = folder
        with serving(folder) as (connection, _):
            began = time.perf_counter()
            for name, options in GAMES.items():  # in the order in which the worker compiles
                seconds: dict[bool, list[float]] = {True: [], False: []}
                scene, seed = {"status": None}, 0
                while len(seconds[False]) < HINTS_AFTER:
                    if scene["status"] != "playing":
                        seed += 1
                        made = json.loads(fetch(connection, "/api/tables", {**options, "seed": str(seed)}))
                        table = f"/api/tables/{made['id']}"
                    asked = time.perf_counter()
                    advice = json.loads(fetch(connection, f"{table}/hints"))
                    seconds[advice["shallow"]].append(time.perf_counter() - asked)
                    if len(seconds[False]) == 1 and not advice["shallow"]:
                        compiling, began = asked - began, asked
                    moves = [move for step in advice["hints"][0]["steps"] for move in step["moves"]]
                    body = {"revision": advice["revision"], "moves": moves}
                    scene = json.loads(fetch(connection, f"{table}/moves", body))
                print(f"{name}: compiled in {compiling:.0f} s")
                for shallow, times in seconds.items():
                    kind = "shallow" if shallow else "full"
                    median, longest = statistics.median(times), max(times)
                    print(f"  {len(times)} {kind} hints: median {median:.2f} s, longest {longest:.2f} s")


if __name__ == "__main__":
    main()
