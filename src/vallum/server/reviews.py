"""Reviews, worked out one at a time in the background."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

from cachetools import FIFOCache

from vallum.coach.adviser import Adviser
from vallum.coach.review.report import Review, review
from vallum.engine.match import Match
from vallum.server.words import WORDS
from vallum.service import limits
from vallum.service.reviews import review_key, shown_review
from vallum.tables.errors import RefusedError, TooManyError
from vallum.tables.table import Table
from vallum.tables.types.advice import ReviewProgress, ReviewView

_KEPT = 32


@dataclass
class _Job:
    result: Future[Review] | None = None
    progress: float = 0.0


class ThreadReviews:
    def __init__(self, adviser: Adviser) -> None:
        self._adviser, self._pool = adviser, ThreadPoolExecutor(1)
        self._jobs: FIFOCache[object, _Job] = FIFOCache(_KEPT)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _start(self, game: Match) -> _Job:
        if sum(not (job.result and job.result.done()) for job in self._jobs.values()) >= limits.WAITING_REVIEWS:
            raise TooManyError(WORDS.say("limit.reviews", limit=limits.WAITING_REVIEWS))
        job = _Job()

        def note(done: int, of: int) -> None:
            job.progress = done / of

        job.result = self._pool.submit(review, game, 1, note, self._adviser.work_out)
        return job

    async def ask(self, table: Table) -> ReviewView | ReviewProgress:
        game, key = table.game, review_key(table)
        if key not in self._jobs:
            self._jobs[key] = self._start(game)
        job = self._jobs[key]
        if not (job.result and job.result.done()):
            return {
                "progress": job.progress,
                "compiling": game.spec.has_search and not self._adviser.is_ready(game.name),
            }
        try:
            found = job.result.result()
        except ChildProcessError:
            del self._jobs[key]
            raise RefusedError(WORDS.say("table.review-failed")) from None
        return shown_review(table, found)
