"""Several sides on the same deals, each against the first."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import count
from typing import Any

from vallum.core.files import FilePath
from vallum.engine.registry import rules_of
from vallum.lab.jobs import Job
from vallum.lab.pools import Pool, Running
from vallum.lab.results import Comparison, SideResult, table_row
from vallum.lab.rows import Keeping, Logbook
from vallum.lab.settings import Deals
from vallum.lab.sides import Side, game_of_positions, make_sides, read_side
from vallum.lab.statistics import Pairs

USUAL_GAME = "pandemic"
USUAL_GAMES = 2000
USUAL_BOT = "expert"
_DEALS_A_JOB = 4  # whatever the workers, so that a run always stops at the same deal


class _Contest:
    """`jobs` has a list for each setting, with a job for each side."""

    def __init__(self, sides: Sequence[Side], keeping: Keeping, running: Running, *, stops_early: bool) -> None:
        self._sides, self._running, self._stops_early = sides, running, stops_early
        has_records, places = keeping.records is not None, count()
        self.jobs = [
            [
                Job(side.lineup, side.settings[place], next(places), side.letter, side.label, True, has_records)
                for side in sides
            ]
            for place in range(len(sides[0].settings))
        ]
        self.every_job = [job for jobs in self.jobs for job in jobs]
        running.check(self.every_job)
        self.logbook = Logbook(self.every_job, keeping)
        self.overall = [Pairs() for _ in sides[1:]]
        self.by_setting = [[Pairs() for _ in sides[1:]] for _ in self.jobs]
        self.deals = sum(len(setting.numbers) for setting in sides[0].settings)
        self.resumed = 0

    def _rounds(self) -> Iterator[list[tuple[int, range]]]:
        """In each, every setting has a few deals, so that an early stop has seen them all."""
        numbers = [setting.numbers for setting in self._sides[0].settings]
        for first in range(0, max(map(len, numbers)), _DEALS_A_JOB):
            yield [
                (place, share) for place, each in enumerate(numbers) if (share := each[first : first + _DEALS_A_JOB])
            ]

    def _unplayed(self, job: Job, numbers: range) -> range:
        return numbers[len(self.logbook.earlier_wins(job, numbers)) :]

    def play(self, pool: Pool) -> None:
        wanted = (
            job.of(left)
            for shares in self._rounds()
            for place, numbers in shares
            for job in self.jobs[place]
            if (left := self._unplayed(job, numbers))
        )
        with closing(pool.run(wanted)) as results:

            def wins(job: Job, numbers: range) -> list[bool]:
                earlier = self.logbook.earlier_wins(job, numbers)
                self.resumed += len(earlier)
                if len(earlier) == len(numbers):
                    return earlier
                share, batch = next(results)
                self.logbook.write(share, batch.rows)
                return earlier + [row.won for row in batch.rows]

            for shares in self._rounds():
                by_deal: dict[tuple[int, int], list[tuple[bool, ...]]] = defaultdict(list)
                for place, numbers in shares:
                    jobs = self.jobs[place]
                    for number, *won in zip(numbers, *(wins(job, numbers) for job in jobs), strict=True):
                        by_deal[jobs[0].setting.seed, number].append(tuple(won))
                        for pairs, other in zip(self.by_setting[place], won[1:], strict=True):
                            pairs.add(won[0], other)
                for games in by_deal.values():
                    for side, pairs in enumerate(self.overall, start=1):
                        pairs.add_deal([(won[0], won[side]) for won in games])
                self._running.on_progress(self.overall[0].games, self.deals)
                if self._stops_early and all(pairs.rules_out(0) for pairs in self.overall):
                    return

    def results(self, against: Sequence[Pairs], place: int | None = None) -> Iterator[SideResult]:
        """Of one setting, or of all."""
        for index, (side, pairs) in enumerate(zip(self._sides, [against[0], *against], strict=True)):
            jobs = [each[index] for each in (self.jobs if place is None else [self.jobs[place]])]
            about, alone = self.logbook.about(jobs), pairs.only_second if index else pairs.only_first
            cells: dict[str, Any] = dict.fromkeys(("difference", "error", "low", "high"))
            if index:
                low, high = pairs.interval_at_any_stop() if self._stops_early else pairs.interval()
                cells = {"difference": pairs.difference, "error": pairs.error, "low": low, "high": high}
            cells |= {
                "side": side.letter,
                "label": side.label,
                "bot": about["bot"],
                "bot_version": about["bot_version"],
            }
            cells |= {"games": pairs.games, "wins": pairs.both + alone, "won_alone": alone}
            cells["win_rate"] = cells["wins"] / pairs.games
            yield table_row(SideResult, cells | dict({} if place is None else jobs[0].setting.described))


def stronger(side: SideResult) -> str | None:
    """The letter of this side or of the first, if the interval tells them apart."""
    assert side.low is not None
    assert side.high is not None
    return "a" if side.low > 0 else side.side if side.high < 0 else None


def run_comparison(
    deals: Deals,
    sides: Sequence[object],
    bot: object,
    weights: FilePath | None,
    running: Running,
    keeping: Keeping,
    *,
    stops_early: bool,
) -> Comparison:
    asked = [read_side(side) for side in sides]
    if deals.game is None and deals.options.get("position") is None:
        deals = replace(deals, game=game_of_positions(asked) or USUAL_GAME)
    checked = make_sides(asked, deals.drafts(USUAL_GAMES), bot, weights)
    contest = _Contest(checked, keeping, running, stops_early=stops_early and deals.suite is None)
    with running.pool(contest.every_job) as pool:
        began = time.perf_counter()
        contest.play(pool)
        seconds = time.perf_counter() - began
    results, about = list(contest.results(contest.overall)), contest.logbook.about(contest.every_job)
    names, second = list(dict.fromkeys(job.game for job in contest.every_job)), results[1]
    assert second.low is not None
    assert second.high is not None
    return Comparison(
        game=names[0] if len(names) == 1 else rules_of(names[0]).spec.base_name,
        version=about["version"],
        rules=about["rules"],
        seed=checked[0].settings[0].seed,
        games=second.games,
        difference=contest.overall[0].difference,
        interval=(second.low, second.high),
        stronger=stronger(second),
        stopped_early=second.games < contest.deals,
        seconds=seconds,
        resumed=contest.resumed,
        suite=deals.suite,
        sides=results,
        settings=[row for place, pairs in enumerate(contest.by_setting) for row in contest.results(pairs, place)],
        rows=contest.logbook.table(second.games // len(contest.jobs) if second.games < contest.deals else None),
    )
