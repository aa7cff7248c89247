"""Where a game in the terminal is kept."""

import os
import secrets
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from vallum.core.errors import RecordError
from vallum.core.folders import data_folder
from vallum.core.game import Game


def for_shell(path: Path) -> str:
    return subprocess.list2cmdline([str(path)]) if os.name == "nt" else shlex.quote(str(path))


class SavedGame:
    """A game and its file: the one that it was resumed from or last saved to, or else a new one."""

    def __init__(self, game: Game, path: Path | None = None) -> None:
        self._game = game
        self.path = path
        self._saved = game.record() if path else None

    def save_as(self, path: Path) -> Path:
        self._game.save(path)
        self.path, self._saved = path, self._game.record()
        return path

    def save(self) -> Path:
        """Save somewhere: a folder that cannot be written must not cost the game."""
        if self.path and self._saved == self._game.record() and self.path.is_file():
            return self.path
        problems = []
        for path in self._places():
            try:
                return self.save_as(path)
            except RecordError as problem:
                problems.append(problem)
        raise problems[0]

    def _places(self) -> Iterator[Path]:
        if self.path:
            yield self.path
        name = f"{self._game.name}-{time.strftime('%Y%m%d-%H%M')}-{secrets.token_hex(2)}.txt"
        folder = data_folder() / "saved"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        yield folder / name
        with suppress(OSError):
            yield Path.cwd() / name
        with suppress(OSError):
            yield Path(tempfile.gettempdir()) / name
