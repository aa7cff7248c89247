"""A bot's games, as a learner would have met them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vallum.bots import Bot
from vallum.bots import bot as named_bot
from vallum.bots.search_bot import SearchingBot
from vallum.core.errors import OptionError
from vallum.engine.chance import check_seed, seed_key
from vallum.engine.game import Game
from vallum.engine.match import Match
from vallum.engine.options import read_count
from vallum.i18n.quoting import quoted
from vallum.rl.setting import Setting, next_seed


@dataclass(frozen=True)
class Trajectory:
    """A row for each step of `TeamEnv`: what was seen before it, what was done, and what that gave."""

    observations: NDArray[np.uint8]
    masks: NDArray[np.int8]
    actions: NDArray[np.int64]
    rewards: NDArray[np.float64]
    won: bool
    seed: int
    record: str
    values: NDArray[np.float64]
    """The bot's chance of winning before each step. It is NaN unless the bot is one of ours that search."""


def player_of(bot: str | Bot) -> Bot:
    if not isinstance(bot, str) and not hasattr(bot, "choose"):
        raise OptionError(f"bot: must be a name or have a method `choose`, not {quoted(bot)}")
    return named_bot(bot) if isinstance(bot, str) else bot


def episode_seeds(seed: int, games: int) -> Iterator[int]:
    """Those of an environment's episodes after `reset(seed=seed)`."""
    seed = check_seed(seed)
    for _ in range(games):
        yield seed
        seed = next_seed(seed_key(seed))


def _decide(player: Bot, game: Match) -> tuple[int, float]:
    if type(player) is SearchingBot:  # a subclass may choose otherwise
        return player.pick_with_chance(game)
    return game.code_of(player.choose(Game(game))), math.nan


def play_episode(setting: Setting, player: Bot, seed: int) -> Trajectory:
    coding, played, steps = setting.coding, setting.match_from(seed), []
    while not played.outcome:
        code, value = _decide(player, played)
        seen = coding.observation(played.state), coding.mask(played.legal_codes), coding.actions[code]
        steps.append((*seen, setting.play(played, code), value))
    observations, masks, actions, rewards, values = map(np.array, zip(*steps, strict=True))
    return Trajectory(observations, masks, actions, rewards, played.outcome.won, seed, played.record(), values)


def trajectories(
    game: str, games: int, *, bot: str | Bot = "expert", seed: int = 0, shaping: float = 0.0, **options: Any
) -> Iterator[Trajectory]:
    """The episodes that an environment gives after `reset(seed=seed)`."""
    setting, player = Setting(game, shaping, None, options), player_of(bot)
    return (play_episode(setting, player, each) for each in episode_seeds(seed, read_count("games", games, 0, 10**12)))
