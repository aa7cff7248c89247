"""Players that are programs."""

from typing import Literal, Protocol, overload

from vallum.bots.own import OwnBot, installed, is_reference
from vallum.bots.random import RandomBot
from vallum.core.errors import OptionError
from vallum.core.files import FilePath
from vallum.engine.chance import check_seed, seed_key
from vallum.engine.game import Game
from vallum.engine.match import Move, View
from vallum.engine.options import read_name
from vallum.i18n.vocabulary import Vocabulary, squash

SEARCHING = Vocabulary("bot", ["casual", "expert", "master"])
BOT = Vocabulary("bot", ["random", *SEARCHING.names.values()])


class Bot(Protocol):
    def choose(self, game: Game) -> Move:
        """A legal move. The game is left as it was."""


class ViewBot(Protocol):
    """Whatever `bot` returns."""

    @overload
    def choose(self, game: Game) -> Move: ...
    @overload
    def choose(self, game: View) -> Move | None:
        """One of the view's moves, or `None` if its seat need not move and lets the moment pass."""


class SearchBot(ViewBot, Protocol):
    def win_chance(self, game: Game) -> float:
        """That the team wins if this bot plays every seat from here on."""


@overload
def bot(
    name: Literal["casual", "expert", "master"], *, seed: int | None = None, weights: FilePath | None = None
) -> SearchBot: ...
@overload
def bot(name: str, *, seed: int | None = None, weights: FilePath | None = None) -> ViewBot: ...
def bot(name: str, *, seed: int | None = None, weights: FilePath | None = None) -> ViewBot:
    """A bot by name. Its choice depends on the position and its own seed, never on the game's seed or the clock."""
    level, key = read_bot(name, weights), seed_key(check_seed(0 if seed is None else seed))
    if level not in SEARCHING.names.values():
        return RandomBot(key) if level == "random" else OwnBot(level)
    from vallum.bots.search_bot import SearchingBot  # NumPy is slow to import

    return SearchingBot(level, key, weights)


def read_bot(name: str, weights: FilePath | None = None) -> str:
    level = read_level("bot", BOT, name)
    if level not in SEARCHING.names.values() and weights is not None:
        raise OptionError(f"weights: the {level} bot has none")
    return level


def read_level(option: str, ours: Vocabulary, name: str) -> str:
    """One of ours, which no other may shadow, or the name of a bot of one's own."""
    if (
        isinstance(name, str)
        and squash(name) not in BOT.spellings
        and (is_reference(name.strip()) or name in installed())
    ):
        return name.strip()
    return ours[read_name(option, ours, name)]
