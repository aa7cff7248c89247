"""Masked PPO at any of the three games: python examples/ppo.py GAME [--minutes 9] [--chart FILE]

It needs `pip install ".[rl,plot]" sb3-contrib`. docs/learning.md has its curves.
"""

import argparse
import time

import numpy as np
import torch
from matplotlib.figure import Figure
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

from vallum.rl import NativeVectorEnv

TEST_SEED = 10**9  # far from the games that it learns from
TEST_GAMES = 2000


class ForBaselines(VecEnv):
    """Stable-Baselines3 has a vector interface of its own. Observations are scaled to 0 to 1."""

    def __init__(self, env):
        self.env, space = env, env.single_observation_space
        self.scale = 1 / space.high.astype(np.float32)
        super().__init__(env.num_envs, type(space)(0, 1, space.shape), env.single_action_space)

    def reset(self):
        return self.env.reset(seed=0)[0] * self.scale

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, ended, _, _ = self.env.step(self.actions)
        return observations * self.scale, rewards, ended, [{} for _ in ended]

    def env_method(self, name, *args, indices=None, **kwargs):
        return getattr(self.env, name)(*args, **kwargs)

    def get_attr(self, name, indices=None):
        return [getattr(self.env, name)] * self.num_envs

    def set_attr(self, name, value, indices=None):
        setattr(self.env, name, value)

    def env_is_wrapped(self, wrapper, indices=None):
        return [False] * self.num_envs

    def close(self):
        self.env.close()


def measure(game, choose, games):
    """The mean shaped return and the share won, each with its standard error."""
    env = NativeVectorEnv(game, games, shaping=1.0)
    observations, info = env.reset(seed=TEST_SEED)
    returns, won, playing = np.zeros(games), np.zeros(games), np.ones(games, bool)
    while playing.any():
        actions = np.zeros(games, int)
        actions[playing] = choose(observations[playing], info["action_mask"][playing])
        observations, rewards, ended, _, info = env.step(actions)
        returns += rewards * playing
        won += info.get("won", 0) * playing
        playing &= ~ended
    return [(values.mean(), values.std() / games**0.5) for values in (returns, won)]


def draw(game, curve, chance, path):
    figure = Figure((8, 2.8), layout="constrained")
    for place, (axes, title) in enumerate(zip(figure.subplots(1, 2), ("Shaped return", "Share won"), strict=True)):
        means, errors = np.array([figures[place] for _, figures in curve]).T
        axes.errorbar([minutes for minutes, _ in curve], means, errors, label="masked PPO")
        axes.axhline(chance[place][0], color="grey", linestyle="--", label="random")
        axes.set(title=f"{game}: {title}", xlabel="Minutes")
        axes.legend(frameon=False)
    figure.savefig(path, dpi=100)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--minutes", type=float, default=9)
    parser.add_argument("--chart", default="ppo.png")
    options = parser.parse_args()
    torch.distributions.Distribution.set_default_validate_args(False)  # the checks cost more than the network
    began, rng = time.monotonic(), np.random.default_rng(0)
    env = ForBaselines(NativeVectorEnv(options.game, 256, shaping=1.0, autoreset_mode="SameStep"))

    def left(_=None):
        return max(0.0, 1 - (time.monotonic() - began) / (60 * options.minutes))

    model = MaskablePPO(
        "MlpPolicy",
        env,
        learning_rate=lambda _: 2e-3 * left(),
        n_steps=32,
        batch_size=1024,
        n_epochs=2,
        gamma=0.99,
        gae_lambda=0.85,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        seed=0,
    )

    def learned(observations, masks):
        return model.predict(observations * env.scale, action_masks=masks, deterministic=True)[0]

    chance = measure(options.game, lambda _, masks: [rng.choice(np.flatnonzero(mask)) for mask in masks], TEST_GAMES)
    curve = [(0.0, chance)]
    for tenth in range(9, -1, -1):
        while left() > tenth / 10:
            model.learn(256 * 32, reset_num_timesteps=False)
        figures = measure(options.game, learned, TEST_GAMES // 5 if tenth else TEST_GAMES)
        curve.append(((time.monotonic() - began) / 60, figures))
        (returned, _), (won, _) = figures
        print(f"{curve[-1][0]:4.1f} min, {model.num_timesteps:,} steps: return {returned:.3f}, won {won:.1%}")
    for name, (returned, won) in (("random", chance), ("masked PPO", curve[-1][1])):
        print(f"{name}: return {returned[0]:.3f} ± {returned[1]:.3f}, won {won[0]:.1%} ± {won[1]:.1%}")
    draw(options.game, curve, chance, options.chart)


if __name__ == "__main__":
    main()
