import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from page.player import GESTURE_CLOCK, PATIENCE, Player

# The headless shell is the same engine without the windows, each of which costs a second to open.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
# Layout, styles and hit testing are as usual. Filling in the pixels, which no test looks at, takes a third of the time.
NO_PIXELS = "--force-gpu-mem-available-mb=0"
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=PATIENCE)


def find_chromium():
    return os.environ.get("VALLUM_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def launch_chromium():
    if not (path := find_chromium()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium: put it on PATH, or set VALLUM_CHROMIUM")
    flags = ["--disable-background-networking", *([] if os.environ.get("VALLUM_PICTURES") else [NO_PIXELS])]
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=flags)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def browser():
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def sit_down(browser, server):
    """Makes players, each in a browser window of their own. None may meet an error, or load from another host."""
    players = []

    def make(*, phone=False, at=server, speed="instant", pauses="all", **options):
        context = browser.new_context(**(PHONE if phone else LAPTOP), **options)
        preferences = f"localStorage['vallum.speed'] ??= '{speed}'; localStorage['vallum.pauses'] ??= '{pauses}'"
        context.add_init_script(f"if (location.protocol === 'http:') {{ {preferences} }}")
        context.clock.install()  # it runs as usual until a test stops it
        context.add_init_script(path=GESTURE_CLOCK)
        players.append(Player(context.new_page(), at, phone))
        return players[-1]

    yield make
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def player(sit_down):
    return sit_down()
