"""Reviews, worked out one at a time in the background, and shown as the page wants them."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import cast

from cachetools import FIFOCache

from vallum.coach.adviser import Adviser
from vallum.coach.hints import Hint
from vallum.coach.remarks import spoken, summary
from vallum.coach.review.report import Review, Turn, review
from vallum.coach.review.reviewer import reviewer_of
from vallum.coach.review.stretches import follows_seed
from vallum.engine.match import Match
from vallum.server import limits
from vallum.server.words import WORDS
from vallum.tables.advice import shown_hint
from vallum.tables.errors import RefusedError, TooManyError
from vallum.tables.presenting.presenter import option
from vallum.tables.scene import words_of
from vallum.tables.table import Table
from vallum.tables.types.advice import BetterPlay, ReviewProgress, ReviewView

_KEPT = 32


@dataclass
class _Job:
    result: Future[Review] | None = None
    progress: float = 0.0


def _better(table: Table, turn: Turn) -> BetterPlay:
    (stretch, verdict), rules = turn.worst, table.game.rules
    found: BetterPlay = {"first_step": turn.first.step, "step": stretch.step if turn.is_mistake else turn.first.step}
    if not turn.is_mistake:
        return found
    found["reasons"] = [spoken(words_of(table), [reason]) for reason in turn.reasons]
    if verdict.plan is None:
        return found | {"plan": [option(rules, code) for code in verdict.better]}
    hint = Hint(verdict.plan, summary(rules, verdict.plan))
    return found | {"hint": shown_hint(table, hint, rules.write_position(stretch.before))}


class Reviews:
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

    def ask(self, table: Table) -> ReviewView | ReviewProgress:
        """The review if it is ready, and else how far it has got. The first asking starts it."""
        game = table.require_over().game
        key = table.stored.id, table.stored.revision, reviewer_of(game.name).is_exact(game)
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
        shown = found.as_json(words_of(table))
        turns = [fields | _better(table, turn) for fields, turn in zip(shown["turns"], found.turns, strict=True)]
        return cast(ReviewView, shown | {"turns": turns, "same_deal": follows_seed(game)})
