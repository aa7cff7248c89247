"""Where jobs run: on this computer's cores, or on a Dask cluster. Results come back in the order of the jobs."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from vallum.bots.own import FailureError
from vallum.core.errors import BotError
from vallum.core.processes import process_pool
from vallum.engine.registry import registrations
from vallum.lab.cluster import cluster
from vallum.lab.jobs import Batch, Job


@dataclass(frozen=True)
class Pool:
    workers: int
    submit: Callable[[Job], "Future[Batch]"]

    def run(self, jobs: Iterable[Job]) -> Generator[tuple[Job, Batch], None, None]:
        waiting: deque[tuple[Job, Future[Batch]]] = deque()
        try:
            for job in jobs:
                waiting.append((job, self.submit(job)))
                if len(waiting) > 3 * self.workers:  # so that memory stays flat
                    yield waiting[0][0], waiting.popleft()[1].result()
            while waiting:
                yield waiting[0][0], waiting.popleft()[1].result()
        except FailureError as failure:
            raise failure.saved() from None
        except ChildProcessError:
            raise BotError("the process in which the bot was playing has died") from None
        finally:
            for _, future in waiting:
                future.cancel()


@contextmanager
def local_pool(workers: int, samples: Sequence[Job], on_compile: Callable[[], None] | None) -> Iterator[Pool]:
    """Compiled code releases the GIL, so threads serve. A bot of one's own gets processes."""
    for job in samples:
        job.prepare(on_compile)
    if workers > 1 and any(job.player.is_own for job in samples):
        with process_pool(workers, registrations()) as submit:
            yield Pool(workers, submit)
    else:
        with ThreadPoolExecutor(workers) as threads:
            yield Pool(workers, threads.submit)


@contextmanager
def open_pool(
    workers: int, scheduler: str | None, samples: Sequence[Job], on_compile: Callable[[], None] | None = None
) -> Iterator[Pool]:
    """`samples` has a job for each player, by which to get ready."""
    if scheduler is None:
        with local_pool(workers, samples, on_compile) as pool:
            yield pool
    else:
        with cluster(scheduler, samples) as (threads, submit):
            yield Pool(threads, submit)
