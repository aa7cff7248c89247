"""How long bots, hints and reviews take on the built site, with the processor slowed. docs/site.md has the figures.

Chromium's own throttling does not reach workers. So the tab's whole process, with all its workers, is pinned to one
core, and is suspended for all but a share of every 20 ms. A fixed loop in a worker shows how much that slows it.
It needs Linux, and `make site` first.
"""

import argparse
import os
import signal
import statistics
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import vallum
from vallum.engine.registry import specs
from vallum.engine.spec import GameSpec

TESTS = Path(__file__).parents[1] / "tests"
sys.path.append(str(TESTS))
from page.conftest import launch_chromium  # noqa: E402
from static_host import StaticHost  # noqa: E402

PERIOD = 0.02
PLAYERS = 4
TIME_A_LOOP = """() => new Promise((resolve) => {
  const code = `const began = performance.now(); let x = 1;
    for (let i = 0; i < 2e8; i++) x = Math.imul(x, 3) + i | 0;
    postMessage([performance.now() - began, x])`;
  new Worker(URL.createObjectURL(new Blob([code]))).onmessage = ({ data }) => resolve(data[0]);
})"""


def tab_processes(browser: Any) -> list[int]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [each["id"] for each in processes if each["type"] == "renderer"]


def processor_seconds(tabs: list[int]) -> float:
    """Unlike the time on the clock, it hardly depends on what else the machine is doing."""
    fields = [Path(f"/proc/{tab}/stat").read_text().rpartition(")")[2].split() for tab in tabs]
    return sum(int(each[11]) + int(each[12]) for each in fields) / os.sysconf("SC_CLK_TCK")


@contextmanager
def slowed(tabs: list[int], times: float) -> Iterator[None]:
    core = max(os.sched_getaffinity(0))
    for thread in (thread for tab in tabs for thread in Path(f"/proc/{tab}/task").iterdir()):
        os.sched_setaffinity(int(thread.name), {core})
    ended = threading.Event()

    def interrupt() -> None:
        while times > 1 and not ended.is_set():
            began = time.perf_counter()
            time.sleep(PERIOD / times)
            for tab in tabs:
                os.kill(tab, signal.SIGSTOP)
            time.sleep((time.perf_counter() - began) * (times - 1))
            for tab in tabs:
                os.kill(tab, signal.SIGCONT)

    interrupter = threading.Thread(target=interrupt)
    interrupter.start()
    try:
        yield
    finally:
        ended.set()
        interrupter.join()


def ask(page: Any, address: str, body: object = None) -> tuple[Any, float]:
    found = page.evaluate("([address, body]) => askService(address, body)", [address, body])
    return found["answer"], found["seconds"]


def report(what: str, seconds: list[float]) -> None:
    ranked = sorted(seconds)
    figures = f"median {statistics.median(ranked):.2f} s, 9 in 10 within {ranked[len(ranked) * 9 // 10]:.2f} s"
    print(f"  {what} ({len(ranked)}): {figures}, longest {ranked[-1]:.2f} s", flush=True)


def time_review(page: Any, table: str) -> None:
    """And how long other requests wait meanwhile."""
    began, waits = time.perf_counter(), []
    while "progress" in ask(page, f"{table}/review")[0]:
        waits.append(ask(page, table)[1])
        time.sleep(0.4)
    print(f"  a review: {time.perf_counter() - began:.1f} s")
    report("a scene during it", waits)


def time_card_game(page: Any, spec: GameSpec, games: int, tabs: list[int]) -> None:
    """A turn is all the requests in it: each search, storing each move, and making its scene."""
    options = {"game": spec.base_name, "players": PLAYERS, **dict.fromkeys(spec.chosen_by[:1], True)}
    turns, hints = defaultdict[tuple[int, int], float](float), list[float]()
    used = defaultdict[tuple[int, int], float](float)
    for seed in range(1, games + 1):
        made, _ = ask(page, "tables", options | {"seed": str(seed), "bots": ["expert"] * PLAYERS})
        table = f"tables/{made['id']}"
        scene, _ = ask(page, table)
        if seed == 1:
            print(f"  the first chance of winning, with the download: {ask(page, f'{table}/chance')[1]:.2f} s")
        while scene["status"] == "playing":
            turn = seed, scene["board"]["turn"]
            if turn not in turns and turn[1] % 5 == 1:
                hints.append(ask(page, f"{table}/hints")[1])
            used[turn] -= processor_seconds(tabs)
            scene, seconds = ask(page, f"{table}/bot", {"revision": scene["revision"]})
            used[turn] += processor_seconds(tabs)
            turns[turn] += seconds
    report("a turn of expert", list(turns.values()))
    report("its processor time, not slowed", list(used.values()))
    report("a hint", hints)
    time_review(page, table)


def time_dice_game(page: Any, spec: GameSpec) -> None:
    game, bot, hints = vallum.new_game(spec.name, seed=1), vallum.bot("expert"), list[float]()
    table = f"tables/{ask(page, 'tables', {'game': spec.name, 'seed': '1'})[0]['id']}"
    while not game.outcome:
        advice, seconds = ask(page, f"{table}/survival")
        hints.append(seconds)
        game.play(move := bot.choose(game))
        ask(page, f"{table}/moves", {"revision": advice["revision"], "moves": [str(move)]})
    print(f"  the first hint, with NumPy's download: {hints[0]:.2f} s")
    report("a later hint", hints[1:])
    time_review(page, table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="of games; by default all")
    parser.add_argument("--slower", type=float, default=4)
    parser.add_argument("--games", type=int, default=2)
    arguments = parser.parse_args()
    with StaticHost() as host, launch_chromium() as browser:
        page = browser.new_context(service_workers="block").new_page()
        page.add_init_script(path=TESTS / "site" / "ask_service.js")
        page.goto(host.url)
        ask(page, "server")
        usual = min(page.evaluate(TIME_A_LOOP) for _ in range(3))
        tabs = tab_processes(browser)
        with slowed(tabs, arguments.slower):
            print(f"A loop in a worker takes {page.evaluate(TIME_A_LOOP) / usual:.1f} times as long")
            for spec in (each for each in specs() if each.name in (arguments.names or [each.name])):
                print(spec.name)
                if spec.has_search:
                    time_card_game(page, spec, arguments.games, tabs)
                elif spec.has_solver:
                    time_dice_game(page, spec)


if __name__ == "__main__":
    main()
