"""What this computer has to offer."""

import os

from vallum.engine.options import read_count

MOST_WORKERS = 256


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def read_workers(workers: int | None) -> int:
    return read_count("workers", usable_cores() if workers is None else workers, 1, MOST_WORKERS)
