"""The bot that gives every legal move the same chance."""

from dataclasses import dataclass
from typing import overload

from vallum.bots.views import choose_from_view
from vallum.core.causes import CORE
from vallum.core.errors import VallumError
from vallum.engine.chance import below
from vallum.engine.game import Game, match_of
from vallum.engine.hooks import GameState, fingerprint
from vallum.engine.match import Known, Match, Move, View
from vallum.jit.bits import mix
from vallum.jit.decorators import rule


@rule
def random_index(state: GameState, choices: int, seed: int) -> int:
    """It keeps no stream of its own, so the same position and seed always give the same choice."""
    return below(mix(fingerprint(state), seed), choices)


def codes_to_choose_from(game: Match) -> list[int]:
    if not game.legal_codes:
        raise VallumError(CORE.message("no-choice.over" if game.outcome else "no-choice.chance"))
    return game.legal_codes


@dataclass(frozen=True)
class RandomBot:
    seed: int

    def _pick_knowing(self, known: Known) -> int | None:
        choices = known.codes if known.must_move else (*known.codes, None)
        return choices[random_index(known.state, len(choices), self.seed)]

    @overload
    def choose(self, game: Game | Match) -> Move: ...
    @overload
    def choose(self, game: View) -> Move | None: ...
    def choose(self, game: Game | Match | View) -> Move | None:
        if isinstance(game, View):
            return choose_from_view(game, self._pick_knowing)
        game = match_of(game)
        codes = codes_to_choose_from(game)
        return game.move_of(codes[random_index(game.state, len(codes), self.seed)])
