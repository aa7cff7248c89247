"""Keeps what is slow to build in Vallum's cache folder, under a digest of what went into it."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from vallum.core.folders import cache_folder

ROOT = Path(__file__).resolve().parents[2]


def cached(inputs: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    digest = hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in inputs)).hexdigest()
    path = cache_folder() / "site" / digest[:32]
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            unfinished = path.with_suffix(".new")
            unfinished.write_bytes(make())
            unfinished.replace(path)
        return path.read_bytes()
