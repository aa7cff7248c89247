"""`examples/imitate.py`, in miniature."""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import vallum
from vallum.rl import read_demonstrations

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def example():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENBLAS_NUM_THREADS", "1")  # or the example would set it for good
        return SimpleNamespace(**runpy.run_path(str(ROOT / "examples" / "imitate.py")))


@pytest.fixture(scope="module")
def data():
    return read_demonstrations(ROOT / "tests" / "samples" / "demonstrations-1.npz")


def test_it_runs_from_end_to_end(example, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["imitate.py", "--games=2", "--epochs=2", "--rounds=1", "--test-games=4"])
    example.main()
    lines = capsys.readouterr().out.splitlines()
    assert "round 1: won" in lines[2]
    assert [line.endswith("of 4 games") for line in lines[3:]] == [True] * 4


def test_its_numbers_for_cities_and_roles_are_the_observations(example):
    env = vallum.rl.TeamEnv("pandemic", roles=["scientist", "medic"])
    observation, _ = env.reset(seed=1)
    assert observation[env.fields["roles"][0]][example.SCIENTIST] == 1
    cubes, names = observation[env.fields["cubes"][0]].reshape(48, 4), list(example.MAP.cities)
    assert {names[city]: {example.MAP.colours[home]: cubes[city, home]} for city, home in enumerate(example.HOME)
            if cubes[city].any()} == env.game.position()["cubes"]  # fmt: skip


def test_imitation_learns_the_moves_and_the_values(example, data):
    agent = example.Agent(rng := np.random.default_rng(0))
    has_choice = data.masks.sum(axis=1) > 1
    assert (agent.act(data.observations, data.masks)[0] == data.actions)[has_choice].mean() < 0.5
    example.imitate(agent, rng, data, 60)
    actions, _, values = agent.act(data.observations, data.masks)
    assert (actions == data.actions)[has_choice].mean() > 0.8
    assert np.abs(values - data.values).mean() < 0.05


@pytest.mark.parametrize("advantage", [1, -1])
def test_ppo_follows_the_advantage_until_it_is_clipped(example, data, advantage):
    agent, seen = example.Agent(rng := np.random.default_rng(0)), (data.observations, data.masks)
    taken, before, values = agent.act(*seen, rng)
    assert data.masks[np.arange(len(taken)), taken].all()

    def change(old_chances):
        agent.learn(1e-3, *seen, taken, values, np.full(len(taken), advantage), old_chances)
        games, actions, chances, *_ = agent.judge(*seen)
        return np.log(chances[actions == taken[games]] / before).mean()

    assert change(before / 2.0**advantage) == 0
    assert change(before) * advantage > 0
