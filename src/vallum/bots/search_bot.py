"""`casual`, `expert` and `master`."""

import warnings
from collections.abc import Sequence
from typing import Any, cast, overload

from vallum.bots.calibration import calibrated, is_untrained
from vallum.bots.levels import sure_of_chance
from vallum.bots.planner import Constraints, Planner
from vallum.bots.random import codes_to_choose_from
from vallum.bots.tuning import tuning_of
from vallum.bots.views import choose_from_view
from vallum.core.causes import CORE, at
from vallum.core.errors import OptionError, UntrainedWarning
from vallum.core.files import FilePath
from vallum.engine.game import Game, match_of
from vallum.engine.match import Known, Match, Move, View
from vallum.engine.registry import spec_of
from vallum.engine.sampling import sampled_match
from vallum.games.pandemic_family.rules.pieces import all_seats
from vallum.jit.bits import bit


class SearchingBot:
    def __init__(self, level: str, seed: int, weights: FilePath | None = None) -> None:
        self.level, self.seed, self.weights = level, seed, weights
        self._own: dict[str, Any] = {}

    def __repr__(self) -> str:
        return f"<Bot {self.level}>"

    def __reduce__(self) -> tuple[type["SearchingBot"], tuple[object, ...]]:
        return SearchingBot, (self.level, self.seed, self.weights)

    def player(self, game: str) -> Any:
        """A `Planner`, or a strategy of the game's own."""
        if game not in self._own:
            spec = spec_of(game)
            if spec.has_search:
                self._own[game] = Planner.shipped(game) if self.weights is None else Planner(game, self.weights)
            elif strategy := spec.load("bot"):
                self._own[game] = strategy(self.level, self.weights)
            else:
                raise OptionError(at("bot", CORE.message("lacks.bot", level=self.level)))
        return self._own[game]

    def planner(self, game: str) -> Planner:
        planner: Planner = self.player(game)
        return planner

    def pick(self, game: str, state: Any, legal: Sequence[int], seed: int) -> int:
        player = self.player(game)
        if len(legal) == 1:
            return legal[0]
        if not spec_of(game).has_search:
            return int(player.pick(state, legal))
        return self.planner(game).think(state, tuning_of(game).levels[self.level], seed).move

    def pick_with_chance(self, game: Match) -> tuple[int, float]:
        """The move of `choose`, and the chance of winning by the same search, which is rougher than `win_chance`."""
        state, legal = cast(Any, game.state), codes_to_choose_from(game)
        if not game.spec.has_search:
            return self.pick(game.name, state, legal, self.seed), self.win_chance(game)
        thought = self.planner(game.name).think(state, tuning_of(game.name).levels[self.level], self.seed)
        return legal[0] if len(legal) == 1 else thought.move, calibrated(thought.chance, game.name, self.level, state)

    def _pick_knowing(self, known: Known) -> int | None:
        """Where the search cannot do without the hidden hands, it is given one sample of them."""
        game, state, hidden = known.rules.name, cast(Any, known.state), known.hidden
        if not known.rules.spec.has_search or (known.must_move and len(known.codes) == 1):
            return self.pick(game, state, known.codes, self.seed)
        if not (known.rules.spec.has_private_hands and state.turn):
            state, hidden = sampled_match(known, self.seed).state, ()
        level, others = tuning_of(game).levels[self.level], all_seats(state) & ~bit(known.seat)
        # The best move may take a card that the view cannot name. Then the best that passes no card is sought.
        for fixed_hands in (0, others):
            move = self.planner(game).think(state, level, self.seed, Constraints(others, 0, fixed_hands, hidden)).move
            if move in known.codes:
                return move
            if not known.must_move:
                return None
        return known.codes[0]

    @overload
    def choose(self, game: Game | Match) -> Move: ...
    @overload
    def choose(self, game: View) -> Move | None: ...
    def choose(self, game: Game | Match | View) -> Move | None:
        if isinstance(game, View):
            return choose_from_view(game, self._pick_knowing)
        game = match_of(game)
        return game.move_of(self.pick(game.name, game.state, codes_to_choose_from(game), self.seed))

    def win_chance(self, game: Game | Match) -> float:
        game = match_of(game)
        player, state = self.player(game.name), cast(Any, game.state)
        if game.outcome:
            return float(game.outcome.won)
        if not game.spec.has_search:
            return float(player.chance(state))
        if is_untrained(game):
            warnings.warn(UntrainedWarning(CORE.message("lacks.training")), stacklevel=2)
        chance = player.think(state, sure_of_chance(tuning_of(game.name).levels[self.level]), self.seed).chance
        return calibrated(chance, game.name, self.level, state)
