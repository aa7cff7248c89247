"""The cache of machine code, as several processes and several copies of the package share it."""

import runpy

import numba
from filelock import FileLock, Timeout

from vallum.jit.cache import load_or_compile


def is_locked(folder):
    try:
        with FileLock(folder / "lock", timeout=0):
            return False
    except Timeout:
        return True


def double_from(source, folder):
    """What happened while `double` was fetched for a copy of its source."""
    source.parent.mkdir()
    source.write_text("def double(number):\n    return 2 * number\n")
    dispatcher, seen = numba.njit(runpy.run_path(source, run_name=__name__)["double"]), []

    def new_dispatcher():
        seen.append("locked" if is_locked(folder) else "unlocked")
        return dispatcher

    assert load_or_compile(new_dispatcher, (numba.int64,), folder, lambda: seen.append("announced"))(21) == 42
    return [*seen, "read" if dispatcher.stats.cache_hits else "compiled"]


def test_code_is_compiled_under_a_lock_and_then_read_by_any_copy_without_one(tmp_path):
    folder = tmp_path / "cache"
    assert double_from(tmp_path / "first" / "sums.py", folder) == ["announced", "locked", "compiled"]
    assert not is_locked(folder)
    assert double_from(tmp_path / "second" / "sums.py", folder) == ["unlocked", "read"]
