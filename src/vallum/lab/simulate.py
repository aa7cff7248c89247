"""Plays many games, with the same result wherever and on however many workers."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from vallum.engine.registry import rules_of
from vallum.lab.jobs import Batch, Job, Player, Setting, versions
from vallum.lab.playouts import BATCH
from vallum.lab.pools import Pool
from vallum.lab.rows import TrainingLog
from vallum.lab.settings import described
from vallum.lab.statistics import wilson_interval

_UNCOMPILED_BATCH = 4


def shares(job: Job, workers: int) -> Iterator[Job]:
    """Each takes well under a second, or one game, so that progress and Ctrl-C are prompt."""
    numbers = job.setting.numbers
    most = BATCH if job.is_compiled else 1 if job.player.bot == "master" else _UNCOMPILED_BATCH
    size = max(1, min(most, math.ceil(len(numbers) / workers)))
    for first in range(0, len(numbers), size):
        yield replace(job, setting=replace(job.setting, numbers=numbers[first : first + size]))


@dataclass
class Simulation:
    game: str
    player: Player
    settings: Sequence[Setting]
    logbook: TrainingLog | None = None

    @property
    def games(self) -> int:
        return sum(len(setting.numbers) for setting in self.settings)

    def job(self, setting: Setting) -> Job:
        logbook = self.logbook
        return Job(self.game, self.player, setting, bool(logbook), bool(logbook and logbook.records))

    def _figures(self, batch: Batch) -> dict[str, Any]:
        rules = rules_of(self.game)
        games, wins = (
            batch.reasons.total(),
            sum(batch.reasons[rules.reasons[reason]] for reason in rules.winning_reasons),
        )
        return {
            "games": games,
            "wins": wins,
            "win_rate": wins / games,
            "interval": wilson_interval(wins, games),
            "reasons": {name: batch.reasons[name] for name in rules.reasons.names.values()},
            "decisions": batch.decisions,
            "turns": batch.turns,
        }

    def run(self, pool: Pool, on_progress: Callable[[int], object] = lambda games: None) -> dict[str, Any]:
        totals = [self.logbook.earlier(setting) if self.logbook else Batch() for setting in self.settings]
        on_progress(sum(total.reasons.total() for total in totals))
        left = [
            replace(each, numbers=each.numbers[total.reasons.total() :])
            for each, total in zip(self.settings, totals, strict=True)
        ]
        places = {id(setting.options): place for place, setting in enumerate(self.settings)}
        began, played, whole = time.perf_counter(), Batch(), Batch()
        for job, batch in pool.run(share for setting in left for share in shares(self.job(setting), pool.workers)):
            if self.logbook:
                self.logbook.write(job.setting, batch.rows)
            totals[places[id(job.setting.options)]].add(batch)
            played.add(batch)
            on_progress(len(job.setting.numbers))
        for total in totals:
            whole.add(total)
        return {
            "game": self.game,
            "bot": self.player.bot,
            **versions(self.game, self.player),
            "seed": self.settings[0].seed,
            **self._figures(whole),
            "workers": pool.workers,
            "seconds": time.perf_counter() - began,
            "ms_per_turn": 1000 * played.seconds / max(1, played.turns),
            "resumed": whole.reasons.total() - played.reasons.total(),
            "settings": [
                described(each) | self._figures(total) for each, total in zip(self.settings, totals, strict=True)
            ],
        }
