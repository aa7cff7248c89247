"""A bot's games, as a learner would have met them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vallum.bots import Bot
from vallum.bots import bot as named_bot
from vallum.engine.game import Game
from vallum.engine.options import read_count
from vallum.rl.setting import Setting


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


def trajectories(
    game: str, games: int, *, bot: str | Bot = "expert", seed: int = 0, shaping: float = 0.0, **options: Any
) -> Iterator[Trajectory]:
    """The episodes that an environment gives after `reset(seed=seed)`."""
    setting, player = Setting(game, shaping, None, options), named_bot(bot) if isinstance(bot, str) else bot
    coding = setting.coding

    def one(number: int) -> Trajectory:
        played, steps = setting.new_match(None if number else seed), []
        while not played.outcome:
            code = played.code_of(player.choose(Game(played)))
            seen = coding.observation(played.state), coding.mask(played.legal_codes), coding.actions[code]
            steps.append((*seen, setting.play(played, code)))
        observations, masks, actions, rewards = map(np.array, zip(*steps, strict=True))
        return Trajectory(observations, masks, actions, rewards, played.outcome.won, played.seed, played.record())

    return map(one, range(read_count("games", games, 0, 10**12)))
