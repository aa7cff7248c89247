"""`vallum.show`."""

import atexit
import os
import sys
import threading
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

from vallum.core.files import FilePath
from vallum.core.folders import data_folder
from vallum.engine.game import Game, match_of
from vallum.engine.match import Match
from vallum.engine.starting import load


def open_browser(url: str) -> None:
    """Without a screen, `webbrowser` might start a text browser in this very terminal."""
    import webbrowser

    if sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


@cache
def _address(folder: Path) -> str:
    from vallum.server.running import ready  # FastAPI is slow to import

    stack = ExitStack()
    parts = stack.enter_context(ready(folder, "127.0.0.1", [0]))
    thread = threading.Thread(target=parts.server.run, args=[[parts.listener]], daemon=True)
    thread.start()

    @atexit.register
    def stop() -> None:
        parts.server.should_exit = True
        thread.join(5)
        stack.close()

    return parts.access.own_url


def show(game: Game | FilePath, *, browser: bool = True) -> str:
    """Open a copy of a game, or a saved one, on the page, and give its address. The server lasts as long as Python."""
    from vallum.service.storage.store import Store
    from vallum.tables.model import Settings
    from vallum.tables.table import Table

    shown = match_of(game).copy() if isinstance(game, Game | Match) else load(game)
    table = Table.around(shown, [], Settings(companion=shown.manual), {}, imported=True)
    with closing(Store(data_folder())) as store:
        store.add(table.stored)
    url = f"{_address(data_folder())}#/table/{table.stored.id}"
    if browser:
        open_browser(url)
    return url
