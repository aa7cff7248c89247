"""Where a game in the terminal is kept."""

import os
import secrets
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from vallum.cli.words import WORDS
from vallum.core.errors import RecordError
from vallum.core.files import write_file
from vallum.core.folders import data_folder
from vallum.engine.comments import Speller, text_at, with_comments
from vallum.engine.match import Match
from vallum.engine.record import is_correction, read_correction, write_correction


def for_shell(path: Path) -> str:
    return subprocess.list2cmdline([str(path)]) if os.name == "nt" else shlex.quote(str(path))


class Recorded(Protocol):
    @property
    def name(self) -> str: ...

    def record(self) -> str: ...


def _respelled(game: Match, step: str) -> str:
    return write_correction(read_correction(step)) if is_correction(step) else game.rules.notation.respell(step)


class SavedGame:
    """A game and its file: the one that it was resumed from or last saved to, or else a new one."""

    def __init__(self, game: Recorded, path: Path | None = None, spell: Speller = str) -> None:
        self.game = game
        self.path = path
        self._spell = partial(_respelled, game) if isinstance(game, Match) else spell
        self._text = text_at(path) if path else ""
        self._saved = game.record() if path else None

    def text(self) -> str:
        """With the comments that its file has now, since they may be written while it is played."""
        return with_comments((self.path and text_at(self.path)) or self._text, self.game.record(), self._spell)

    def save_as(self, path: Path) -> Path:
        write_file(path, text := self.text(), RecordError)
        self.path, self._saved, self._text = path, self.game.record(), text
        return path

    def save(self) -> Path:
        """Save somewhere: a folder that cannot be written must not cost the game."""
        if self.path and self._saved == self.game.record() and self.path.is_file():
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
        name = f"{self.game.name}-{time.strftime('%Y%m%d-%H%M')}-{secrets.token_hex(2)}.txt"
        folder = data_folder() / "saved"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        yield folder / name
        with suppress(OSError):
            yield Path.cwd() / name
        with suppress(OSError):
            yield Path(tempfile.gettempdir()) / name


def leave(saved: SavedGame, farewell: str, options: str = "") -> None:
    """Save, and say how to go on; or failing that, print the record."""
    try:
        path = saved.save()
    except RecordError as problem:
        print(WORDS.say("session.unsaved", problem=str(problem)), saved.text(), sep="\n")
    else:
        print("", WORDS.say(farewell, path=for_shell(path), options=options), sep="\n")
