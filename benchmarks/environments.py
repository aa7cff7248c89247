"""Steps a second of the learning environments, with observations and masks, on one core. See docs/learning.md.

The actions are random legal ones. They are found in a first pass and replayed, so that only the environment is timed.
"""

import statistics
import time

import gymnasium
import numpy as np

import vallum.rl  # noqa: F401

GAMES = 2048
STEPS = 150
REPEATS = 5


def random_actions(env: gymnasium.vector.VectorEnv, steps: int) -> list[np.ndarray]:
    rng, (_, info), actions = np.random.default_rng(0), env.reset(seed=0), []
    for _ in range(steps):
        rows, legal = np.nonzero(info["action_mask"])
        counts = np.bincount(rows, minlength=env.num_envs)
        actions.append(
            np.append(legal, 0)[np.cumsum(counts) - counts + (rng.random(env.num_envs) * counts).astype(int)]
        )
        info = env.step(actions[-1])[4]
    return actions


def speed(env: gymnasium.vector.VectorEnv, actions: list[np.ndarray]) -> float:
    seconds = []
    for _ in range(REPEATS):
        env.reset(seed=0)
        began = time.perf_counter()
        for each in actions:
            env.step(each[: env.num_envs])
        seconds.append(time.perf_counter() - began)
    return env.num_envs * len(actions) / statistics.median(seconds)


def main() -> None:
    print("| | Native | With `copy=False` | `SyncVectorEnv` | Native against that |\n|---|---|---|---|---|")
    for name in [name for name in gymnasium.registry if name.startswith("vallum/")]:
        native = gymnasium.make_vec(name, GAMES)
        actions = random_actions(native, STEPS)
        fast, faster = speed(native, actions), speed(gymnasium.make_vec(name, GAMES, copy=False), actions)
        slow = speed(gymnasium.make_vec(name, 32, vectorization_mode="sync"), actions)
        print(f"| `{name}` | {fast:,.0f} | {faster:,.0f} | {slow:,.0f} | {fast / slow:.0f}x |")


if __name__ == "__main__":
    main()
