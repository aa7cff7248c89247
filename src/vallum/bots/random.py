"""The bot that gives every legal move the same chance."""

from dataclasses import dataclass

from vallum.core.bits import mix
from vallum.core.causes import CORE
from vallum.core.chance import below
from vallum.core.engine import GameState, fingerprint
from vallum.core.errors import VallumError
from vallum.core.game import Game, Move
from vallum.core.kernel import rule


@rule
def random_index(state: GameState, choices: int, seed: int) -> int:
    """It keeps no stream of its own, so the same position and seed always give the same choice."""
    return below(mix(fingerprint(state), seed), choices)


def codes_to_choose_from(game: Game) -> list[int]:
    if not game._legal_codes:
        raise VallumError(CORE.message("no-choice.over" if game.outcome else "no-choice.chance"))
    return game._legal_codes


@dataclass(frozen=True)
class RandomBot:
    seed: int

    def choose(self, game: Game) -> Move:
        codes = codes_to_choose_from(game)
        return game._move(codes[random_index(game._state, len(codes), self.seed)])
