import pytest

from service.tabs import Disk, Tab


@pytest.fixture
def open_tab(tmp_path):
    """Opens a tab on a store, or else in a new browser."""
    tabs = []

    def opened(disk=None):
        tabs.append(Tab(disk or Disk(), tmp_path / f"tab-{len(tabs)}"))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.worker.database.close()
