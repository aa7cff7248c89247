"""Jobs on Dask, which runs again those of a worker that is lost."""

import logging
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from vallum.core.errors import OptionError, VallumError
from vallum.core.extras import require_extra
from vallum.engine.registry import registrations
from vallum.i18n.quoting import printable, quoted
from vallum.lab.jobs import Job, versions

CONNECTING_SECONDS = 8
WAITING_SECONDS = 30


def _checked_call() -> Callable[..., Any]:
    """A nested function travels by value and the job as bytes, so a worker can answer whatever Vallum it has."""

    def call(pickled: bytes, expected: dict[str, object], only_prepare: bool) -> Any:
        try:
            found: dict[str, object] = {"version": import_module("vallum").__version__}
            if found["version"] == expected["version"]:
                from vallum.lab.jobs import versions

                register_games, job = pickle.loads(pickled)
                register_games()
                found = versions(job.game, job.lineup)
        except Exception as problem:
            return f"a worker cannot play: {problem}"
        for name, value in found.items():
            if value != expected[name]:
                return f"a worker has {name.replace('_', ' ')} {value}, and this Vallum {expected[name]}"
        return job.prepare() if only_prepare else job()

    return call


def _accepted(answer: Any, where: str = "") -> Any:
    if isinstance(answer, str):
        raise OptionError(f"scheduler: {printable(answer + where)}")
    return answer


class _Promise:
    def __init__(self, future: Any) -> None:
        self._future, self.cancel = future, future.cancel

    def result(self) -> Any:
        try:
            return _accepted(self._future.result())
        except VallumError:
            raise
        except Exception as problem:  # the scheduler has gone, or a job has outlived several workers
            raise OptionError(f"scheduler: the cluster failed: {printable(repr(problem)[:300])}") from None


@contextmanager
def cluster(address: str, samples: Sequence[Job]) -> Iterator[tuple[int, Callable[[Job], Any]]]:
    """The number of its threads, and the way to submit a job."""
    require_extra("cluster", "--scheduler", "distributed")
    import distributed

    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    call, expected = _checked_call(), {(job.game, job.lineup): versions(job.game, job.lineup) for job in samples}
    register_games = registrations()
    if not address.strip():  # for which Dask would start a cluster of its own
        raise OptionError("scheduler: give an address, such as tcp://127.0.0.1:8786")
    try:
        client = distributed.Client(address.strip(), timeout=CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, TimeoutError):
        raise OptionError(f"scheduler: no Dask scheduler answers at {quoted(address)}") from None

    def submit(job: Job) -> _Promise:
        return _Promise(
            client.submit(call, pickle.dumps((register_games, job)), expected[job.game, job.lineup], False, pure=False)
        )

    with client:
        try:
            client.wait_for_workers(1, timeout=WAITING_SECONDS)
        except TimeoutError:
            raise OptionError(f"scheduler: {quoted(address)} has had no worker for {WAITING_SECONDS} s") from None
        for job in samples:
            # As tasks, since a worker that compiles in its event loop would be taken for dead.
            asked = {
                worker: client.submit(
                    call,
                    pickle.dumps((register_games, job)),
                    expected[job.game, job.lineup],
                    True,
                    workers=[worker],
                    allow_other_workers=True,
                    pure=False,
                )
                for worker in client.nthreads()
            }
            for worker, future in asked.items():
                _accepted(future.result(), f" ({worker})")
        yield sum(client.nthreads().values()) or 1, submit
