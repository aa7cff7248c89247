"""Who plays in a run: a bot with its parameters, for the whole team or for each seat."""

import ast
import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vallum.bots import BOT, SEARCHING, read_bot
from vallum.bots.levels import Level
from vallum.bots.own import OwnBot
from vallum.bots.random import RandomBot
from vallum.bots.tuning import tuning_of
from vallum.bots.versions import our_code
from vallum.core.errors import OptionError
from vallum.core.files import FilePath, typed_path
from vallum.engine.options import read_count, read_name
from vallum.engine.registry import spec_of
from vallum.i18n.quoting import quoted
from vallum.i18n.vocabulary import SEAT, Vocabulary
from vallum.lab.bot_objects import BotObject

if TYPE_CHECKING:
    from vallum.bots.search_bot import SearchingBot

LONGEST_TEXT = 2000
MOST_NOISE = 10
# Compiled code checks no index, so these stay well within the arrays of `bots/search/tree.py`.
_OF_SEARCH = {
    "width": (1, 64),
    "breadth": (1, 64),
    "event_breadth": (1, 64),
    "endings": (1, 16),
    "card_samples": (0, 64),
}
_OF_FUTURES = {"rounds": (0, 6), "shallow_rollouts": (1, 256), "deep_rollouts": (0, 32)}
_PARAMETER = Vocabulary("parameter", [*_OF_SEARCH, *_OF_FUTURES, "noise", "weights"])


@dataclass(frozen=True)
class Player:
    bot: str
    weights: str | None = None
    parameters: Mapping[str, Any] = field(default_factory=dict, hash=False)
    given: BotObject | None = None

    @property
    def is_own(self) -> bool:
        return self.given is not None or self.bot not in BOT.names.values()

    @property
    def searches(self) -> bool:
        return not self.is_own and self.bot in SEARCHING.names.values()

    @property
    def name(self) -> str:
        listed = ", ".join(f"{name}={value!r}" for name, value in sorted(self.parameters.items()))
        return f"{self.bot}({listed})" if listed else self.bot

    def own_bot(self) -> OwnBot:
        """A fresh one, unless the bot was given ready-made."""
        return OwnBot(self.bot, self.given and self.given.source, self.parameters)

    def searcher(self) -> "SearchingBot":
        try:
            changed = Path(self.weights).stat().st_mtime_ns if self.weights else 0
        except (OSError, ValueError):  # reading it will say why
            changed = 0
        return _searcher(self.bot, self.weights, changed)

    def level(self, game: str) -> Level:
        level, chosen = tuning_of(game).levels[self.bot], self.parameters
        search = replace(level.search, **{name: chosen[name] for name in chosen if name not in _OF_FUTURES})
        futures = replace(level.futures, **{name: chosen[name] for name in chosen if name in _OF_FUTURES})
        return replace(level, search=search, futures=futures)

    def version(self, game: str) -> str:
        """It loads the bot, and so also says what is wrong with it."""
        if self.given:
            return self.own_bot().stated_version or self.given.version
        if not self.searches:
            return self.own_bot().version if self.is_own else "1"
        from vallum.bots.weights import load_weights, network_of  # NumPy is slow to import

        self.searcher().player(game)
        if self.parameters and not spec_of(game).has_search:
            raise OptionError(f"bot: in {game}, {self.bot} has no parameter {quoted(min(self.parameters))}")
        uses_weights = "network" in spec_of(game).adapters and self.bot in network_of(game).used_by
        arrays = load_weights(game, self.weights).values() if uses_weights else ()
        return hashlib.sha256(b"".join([our_code(), self.name.encode(), *map(bytes, arrays)])).hexdigest()[:8]


@lru_cache(maxsize=32)
def _searcher(level: str, weights: str | None, changed: int) -> "SearchingBot":
    from vallum.bots.search_bot import SearchingBot

    return SearchingBot(level, 0, weights)


@dataclass(frozen=True)
class Lineup:
    """A player for each seat. The last also takes any further seats."""

    players: tuple[Player, ...]

    @property
    def name(self) -> str:
        return "+".join(player.name for player in self.players)

    @property
    def has_own(self) -> bool:
        return any(player.is_own for player in self.players)

    def has(self, level: str) -> bool:
        return any(player.bot == level and not player.is_own for player in self.players)

    def of_seat(self, seat: int) -> Player:
        return self.players[min(seat, len(self.players) - 1)]

    def version(self, game: str) -> str:
        return "+".join(player.version(game) for player in self.players)


