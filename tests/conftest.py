import io
import os
import random
import secrets
import signal
import sys

import pytest
import tiny_game
from hypothesis import settings
from servers import Server

from vallum.cli import run
from vallum.engine.registry import register, unregister

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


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
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
