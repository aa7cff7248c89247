"""The bot that gives every legal move the same chance."""

from dataclasses import dataclass

from vallum.core.bits import mix
from vallum.core.chance import below
from vallum.core.engine import GameState, fingerprint
from vallum.core.errors import VallumError
from vallum.core.game import Game, Move
from vallum.core.kernel import rule


@rule
def random_index(state: GameState, choices: int, seed: int) -> int:
    """It keeps no stream of its own, so the same position and seed always give the same choice."""
    return below(mix(fingerprint(state), seed), choices)


def moves_to_choose_from(game: Game) -> list[Move]:
    moves = game.legal_moves()
    if not moves:
        raise VallumError(f"there is no move to choose, as the game {'is over' if game.outcome else 'awaits chance'}")
    return moves


@dataclass(frozen=True)
class RandomBot:
    seed: int

    def choose(self, game: Game) -> Move:
        moves = moves_to_choose_from(game)
        return moves[random_index(game._state, len(moves), self.seed)]
