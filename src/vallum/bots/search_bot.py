"""`casual`, `expert` and `master`."""

from collections.abc import Sequence
from typing import Any, cast

from vallum.bots import SEARCHED_GAMES
from vallum.bots.calibration import calibrated
from vallum.bots.levels import LEVELS, sure_of_chance
from vallum.bots.planner import Planner
from vallum.bots.random import codes_to_choose_from
from vallum.core.files import FilePath
from vallum.engine.game import Game, match_of
from vallum.engine.match import Match, Move


class SearchingBot:
    def __init__(self, level: str, seed: int, weights: FilePath | None = None) -> None:
        self.level, self.seed, self._weights = level, seed, weights
        self._own: dict[str, Any] = {}

    def __repr__(self) -> str:
        return f"<Bot {self.level}>"

    def __reduce__(self) -> tuple[type["SearchingBot"], tuple[object, ...]]:
        return SearchingBot, (self.level, self.seed, self._weights)

    def player(self, game: str) -> Any:
        """A `Planner`, or for Rome Must Fall a strategy."""
        if game not in self._own and game in SEARCHED_GAMES:
            self._own[game] = Planner.shipped(game) if self._weights is None else Planner(game, self._weights)
        elif game not in self._own:
            from vallum.games.rome_must_fall.bot.players import player  # sheets bring Pydantic, which is slow to import

            self._own[game] = player(self.level, self._weights)
        return self._own[game]

    def planner(self, game: str) -> Planner:
        planner: Planner = self.player(game)
        return planner

    def pick(self, game: str, state: Any, legal: Sequence[int], seed: int) -> int:
        player = self.player(game)
        if len(legal) == 1:
            return legal[0]
        if game not in SEARCHED_GAMES:
            return int(player.pick(state, legal))
        return self.planner(game).think(state, LEVELS[game][self.level], seed).move

    def choose(self, game: Game | Match) -> Move:
        game = match_of(game)
        return game.move_of(self.pick(game.name, game.state, codes_to_choose_from(game), self.seed))

    def win_chance(self, game: Game | Match) -> float:
        game = match_of(game)
        player, state = self.player(game.name), cast(Any, game.state)
        if game.outcome:
            return float(game.outcome.won)
        if game.name not in SEARCHED_GAMES:
            return float(player.chance(state))
        chance = player.think(state, sure_of_chance(LEVELS[game.name][self.level]), self.seed).chance
        return calibrated(chance, game.name, self.level, state)
