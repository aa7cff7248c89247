"""Reviews, worked out one at a time in the background, and shown as the page wants them."""

import asyncio
from functools import partial
from typing import cast

from cachetools import FIFOCache

from vallum.bots.calibration import is_untrained
from vallum.coach.hints import Hint
from vallum.coach.remarks import spoken, summary
from vallum.coach.review.cards import Comparison, Finding
from vallum.coach.review.report import Review, Reviewing, Turn
from vallum.coach.review.reviewer import reviewer_of
from vallum.coach.review.stretches import Stretch, Verdict, follows_seed
from vallum.coach.searcher import Searcher
from vallum.engine.match import Match
from vallum.service import limits
from vallum.service.words import WORDS
from vallum.tables.advice import shown_hint
from vallum.tables.errors import RefusedError, TooManyError
from vallum.tables.ports import Thinker
from vallum.tables.presenting.presenter import option
from vallum.tables.scene import words_of
from vallum.tables.table import Table
from vallum.tables.types.advice import BetterPlay, ReviewProgress, ReviewView

_KEPT = 32


class _Job:
    """One review. If it is stopped it keeps its verdicts, and later goes on from them."""

    _searcher: Searcher

    def __init__(self, table_id: str, game: Match) -> None:
        self.table_id, self.progress = table_id, 0.0
        self.task: asyncio.Task[Review] | None = None
        self._game, self._verdicts = game, list[Verdict]()

    @property
    def is_running(self) -> bool:
        return self.task is not None and not self.task.done()

    def stop(self) -> None:
        if self.task and self.task.cancel():
            self.task = None

    def _work_out(self, comparison: Comparison) -> Finding:
        """One judge serves the whole review, but each stretch is handed a searcher of its own."""
        return self._searcher.work_out(comparison)

    async def run(self, thinker: Thinker, one_at_a_time: asyncio.Lock) -> Review:
        judge_one = reviewer_of(self._game.name).judge(self._work_out)

        def judge(stretch: Stretch, searcher: Searcher) -> Verdict:
            self._searcher = searcher
            return judge_one(stretch)

        async with one_at_a_time:
            reviewing = await thinker.think_in_background(lambda _: Reviewing(self._game))
            for stretch in reviewing.to_judge[len(self._verdicts) :]:
                self._verdicts.append(await thinker.think_in_background(partial(judge, stretch)))
                self.progress = len(self._verdicts) / len(reviewing.to_judge)
            return await thinker.think_in_background(lambda _: reviewing.result(self._verdicts))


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


def _shown(table: Table, found: Review) -> ReviewView:
    shown = found.as_json(words_of(table))
    turns = [fields | _better(table, turn) for fields, turn in zip(shown["turns"], found.turns, strict=True)]
    of_game = {"same_deal": follows_seed(table.game), "untrained": is_untrained(table.game)}
    return cast(ReviewView, shown | of_game | {"turns": turns})


class Reviews:
    def __init__(self, thinker: Thinker) -> None:
        self._thinker, self._one_at_a_time = thinker, asyncio.Lock()
        self._jobs: FIFOCache[object, _Job] = FIFOCache(_KEPT)

    def close(self) -> None:
        for job in self._jobs.values():
            job.stop()

    def stop(self, table_id: str) -> None:
        """Until it is next asked for."""
        for job in self._jobs.values():
            if job.table_id == table_id:
                job.stop()

    async def ask(self, table: Table) -> ReviewView | ReviewProgress:
        """The review if it is ready, and else how far it has got. Asking starts it."""
        game = table.require_over().game
        await self._thinker.prepare(game.name)
        key = table.stored.id, table.stored.revision, reviewer_of(game.name).is_exact(game)
        job = self._jobs.get(key) or _Job(table.stored.id, game)
        if job.task is None:
            if sum(each.is_running for each in self._jobs.values()) >= limits.WAITING_REVIEWS:
                raise TooManyError(WORDS.say("limit.reviews", limit=limits.WAITING_REVIEWS))
            self._jobs[key], job.task = job, asyncio.create_task(job.run(self._thinker, self._one_at_a_time))
        task = job.task
        if not task.done():
            return {"progress": job.progress, "compiling": self._thinker.is_compiling(game.name)}
        if task.exception():
            job.task = None  # so that asking again tries again
        try:
            return _shown(table, task.result())
        except ChildProcessError:
            raise RefusedError(WORDS.say("table.review-failed")) from None
