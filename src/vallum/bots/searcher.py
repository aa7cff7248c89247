"""`casual`, `expert` and `master`."""

from collections.abc import Sequence
from typing import cast

from vallum.bots import require_searched
from vallum.bots.calibration import calibrated
from vallum.bots.levels import LEVELS, sure_of_chance
from vallum.bots.random import moves_to_choose_from
from vallum.bots.thinker import Thinker
from vallum.core.files import FilePath
from vallum.core.game import Game, Move
from vallum.games.common.state import TableState


class Searcher:
    def __init__(self, level: str, seed: int, weights: FilePath | None = None) -> None:
        self.level, self.seed, self._weights = level, seed, weights
        self._own: dict[str, Thinker] = {}

    def __repr__(self) -> str:
        return f"<Bot {self.level}>"

    def __reduce__(self) -> tuple[type["Searcher"], tuple[object, ...]]:
        return Searcher, (self.level, self.seed, self._weights)

    def thinker(self, game: str) -> Thinker:
        if game not in self._own:
            require_searched(game)
            self._own[game] = Thinker.shipped(game) if self._weights is None else Thinker(game, self._weights)
        return self._own[game]

    def pick(self, game: str, state: TableState, legal: Sequence[int], seed: int) -> int:
        thinker = self.thinker(game)
        return legal[0] if len(legal) == 1 else thinker.think(state, LEVELS[self.level], seed).move

    def choose(self, game: Game) -> Move:
        moves, codes = moves_to_choose_from(game), game._legal_codes
        return moves[codes.index(self.pick(game.name, cast(TableState, game._state), codes, self.seed))]

    def win_chance(self, game: Game) -> float:
        thinker, state = self.thinker(game.name), cast(TableState, game._state)
        if game.outcome:
            return float(game.outcome.won)
        chance = thinker.think(state, sure_of_chance(LEVELS[self.level]), self.seed).chance
        return calibrated(chance, game.name, self.level, state)
