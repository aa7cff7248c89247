"""A pickled or copied environment goes on as the original would have, through the end of its game and the next."""

import copy
import json
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers.vector import NormalizeReward

from vallum.rl import NativeVectorEnv, SeatsEnv, TeamEnv

from .environments import CHALLENGES, IDS, each_game, some_action, some_actions


def copies(env):
    return [pickle.loads(pickle.dumps(env)), copy.deepcopy(env)]


def team_steps(env, count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        mask = env.unwrapped.action_masks()
        yield env.step(some_action(rng, mask)) if mask.any() else env.reset(), env.unwrapped.game.record()


def seat_steps(env, count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        if not env.agents:
            env.reset()
        seen, _, is_over, *_ = last = env.last()
        yield env.agent_selection, last, env.game.record()
        env.step(None if is_over else some_action(rng, seen["action_mask"]))


def vector_steps(env, count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        yield (step := env.step(some_actions(rng, env.unwrapped.action_masks())))
        if env.metadata["autoreset_mode"].value == "Disabled" and (ended := step[2] | step[3]).any():
            yield env.reset(options={"reset_mask": ended})


def check_copies(env, steps, before, after):
    env.reset(seed=3)
    list(steps(env, before))
    twins, expected = copies(env), tuple(steps(env, after))
    for twin in twins:
        assert data_equivalence(tuple(steps(twin, after)), expected, exact=True)


@each_game
def test_a_team_environment(name):
    env = gymnasium.make(IDS[name], shaping=1.0, **CHALLENGES.get(name, {}))
    check_copies(env, team_steps, 9, 100)
    assert env.unwrapped.game.seed != 3


@each_game
def test_a_seats_environment(name):
    env = SeatsEnv(name, private_hands=True, shaping=1.0, **CHALLENGES.get(name, {}))
    check_copies(env, seat_steps, 9, 130)
    assert env.game.seed != 3


@each_game
@pytest.mark.parametrize(("mode", "before"), [("NextStep", 5), ("NextStep", 8), ("SameStep", 5), ("Disabled", 5)])
def test_a_vector_environment_in_a_wrapper(name, mode, before):
    options = {"shaping": 1.0, "max_episode_steps": 8, **CHALLENGES.get(name, {})}
    env = NormalizeReward(gymnasium.make_vec(IDS[name], 3, autoreset_mode=mode, **options))
    check_copies(env, vector_steps, before, 12)


def test_a_copy_keeps_its_options_and_needs_their_file_no_more(tmp_path):
    sheet = json.loads((Path(__file__).parents[1] / "samples" / "sheet-1.json").read_text("utf-8"))
    (path := tmp_path / "sheet.json").write_text(json.dumps(sheet | {"name": "Mine"}), "utf-8")
    envs = [TeamEnv("rome-must-fall", sheet=path), TeamEnv("pandemic", players=3, hand_limit=5, events=[])]
    envs.append(SeatsEnv("pandemic", mutation=True, roles=["medic", "archivist"]))
    path.unlink()
    for env in envs:
        for each in (twins := [env, *copies(env)]):  # which were never reset
            each.reset(seed=1)
        assert len({each.game.record() for each in twins}) == 1


def test_another_process_goes_on_from_a_pickle():
    envs = TeamEnv("pandemic"), NativeVectorEnv("pandemic", 2)
    for env in envs:
        env.reset(seed=1)
        env.step(env.action_masks().argmax(axis=-1))
    code = (
        "import pickle, sys; envs = pickle.load(sys.stdin.buffer);"
        "pickle.dump(tuple(env.step(env.action_masks().argmax(axis=-1)) for env in envs), sys.stdout.buffer)"
    )
    theirs = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(envs), capture_output=True, check=True)
    ours = tuple(env.step(env.action_masks().argmax(axis=-1)) for env in envs)
    assert data_equivalence(pickle.loads(theirs.stdout), ours, exact=True)
