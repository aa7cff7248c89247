"""A solution in the cache: a zip file for each turn, whose members carry checksums. Nothing here is ever needed."""

import contextlib
import os
import secrets
import shutil
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from vallum.core.folders import cache_folder
from vallum.games.rome_must_fall.bot.boards import Chances
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.solver.scope import PER_FRONT, Scope

VERSION = 3  # of the solver's model, its rounding and its tables
MOST_BYTES = 3 * 10**9
_ABANDONED_SECONDS = 600


def _bytes_in(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.iterdir())


class DiskCache:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._name = f"{scope.model.key}-{RULES.revision}.{VERSION}"
        self.folder = cache_folder() / "solved" / self._name

    def _path(self, turn: int) -> Path:
        return self.folder / f"{turn}.zip"

    def _member(self, turn: int, raids: int) -> str:
        return f"{self._name}-{turn}-{raids}"

    def has(self, turn: int) -> bool:
        return os.path.isfile(self._path(turn))  # noqa: PTH113 - Path.is_file raises for a folder that is closed to us

    def read(self, turn: int, raids: int) -> Chances | None:
        """A file that turns out to be damaged is removed."""
        try:
            with zipfile.ZipFile(self._path(turn)) as archive:
                table = np.frombuffer(archive.read(self._member(turn, raids)), "<f4")
            return table.reshape(len(self._scope.fronts[turn]), *PER_FRONT).astype(np.float32, copy=False)
        except FileNotFoundError:
            return None
        except Exception:  # a damaged archive fails in many ways
            with contextlib.suppress(OSError):
                self._path(turn).unlink()
            return None

    def write(self, turn: int, tables: Mapping[int, Chances]) -> bool:
        draft = self.folder / f"{secrets.token_hex(6)}.tmp"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with zipfile.ZipFile(draft, "x") as archive:
                for raids, table in tables.items():
                    archive.writestr(self._member(turn, raids), table.astype("<f4", copy=False).tobytes())
            draft.replace(self._path(turn))
        except OSError:
            return False
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()
        return True

    def make_room(self) -> None:
        """Remove the drafts of solves that were killed, and the oldest solutions if the cache would grow too large."""
        with contextlib.suppress(OSError):
            for draft in self.folder.parent.glob("*/*.tmp"):
                if draft.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                    draft.unlink()
            others = [each for each in self.folder.parent.iterdir() if each != self.folder and each.is_dir()]
            used = 4 * self._scope.size
            for folder in sorted(others, key=lambda each: -each.stat().st_mtime):
                used += _bytes_in(folder)
                if used > MOST_BYTES:
                    shutil.rmtree(folder)
