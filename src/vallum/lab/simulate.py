"""Plays many games, with the same result wherever and on however many workers."""

import math
import time
from collections.abc import Iterable, Iterator
from typing import Any

from vallum.engine.registry import rules_of
from vallum.lab.jobs import Batch, Job
from vallum.lab.players import Lineup
from vallum.lab.pools import Running
from vallum.lab.results import SettingResult, Simulation, ending_column, table_row
from vallum.lab.rows import Keeping, Logbook
from vallum.lab.settings import Deals, sweep
from vallum.lab.statistics import wilson_interval

USUAL_GAMES = 1000
_COMPILED_BATCH = 5_000
_UNCOMPILED_BATCH = 4


def shares(job: Job, workers: int) -> Iterator[Job]:
    """Each takes well under a second, or one game, so that progress and Ctrl-C are prompt."""
    numbers = job.setting.numbers
    most = _COMPILED_BATCH if job.is_compiled else 1 if job.lineup.has("master") else _UNCOMPILED_BATCH
    size = max(1, min(most, math.ceil(len(numbers) / workers)))
    for first in range(0, len(numbers), size):
        yield job.of(numbers[first : first + size])


def _figures(games: Iterable[str], batch: Batch) -> dict[str, Any]:
    """Of a game, or of several variants of one."""
    every = [rules_of(game) for game in dict.fromkeys(games)]
    winning = {rules.reasons[reason] for rules in every for reason in rules.winning_reasons}
    played, wins = batch.reasons.total(), sum(batch.reasons[reason] for reason in winning)
    return {
        "games": played,
        "wins": wins,
        "win_rate": wins / played,
        "interval": wilson_interval(wins, played),
        "reasons": {name: batch.reasons[name] for rules in every for name in rules.reasons.names.values()},
        "decisions": batch.decisions,
        "turns": batch.turns,
    }


def _setting_result(job: Job, figures: dict[str, Any]) -> SettingResult:
    (low, high), reasons = figures.pop("interval"), figures.pop("reasons")
    endings = {ending_column(name): count for name, count in reasons.items()}
    return table_row(SettingResult, {**job.setting.described, **figures, "low": low, "high": high, **endings})


def run_simulation(deals: Deals, lineup: Lineup, running: Running, keeping: Keeping) -> Simulation:
    jobs = [
        Job(lineup, setting, place, wants_rows=keeping.wants_rows, wants_records=keeping.records is not None)
        for place, setting in enumerate(sweep(deals, USUAL_GAMES))
    ]
    running.check(jobs)
    logbook, games = Logbook(jobs, keeping), sum(len(job.setting.numbers) for job in jobs)
    totals = [logbook.earlier(job) for job in jobs]
    left = [job.of(job.setting.numbers[total.reasons.total() :]) for job, total in zip(jobs, totals, strict=True)]
    resumed, played, whole = sum(total.reasons.total() for total in totals), Batch(), Batch()
    with running.pool(jobs) as pool:
        began = time.perf_counter()
        running.on_progress(resumed, games)
        for share, batch in pool.run(share for job in left for share in shares(job, pool.workers)):
            logbook.write(share, batch.rows)
            totals[share.place].add(batch)
            played.add(batch)
            running.on_progress(resumed + played.reasons.total(), games)
        seconds = time.perf_counter() - began
    for total in totals:
        whole.add(total)
    names = list(dict.fromkeys(job.game for job in jobs))
    return Simulation(
        game=names[0] if len(names) == 1 else rules_of(names[0]).spec.base_name,
        **logbook.about(jobs),
        seed=jobs[0].setting.seed,
        **_figures(names, whole),
        workers=pool.workers,
        seconds=seconds,
        ms_per_turn=1000 * played.seconds / max(1, played.turns),
        resumed=resumed,
        suite=deals.suite,
        settings=[_setting_result(job, _figures(names, total)) for job, total in zip(jobs, totals, strict=True)],
        rows=logbook.table(),
    )
