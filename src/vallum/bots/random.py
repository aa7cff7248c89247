"""The bot that gives every legal move the same chance."""

from dataclasses import dataclass

from vallum.core.causes import CORE
from vallum.core.errors import VallumError
from vallum.engine.chance import below
from vallum.engine.game import Game, match_of
from vallum.engine.hooks import GameState, fingerprint
from vallum.engine.match import Match, Move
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

    def choose(self, game: Game | Match) -> Move:
        game = match_of(game)
        codes = codes_to_choose_from(game)
        return game.move_of(codes[random_index(game.state, len(codes), self.seed)])
