"""Where jobs run: on this computer's cores, or on a Dask cluster. Results come back in the order of the jobs."""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from vallum.bots.own import FailureError
from vallum.core.errors import BotError
from vallum.core.processes import process_pool
from vallum.engine.options import read_workers
from vallum.engine.registry import registrations, spec_of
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
            raise failure.saved() from failure.__cause__
        except ChildProcessError:
            raise BotError("the process in which the bot was playing has died") from None
        finally:
            for _, future in waiting:
                future.cancel()


@dataclass(frozen=True)
class Running:
    """Where a run is played, and who is told how it goes."""

    workers: int | None = None
    scheduler: str | None = None
    progress: Callable[[int, int], object] | None = None
    on_compile: Callable[[str], None] | None = None
    """It is given the name of the game."""

    def on_progress(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(done, total)

    def _cores(self, jobs: Sequence[Job]) -> int:
        """A bot that was given as an object plays as that very object, unless more workers are asked for."""
        has_object = any(player.given for job in jobs for player in job.lineup.players)
        return read_workers(1 if has_object and self.workers is None else self.workers)

    def check(self, jobs: Sequence[Job]) -> None:
        """Before any file is touched."""
        for job in jobs:
            job.check_seats()
        if self._cores(jobs) > 1 or self.scheduler is not None:
            pickle.dumps({job.lineup for job in jobs})

    @contextmanager
    def pool(self, jobs: Sequence[Job]) -> Iterator[Pool]:
        """One that has compiled and solved what these jobs need.

        Compiled code releases the GIL, so threads serve. A bot of one's own gets processes.
        """
        samples, cores = (
            list({(job.game, job.lineup, job.is_compiled): job for job in jobs}.values()),
            self._cores(jobs),
        )
        if self.scheduler is not None:
            with cluster(self.scheduler, samples) as (threads, submit):
                yield Pool(threads, submit)
            return
        for job in jobs:
            if spec_of(job.game).has_solver and job.lineup.has("master") and not job.setting.start:
                spec_of(job.game).load("solver")(job.setting.new_game(0).state, cores)
        for job in samples:
            job.prepare(self.on_compile and partial(self.on_compile, job.game))
        if cores > 1 and any(job.lineup.has_own for job in samples):
            with process_pool(cores, registrations()) as submit:
                yield Pool(cores, submit)
        else:
            with ThreadPoolExecutor(cores) as executor:
                yield Pool(cores, executor.submit)
