"""Players that are programs."""

from typing import Protocol

from vallum.bots.random import RandomBot
from vallum.core.chance import check_seed, seed_key
from vallum.core.game import Game, Move
from vallum.core.options import read_name
from vallum.core.words import Vocabulary

BOT = Vocabulary("bot", ["random"])


class Bot(Protocol):
    def choose(self, game: Game) -> Move:
        """A legal move. The game is left as it was."""


def bot(name: str, *, seed: int | None = None) -> Bot:
    """A bot by name. Its choice depends on the position and its own seed, never on the game's seed or the clock."""
    read_name("bot", BOT, name)
    return RandomBot(seed_key(check_seed(0 if seed is None else seed)))
