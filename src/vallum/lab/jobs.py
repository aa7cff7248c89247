"""A share of a run, as any thread, process or machine plays it. The result depends on the job alone."""

import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, NamedTuple, Self

from vallum.core.errors import OptionError
from vallum.engine.chance import seed_key
from vallum.engine.codes import Journal, Moves
from vallum.engine.registry import rules_of, spec_of
from vallum.lab.players import Lineup
from vallum.lab.playouts import Tally, bot_seed, game_seed, play_games
from vallum.lab.seating import Seating
from vallum.lab.settings import Setting

BLANKS_DRAWN = "blanks_drawn"
_OWN_RANDOM = threading.RLock()


class Row(NamedTuple):
    number: int
    seed: int
    roles: tuple[str, ...]
    won: bool
    reason: str
    turns: int
    decisions: int
    counts: Mapping[str, int | None]
    """How close the game came, and how many blank cards were drawn."""
    record: str | None = None


@dataclass
class Batch:
    reasons: Counter[str] = field(default_factory=Counter)
    decisions: int = 0
    turns: int = 0
    seconds: float = 0.0
    rows: list[Row] = field(default_factory=list)

    def count(self, row: Row) -> None:
        self.reasons[row.reason] += 1
        self.decisions, self.turns = self.decisions + row.decisions, self.turns + row.turns

    def add(self, other: "Batch") -> None:
        self.reasons.update(other.reasons)
        self.decisions, self.turns = self.decisions + other.decisions, self.turns + other.turns
        self.seconds += other.seconds


def versions(game: str, lineup: Lineup) -> dict[str, Any]:
    version = import_module("vallum").__version__  # which imports this package in its turn
    return {"version": version, "rules": rules_of(game).revision, "bot_version": lineup.version(game)}


@contextmanager
def _seeded_random(number: int) -> Iterator[None]:
    """For a bot of one's own that uses the module `random`. The caller's own stream is left as it was."""
    with _OWN_RANDOM:
        before = random.getstate()
        random.seed(number)
        try:
            yield
        finally:
            random.setstate(before)


@dataclass(frozen=True)
class Job:
    lineup: Lineup
    setting: Setting
    place: int
    """Among the whole jobs of its run. Their shares keep it."""
    side: str | None = None
    label: str | None = None
    """The letter and the name of its side, in a comparison."""
    wants_rows: bool = False
    wants_records: bool = False

    @property
    def game(self) -> str:
        return self.setting.game

    @property
    def is_compiled(self) -> bool:
        """Whether its whole loop is."""
        setting = self.setting
        is_plain = not (setting.blank or setting.private_hands or self.wants_records)
        has_empty_windows = setting.start is not None and setting.start.game().header.every_window
        is_random = all(player.bot == "random" and not player.is_own for player in self.lineup.players)
        return is_random and setting.bots_vary and is_plain and not has_empty_windows

    def of(self, numbers: range) -> Self:
        return replace(self, setting=replace(self.setting, numbers=numbers))

    def check_seats(self) -> None:
        bots, players = len(self.lineup.players), self.setting.described["players"]
        if bots > players:
            raise OptionError(f"bot: {bots} bots are too many for {players} player{'s' * (players > 1)}")

    def _arguments(self) -> tuple[Any, ...]:
        setting = self.setting
        start = setting.start.game().state if setting.start else rules_of(self.game).set_up(setting.options)[0]
        return start.copy(), start, Moves(), Journal(), Tally(), seed_key(setting.seed)

    def prepare(self, on_compile: Callable[[], None] | None = None) -> None:
        if self.is_compiled:
            from vallum.jit.compiler import compiled  # Numba is slow to import

            compiled(play_games, (*self._arguments(), 0, 0), on_compile)
        for player in self.lineup.players:
            if player.searches and spec_of(self.game).has_search:
                player.searcher().planner(self.game).prepare(on_compile)

    def _compiled(self) -> Batch:
        from vallum.jit.compiler import compiled

        rules, numbers, arguments, rows = rules_of(self.game), self.setting.numbers, self._arguments(), []
        state, start, _, _, tally, run = arguments
        play: Callable[..., None] = compiled(play_games, (*arguments, 0, 0))
        before = max(0, start.turn - 1)
        if not self.wants_rows:
            play(*arguments, numbers.start, numbers.stop)
        for number in numbers if self.wants_rows else ():  # one by one, to see how each ended
            earlier = tally.decisions
            play(*arguments, number, number + 1)
            ending = state.outcome in rules.winning_reasons, rules.reasons[state.outcome]
            length, roles = (state.turn - before, tally.decisions - earlier), tuple(rules.roles(state) or ())
            rows.append(Row(number, game_seed(run, number), roles, *ending, *length, rules.closeness(state)))
        reasons = Counter({name: tally.reasons[reason] for reason, name in rules.reasons.names.items()})
        return Batch(reasons, tally.decisions, tally.turns - before * len(numbers), rows=rows)

    def _one(self, number: int) -> Row:
        setting, run = self.setting, seed_key(self.setting.seed)
        game = setting.new_game(game_seed(run, number))
        before, dice = max(0, game.state.turn - 1), bot_seed(run, number) * setting.bots_vary
        seating = Seating(
            game, self.lineup, dice, setting.blank, private_hands=setting.private_hands, remembers=bool(self.side)
        )
        game.start(manual=False)
        decisions, outcome, state = seating.play_out(), game.outcome, game.state
        assert outcome
        counts = game.rules.closeness(state) | ({BLANKS_DRAWN: seating.blanks.drawn} if seating.blanks else {})
        roles, record = tuple(game.rules.roles(state) or ()), game.record() if self.wants_records else None
        return Row(
            number, game.seed, roles, outcome.won, outcome.reason, state.turn - before, decisions, counts, record
        )

    def _game_by_game(self) -> Batch:
        batch = Batch()
        for number in self.setting.numbers:
            with _seeded_random(number) if self.lineup.has_own else nullcontext():
                batch.count(row := self._one(number))
            batch.rows += [row] * (self.wants_rows or self.wants_records)
        return batch

    def __call__(self) -> Batch:
        began = time.perf_counter()
        batch = self._compiled() if self.is_compiled else self._game_by_game()
        batch.seconds = time.perf_counter() - began
        return batch
