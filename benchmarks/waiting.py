"""What a newcomer waits for: hints while the worker compiles with an empty cache. docs/bots.md has the figures."""

import json
import os
import statistics
import tempfile
import time

from table import fetch, serving

PLAYERS = {"pandemic": 4, "fall-of-rome": 5}
HINTS_AFTER = 30


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["VALLUM_CACHE"] = folder
        with serving(folder) as (connection, _):
            began = time.perf_counter()
            for name in reversed(PLAYERS):  # the order in which the worker compiles
                seconds: dict[bool, list[float]] = {True: [], False: []}
                scene, seed = {"status": None}, 0
                while len(seconds[False]) < HINTS_AFTER:
                    if scene["status"] != "playing":
                        seed += 1
                        options = {"game": name, "players": PLAYERS[name], "seed": str(seed)}
                        table = f"/api/tables/{json.loads(fetch(connection, '/api/tables', options))['id']}"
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
