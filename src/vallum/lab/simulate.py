"""Plays many games on several cores, with the same result however many there are."""

import math
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from vallum import __version__
from vallum.bots import SEARCHED_GAMES, read_bot
from vallum.core.chance import check_seed, seed_key
from vallum.core.codes import Journal, Moves
from vallum.core.files import FilePath
from vallum.core.machine import read_workers
from vallum.core.options import Options, read_count
from vallum.games import rules_of
from vallum.lab.playouts import Tally, games_by, play_games

MOST_GAMES = 10**12
_BATCH = 5_000  # a few hundredths of a second, so that progress and Ctrl-C are prompt
_Z_95 = 1.959964


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a win rate. Unlike the usual formula, it stays honest near 0 and 1."""
    centre = (wins + _Z_95**2 / 2) / (games + _Z_95**2)
    radius = _Z_95 * math.sqrt(wins * (games - wins) / games + _Z_95**2 / 4) / (games + _Z_95**2)
    return (0.0 if wins == 0 else centre - radius), (1.0 if wins == games else centre + radius)


@dataclass(frozen=True)
class Results:
    game: str
    bot: str
    version: str
    rules: int
    seed: int
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    reasons: dict[str, int]
    decisions: int
    turns: int
    workers: int
    seconds: float
    ms_per_turn: float
    """Of one worker's time."""


class Simulation:
    """Making one checks the options; `prepare` compiles, and `run` plays."""

    def __init__(
        self,
        game: str,
        options: Options,
        *,
        bot: str,
        games: int,
        seed: int | None,
        workers: int | None = None,
        weights: FilePath | None = None,
    ) -> None:
        self.rules = rules_of(game)
        self.bot = read_bot(bot, weights)
        self.games = read_count("games", games, 1, MOST_GAMES)
        self.workers = read_workers(workers)
        self.seed = check_seed(seed)
        self.start, _ = self.rules.set_up(options)
        self._searcher = None
        if self.bot != "random":
            from vallum.bots.searcher import Searcher  # NumPy is slow to import

            self._searcher = Searcher(self.bot, 0, weights)
            self._searcher.player(self.rules.name)

    def _arguments(self, first: int, end: int) -> tuple[Any, ...]:
        return self.start.copy(), self.start.copy(), Moves(), Journal(), Tally(), seed_key(self.seed), first, end

    def prepare(self, on_compile: Callable[[], None] | None = None) -> Callable[..., None]:
        if self._searcher:
            if self.rules.name in SEARCHED_GAMES:
                self._searcher.thinker(self.rules.name).prepare(on_compile)
            return games_by(partial(self._searcher.pick, self.rules.name))
        from vallum.core.compiler import compiled  # Numba is slow to import

        return compiled(play_games, self._arguments(0, 0), on_compile)

    def _batches(self) -> Iterator[tuple[int, Tally, float]]:
        play = self.prepare()

        def play_batch(first: int, end: int) -> tuple[int, Tally, float]:
            arguments, began = self._arguments(first, end), time.perf_counter()
            play(*arguments)
            return end - first, arguments[4], time.perf_counter() - began

        size = min(1 if self._searcher else _BATCH, math.ceil(self.games / self.workers))
        waiting: deque[Future[tuple[int, Tally, float]]] = deque()
        with ThreadPoolExecutor(self.workers) as pool:
            for first in range(0, self.games, size):
                waiting.append(pool.submit(play_batch, first, min(first + size, self.games)))
                if len(waiting) > 2 * self.workers:  # so that memory stays flat
                    yield waiting.popleft().result()
            yield from (batch.result() for batch in waiting)

    def run(self, on_progress: Callable[[int], None] = lambda games: None) -> Results:
        self.prepare()
        reasons: Counter[int] = Counter()
        decisions = turns = 0
        busy, began = 0.0, time.perf_counter()
        for games, tally, seconds in self._batches():
            reasons.update({reason: tally.reasons[reason] for reason in self.rules.reasons.names})
            decisions, turns, busy = decisions + tally.decisions, turns + tally.turns, busy + seconds
            on_progress(games)
        seconds = time.perf_counter() - began
        wins = sum(reasons[reason] for reason in self.rules.winning_reasons)
        return Results(
            game=self.rules.name,
            bot=self.bot,
            version=__version__,
            rules=self.rules.revision,
            seed=self.seed,
            games=self.games,
            wins=wins,
            win_rate=wins / self.games,
            interval=wilson_interval(wins, self.games),
            reasons={name: reasons[reason] for reason, name in self.rules.reasons.names.items()},
            decisions=decisions,
            turns=turns,
            workers=self.workers,
            seconds=seconds,
            ms_per_turn=1000 * busy / turns,
        )
