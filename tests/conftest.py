import pytest
from hypothesis import settings
from servers import Server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, tmp_path_factory, monkeypatch):
    """No test touches the user's saved games or cache."""
    monkeypatch.setenv("VALLUM_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("VALLUM_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
