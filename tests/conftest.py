import gc
import io
import os
import random
import secrets
import signal
import sys
from contextlib import ExitStack

import pytest
import tiny_game
import tiny_variant
from hypothesis import settings
from servers import PUBLIC_URL, WarmProcess

from vallum.cli import run
from vallum.engine.registry import register, unregister

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")

QUICK_FOLDERS = ("core", "engine", "i18n", "tables")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The longest first, so that no core is idle at the end. Page tests stay together, as they share a browser."""

    def rank(item):
        folder = "page" if item.nodeid.startswith("tests/page/") else item.path.parent.name
        if item.get_closest_marker("long"):
            return 1 if folder == "page" else 0
        if folder == "page":
            return 2
        return 4 if folder in QUICK_FOLDERS and not item.get_closest_marker("slow") else 3

    items.sort(key=rank)


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk through all that has been imported


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """No test touches the user's cache. The processes of one run share theirs, and so do runs that name one."""
    folder = tmp_path_factory.getbasetemp()
    shared = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "cache"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VALLUM_CACHE", os.environ.get("VALLUM_TEST_CACHE") or str(shared))
        yield


@pytest.fixture(autouse=True)
def own_data(tmp_path, monkeypatch):
    monkeypatch.setenv("VALLUM_DATA", str(tmp_path / "data"))


@pytest.fixture(autouse=True)
def repeatable_seeds(request, monkeypatch):
    """A game that is given no seed gets a fresh one, but the same on every run of its test."""
    monkeypatch.setattr(secrets, "randbits", random.Random(request.node.nodeid).getrandbits)


@pytest.fixture
def pig():
    """A fourth game, which is registered only while the test runs."""
    register(tiny_game.SPEC)
    yield tiny_game.SPEC
    unregister(tiny_game.SPEC)


@pytest.fixture
def field_trials():
    """A variant of Pandemic, likewise."""
    register(tiny_variant.SPEC)
    yield tiny_variant.SPEC
    unregister(tiny_variant.SPEC)


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *arguments: None)

    def invoke(line, typed="", status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert run(line.split() if isinstance(line, str) else line) == status
        captured = capsys.readouterr()
        assert not (status and captured.out)
        return captured.err if status else captured.out

    return invoke


@pytest.fixture(scope="session")
def warm_process(own_cache, tmp_path_factory):
    process = WarmProcess(tmp_path_factory.mktemp("warm") / "log")
    yield process
    process.close()


@pytest.fixture
def start_server(warm_process, tmp_path_factory):
    """Starts servers that end with the test. Each has a new port, and an empty folder unless it is given one."""
    with ExitStack() as stack:

        def start(folder=None, public_url=None):
            return stack.enter_context(warm_process.serving(folder or tmp_path_factory.mktemp("server"), public_url))

        yield start


@pytest.fixture
def server(start_server):
    """An empty server, which no other test sees."""
    return start_server()


@pytest.fixture
def public(start_server):
    """The same, as if behind a proxy, so that even its host needs a key. It may log no error."""
    running = start_server(public_url=PUBLIC_URL)
    yield running
    assert running.log() == ""
