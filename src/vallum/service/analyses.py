"""Analyses, with a memory of their searches, so that another line or more samples cost only what is new."""

from typing import Any, TypeVar, cast

from cachetools import LRUCache

from vallum.coach.searcher import FullSearcher, Searcher, Work
from vallum.service.words import WORDS
from vallum.tables.analysis import analysis_for
from vallum.tables.errors import RefusedError
from vallum.tables.ports import Thinker
from vallum.tables.requests import Analyse
from vallum.tables.table import Table
from vallum.tables.types.analysis import AnalysisView, AnalysisWaits

T = TypeVar("T")
_KEPT = 600  # searches: a few more than the largest analysis has


class Analyses:
    def __init__(self) -> None:
        self._answers: LRUCache[Work[Any], Any] = LRUCache(_KEPT)

    async def ask(self, thinker: Thinker, table: Table, request: Analyse) -> AnalysisView | AnalysisWaits:
        await thinker.prepare(table.game.name)
        if thinker.is_compiling(table.game.name):
            return {"compiling": True}
        known = dict(self._answers)  # a thinker may run the work again, and it must then search alike

        def work(searcher: Searcher) -> tuple[AnalysisView, dict[Work[Any], Any]]:
            used: dict[Work[Any], Any] = {}

            def work_out(piece: Work[T]) -> T:
                if piece not in used:
                    used[piece] = known[piece] if piece in known else searcher.work_out(piece)
                return cast(T, used[piece])

            return analysis_for(FullSearcher(work_out), table, request), used

        try:
            view, used = await thinker.think_in_background(work)
        except ChildProcessError:
            raise RefusedError(WORDS.say("analysis.failed")) from None
        self._answers.update(used)
        return view