def split_outside_brackets(text: str, separators: str) -> Iterator[str]:
    """Quotation marks count only inside brackets."""
    if len(text) > LONGEST_TEXT:
        raise OptionError(f"{quoted(text)} is too long; the limit is {LONGEST_TEXT:,} characters")
    depth, start, quote = 0, 0, ""
    for place, letter in enumerate(text):
        if quote or (depth and letter in "'\""):
            quote = "" if letter == quote else quote or letter
        elif letter in "()":
            depth += 1 if letter == "(" else -1
        elif not depth and letter in separators:
            yield text[start:place]
            start = place + 1
    yield text[start:]


def _read_call(text: str) -> tuple[str, dict[str, Any]]:
    """`name(depth=3, style=bold)`. Values are Python's literals or bare words, and nothing is run."""
    name, bracket, rest = text.strip().partition("(")
    if not bracket:
        return name, {}
    try:
        call = ast.parse(f"bot({rest}", mode="eval").body
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)) or call.args:
            raise ValueError
        parameters = {}
        for each in call.keywords:
            if each.arg is None or each.arg in parameters:
                raise ValueError
            word = ast.unparse(each.value)
            is_word = isinstance(each.value, ast.Name | ast.Attribute) and re.fullmatch(r"[\w.]+", word)
            switch = {"true": True, "false": False, "none": None}.get(word.lower(), word)
            parameters[each.arg] = switch if is_word else ast.literal_eval(each.value)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise OptionError(
            f"bot: cannot read the parameters of {quoted(text)}; write them as in expert(width=4, weights='a/b.npz')"
        ) from None
    return name.strip(), parameters


def _search_parameter(name: str, value: object) -> object:
    if name == "weights":
        if not isinstance(value, str):
            raise OptionError(f"weights: must be the name of a file, not {quoted(value)}")
        return value
    if name != "noise":
        return read_count(name, value, *(_OF_SEARCH | _OF_FUTURES)[name])
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= MOST_NOISE:
        raise OptionError(f"noise: must be a number from 0 to {MOST_NOISE}, not {quoted(value)}")
    return float(value)


def _named_player(text: str) -> Player:
    name, parameters = _read_call(text)
    player = Player(read_bot(name), parameters=parameters)
    if not player.searches:
        if parameters and not player.is_own:
            raise OptionError(f"bot: {player.bot} has no parameters")
        return player
    named = {_PARAMETER[read_name("bot", _PARAMETER, typed)]: value for typed, value in parameters.items()}
    checked: dict[str, Any] = {name: _search_parameter(name, value) for name, value in named.items()}
    weights = checked.pop("weights", None)
    return Player(player.bot, weights and str(typed_path(weights)), checked)


def _players(bot: object) -> Iterator[Player]:
    if isinstance(bot, str):
        yield from map(_named_player, split_outside_brackets(bot, ",;+"))
        return
    from vallum.bots.search_bot import SearchingBot

    if isinstance(bot, SearchingBot):
        yield Player(bot.level, None if bot.weights is None else str(typed_path(bot.weights)))
    elif isinstance(bot, RandomBot | OwnBot):
        yield Player("random" if isinstance(bot, RandomBot) else bot.name)
    elif callable(bot) or hasattr(bot, "choose"):
        given = BotObject(bot)
        yield Player(given.name, given=given)
    else:
        raise OptionError(f"bot: must be a name, or an object with a method choose(game), not {quoted(bot)}")


def read_lineup(bots: object, weights: FilePath | None = None) -> Lineup:
    """One bot or a list of them, each a name or an object. The weights are for those of ours that name none."""
    players = [player for bot in (bots if isinstance(bots, list | tuple) else [bots]) for player in _players(bot)]
    if not 1 <= len(players) <= len(SEAT):
        raise OptionError(f"bot: give one, or one for each seat, not {len(players)}")
    if weights is not None:
        if not any(player.searches for player in players):
            raise OptionError(f"weights: the {players[0].bot} bot has none")
        path = str(typed_path(weights))
        players = [replace(each, weights=each.weights or path) if each.searches else each for each in players]
    return Lineup(tuple(players))
