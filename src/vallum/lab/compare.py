"""Two bots on the same deals."""

import heapq
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from vallum.lab.jobs import Job, Player, Setting, versions
from vallum.lab.pools import Pool
from vallum.lab.statistics import Pairs

_DEALS_A_JOB = 4  # whatever the workers, so that a run always stops at the same deal


@dataclass
class Comparison:
    game: str
    players: tuple[Player, Player]
    settings: Sequence[Setting]
    stops_early: bool

    def jobs(self, setting: Setting) -> list[Job]:
        return [Job(self.game, player, setting, wants_rows=True) for player in self.players]

    def _shares(self) -> Iterator[Setting]:
        """The settings take turns, so that an early stop has seen them all."""

        def of(setting: Setting) -> Iterator[Setting]:
            for first in range(0, len(setting.numbers), _DEALS_A_JOB):
                yield replace(setting, numbers=setting.numbers[first : first + _DEALS_A_JOB])

        return heapq.merge(*map(of, self.settings), key=lambda share: share.numbers[0])

    def run(self, pool: Pool, on_progress: Callable[[int], object] = lambda games: None) -> dict[str, Any]:
        pairs, began, stopped = Pairs(), time.perf_counter(), False
        with closing(pool.run(job for share in self._shares() for job in self.jobs(share))) as results:
            for done, ((_, first), (_, second)) in enumerate(zip(results, results, strict=True), start=1):
                for ours, theirs in zip(first.rows, second.rows, strict=True):
                    pairs.add(ours.won, theirs.won)
                on_progress(len(first.rows))
                if stopped := self.stops_early and done % len(self.settings) == 0 and pairs.rules_out(0):
                    break
        low, high = pairs.interval_at_any_stop() if self.stops_early else pairs.interval()
        sides = {
            side: {"bot": player.bot, **versions(self.game, player), "wins": pairs.both + alone, "won_alone": alone}
            | {"win_rate": (pairs.both + alone) / pairs.games}
            for side, player, alone in zip("ab", self.players, (pairs.only_first, pairs.only_second), strict=True)
        }
        return {
            "game": self.game,
            **{name: sides["a"][name] for name in ("version", "rules")},
            "seed": self.settings[0].seed,
            "games": pairs.games,
            **{
                side: {name: value for name, value in facts.items() if name not in ("version", "rules")}
                for side, facts in sides.items()
            },
            "difference": pairs.difference,
            "interval": (low, high),
            "stronger": "a" if low > 0 else "b" if high < 0 else None,
            "stopped_early": stopped and pairs.games < sum(len(setting.numbers) for setting in self.settings),
            "seconds": time.perf_counter() - began,
        }
