"""A share of a run, as any thread, process or machine plays it. The result depends on the job alone."""

import hashlib
import random
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import vallum
from vallum.bots import BOT, SEARCHING
from vallum.bots.own import OwnBot
from vallum.bots.random import random_index
from vallum.bots.versions import our_code
from vallum.engine.chance import seed_key
from vallum.engine.codes import Journal, Moves
from vallum.engine.hooks import draw_roles
from vallum.engine.options import Options
from vallum.engine.registry import rules_of, spec_of
from vallum.engine.starting import from_options
from vallum.lab.playouts import Tally, bot_seed, game_seed, play_games, unpacked

if TYPE_CHECKING:
    from vallum.bots.search_bot import SearchingBot

_OWN_RANDOM = threading.Lock()


@dataclass(frozen=True)
class Player:
    bot: str
    weights: str | None = None

    @property
    def is_own(self) -> bool:
        return self.bot not in BOT.names.values()

    def version(self, game: str) -> str:
        if self.is_own or self.bot == "random":
            return OwnBot(self.bot).version if self.is_own else "1"
        from vallum.bots.weights import load_weights, network_of  # NumPy is slow to import

        _searcher(self).player(game)
        uses_weights = "network" in spec_of(game).adapters and self.bot in network_of(game).used_by
        arrays = load_weights(game, self.weights).values() if uses_weights else ()
        return hashlib.sha256(b"".join([our_code(), self.bot.encode(), *map(bytes, arrays)])).hexdigest()[:8]


@lru_cache(maxsize=4)
def _searcher(player: Player) -> "SearchingBot":
    from vallum.bots.search_bot import SearchingBot

    return SearchingBot(player.bot, 0, player.weights)


@dataclass(frozen=True)
class Setting:
    """The options of some games, and their numbers in the run that has this seed."""

    options: Options
    seed: int
    numbers: range
    bots_vary: bool = True
    """Whether a bot's own seed differs from game to game, or is 0."""


class Row(NamedTuple):
    number: int
    seed: int
    roles: tuple[str, ...]
    won: bool
    reason: str
    turns: int
    decisions: int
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


def versions(game: str, player: Player) -> dict[str, object]:
    return {"version": vallum.__version__, "rules": rules_of(game).revision, "bot_version": player.version(game)}


@dataclass(frozen=True)
class Job:
    game: str
    player: Player
    setting: Setting
    wants_rows: bool = False
    wants_records: bool = False

    @property
    def is_compiled(self) -> bool:
        """Whether its whole loop is."""
        return self.player.bot == "random" and self.setting.bots_vary and not self.wants_records

    def _arguments(self, numbers: range) -> tuple[Any, ...]:
        start = rules_of(self.game).set_up(self.setting.options)[0]
        return (
            start.copy(),
            start,
            Moves(),
            Journal(),
            Tally(),
            seed_key(self.setting.seed),
            numbers.start,
            numbers.stop,
        )

    def prepare(self, on_compile: Callable[[], None] | None = None) -> None:
        if self.is_compiled:
            from vallum.jit.compiler import compiled  # Numba is slow to import

            compiled(play_games, self._arguments(range(0)), on_compile)
        elif self.player.bot in SEARCHING.names.values() and spec_of(self.game).has_search:
            _searcher(self.player).planner(self.game).prepare(on_compile)

    def _compiled(self) -> Batch:
        from vallum.jit.compiler import compiled

        rules, arguments = rules_of(self.game), self._arguments(self.setting.numbers)
        compiled(play_games, arguments)(*arguments)
        state, tally, run = arguments[0], arguments[4], arguments[5]
        reasons = Counter({name: tally.reasons[reason] for reason, name in rules.reasons.names.items()})
        batch = Batch(reasons, tally.decisions, tally.turns)
        for place, number in enumerate(self.setting.numbers if self.wants_rows else ()):
            state.restore(arguments[1].snapshot())
            draw_roles(state, seed := game_seed(run, number))
            (reason, turns, decisions), roles = unpacked(tally.games[place]), tuple(rules.roles(state) or ())
            batch.rows.append(
                Row(number, seed, roles, reason in rules.winning_reasons, rules.reasons[reason], turns, decisions)
            )
        return batch

    def _one(self, number: int) -> Row:
        run, player = seed_key(self.setting.seed), self.player
        game = from_options(self.game, self.setting.options, game_seed(run, number)).start(manual=False)
        dice, own, decisions = bot_seed(run, number) * self.setting.bots_vary, None, 0
        if player.is_own:
            random.seed(number)
            own = OwnBot(player.bot)
        while legal := game.legal_codes:
            if own:
                code = own.pick(game, legal)
            elif player.bot == "random":
                code = legal[random_index(game.state, len(legal), dice)]
            else:
                code = _searcher(player).pick(self.game, game.state, legal, dice)
            game.play_code(code)
            game.answer_chance()
            decisions += 1
        assert game.outcome
        roles, record = tuple(game.rules.roles(game.state) or ()), game.record() if self.wants_records else None
        return Row(number, game.seed, roles, game.outcome.won, game.outcome.reason, game.state.turn, decisions, record)

    def _game_by_game(self) -> Batch:
        batch = Batch()
        for number in self.setting.numbers:
            with _OWN_RANDOM if self.player.is_own else nullcontext():
                batch.count(row := self._one(number))
            batch.rows += [row] * (self.wants_rows or self.wants_records)
        return batch

    def __call__(self) -> Batch:
        began = time.perf_counter()
        batch = self._compiled() if self.is_compiled else self._game_by_game()
        batch.seconds = time.perf_counter() - began
        return batch
