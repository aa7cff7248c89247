"""Keeps machine code on disk. A folder holds one entry point, and is named by a hash of all that it depends on."""

import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from numba.core import caching
from numba.core.errors import NumbaError

_LONGEST_WAIT = 300  # seconds; the process that holds the lock may have been suspended


class _Locator:
    """Numba's own locators go by the source file, so each copy of the package would compile the same code again."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def from_function(self, function: Any, source: str) -> "_Locator":
        return self

    def get_cache_path(self) -> str:
        return str(self._folder)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return "0"


def _cache_in(folder: Path, dispatcher: Any) -> Any:
    """Caches in this folder or not at all: beside the source, Numba would go on running outdated code."""
    details = type("Details", (caching.CompileResultCacheImpl,), {"_locator_classes": [_Locator(folder)]})
    cache = type("Cache", (caching.FunctionCache,), {"_impl_class": details})(dispatcher.py_func)
    if Path(cache.cache_path) == folder:  # an environment variable can overrule the locator
        dispatcher._cache = cache
    return dispatcher


def load_or_compile(
    new_dispatcher: Callable[[], Any], signature: Any, folder: Path, announce: Callable[[], None]
) -> Any:
    """The machine code itself, which skips the costly typing of arguments.

    If another process is compiling the same code, this one calls `announce` and waits for the result.
    """
    with ExitStack() as held:
        if not any(folder.glob("*.nbc")):
            announce()
            with suppress(OSError):  # a read-only folder, or a wait that ran out
                folder.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(folder / "lock", timeout=_LONGEST_WAIT))
        for _ in range(2):
            try:
                return _cache_in(folder, new_dispatcher()).compile(signature)
            except NumbaError:
                raise
            except OSError:  # a full disk, say
                break
            except Exception:  # a damaged cache fails in any way that unpickling can
                shutil.rmtree(folder, ignore_errors=True)
        return new_dispatcher().compile(signature)
