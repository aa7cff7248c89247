"""Tests of the built site, in Chromium. `make test-site` builds it and runs them."""

from pathlib import Path

import pytest
from page.conftest import LAPTOP, PHONE, launch_chromium
from page.player import GESTURE_CLOCK
from playwright.sync_api import expect
from site_player import PATIENCE, SitePlayer
from static_host import StaticHost

ASK_SERVICE = Path(__file__).with_name("ask_service.js")

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def host():
    with StaticHost() as started:
        yield started


@pytest.fixture
def visit(browser, host):
    """Makes players at the site's home page. None may meet an error, or load from outside the site.

    Each has a browser of their own, or with `beside` another tab of that player's. Unless `offline` is set there is
    no service worker, which would fetch and keep the whole site.
    """
    players = []

    def make(*, phone=False, beside=None, offline=False, route="", speed="instant", pauses="all", **options):
        if beside:
            context = beside.page.context
        else:
            context = browser.new_context(**(PHONE if phone else LAPTOP), **options)
            preferences = f"localStorage['vallum.speed'] ??= '{speed}'; localStorage['vallum.pauses'] ??= '{pauses}'"
            context.add_init_script(f"if (location.protocol === 'http:') {{ {preferences} }}")
            context.add_init_script(path=GESTURE_CLOCK)
            context.add_init_script(path=ASK_SERVICE)
            if not offline:
                context.add_init_script("delete Navigator.prototype.serviceWorker")
        players.append(SitePlayer(context.new_page(), host, beside.phone if beside else phone))
        players[-1].page.goto(host.url + route)
        return players[-1]

    yield make
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.errors] == []
