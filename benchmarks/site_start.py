"""The static site's first download, its time to start, and its memory. docs/site.md has the figures.

Run `make site` first. It needs Chromium, and Linux for the memory and the CPU time.
"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from page.conftest import LAPTOP, find_chromium
from static_host import StaticHost

READY = '.table[data-busy="false"]'
PATIENCE = 120_000


def of_browser(measure) -> float:
    """Summed over Chromium's processes."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += measure(process) if "chrom" in process.name() else 0
    return total


def thread_name(thread: int) -> str:
    with suppress(OSError):  # it has ended
        return Path(f"/proc/{thread}/task/{thread}/comm").read_text()
    return ""


def worker_seconds() -> float:
    """The service's own thread, for which the game waits. Unlike the rest, it does no more on a busy machine."""

    def of_process(process: psutil.Process) -> float:
        workers = [each for each in process.threads() if "DedicatedWorker" in thread_name(each.id)]
        return sum(each.user_time + each.system_time for each in workers)

    return of_browser(of_process)


def megabytes() -> str:
    tabs = of_browser(
        lambda process: process.memory_full_info().pss * ("--type=renderer" in " ".join(process.cmdline()))
    )
    return f"{tabs / 1e6:.0f} MB in the tab, {of_browser(lambda p: p.memory_full_info().pss) / 1e6:.0f} MB in all"


@contextmanager
def opened(playwright, profile: str):
    """A browser that has just been started, so that nothing of the last visit is left in its memory."""
    context = playwright.chromium.launch_persistent_context(profile, executable_path=find_chromium(), **LAPTOP)
    context.set_default_timeout(PATIENCE)
    yield context.pages[0]
    context.close()


def seconds_until(page, selector: str) -> float:
    """Since the visit began, by the page's own clock."""
    return (
        page.wait_for_function("(s) => document.querySelector(s) && performance.now()", arg=selector).json_value()
        / 1000
    )


def first_visit(page, host: StaticHost) -> str:
    def fetched() -> str:
        return f"{sum(dict(host.asked).values()) / 1e6:.2f} MB"

    page.goto(host.url, wait_until="commit")
    print(f"First visit: the home page after {seconds_until(page, '[data-game]'):.2f} s")
    page.locator('[data-game="pandemic"]').press("Enter")
    page.get_by_role("button", name="Start", exact=True).press("Enter")
    print(f"  a game after {seconds_until(page, READY):.2f} s")
    print(f"  fetched before the first move: {fetched()}")
    print(f"  memory: {megabytes()}")
    table = page.url
    time.sleep(1)  # the page takes a click on something that has just appeared for a slip
    page.get_by_role("button", name="Hint", exact=True).click()
    page.locator(".hint-choice").first.wait_for()
    print(f"  memory after a hint: {megabytes()}")
    page.goto(f"{host.url}#/")
    page.locator("[data-offline]").wait_for()
    print(f"  fetched for use offline: {fetched()}")
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    with StaticHost() as host, sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        with opened(playwright, profile) as page:
            table = first_visit(page, host)
        waits, costs = [], []
        for _ in range(repeats):
            with opened(playwright, profile) as page:
                time.sleep(1)  # for the browser's own start
                page.goto(table, wait_until="commit")
                waits.append(seconds_until(page, READY))
                costs.append(worker_seconds())
        print(
            f"A later visit reaches its game after {statistics.median(waits):.2f} s (median; longest {max(waits):.2f})"
        )
        print(f"  with {statistics.median(costs):.2f} s of CPU time in the service's worker")


if __name__ == "__main__":
    main()
