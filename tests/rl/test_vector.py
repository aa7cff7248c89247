"""`NativeVectorEnv` against Gymnasium's own `SyncVectorEnv`, bare and wrapped."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers

import vallum
import vallum.rl

from .environments import CHALLENGES, IDS, each_game, some_actions

DICE = "rome-must-fall"  # its games are short
each_mode = pytest.mark.parametrize("mode", [mode.value for mode in AutoresetMode])


def both(name, count, mode="NextStep", **options):
    native = gymnasium.make_vec(IDS[name], count, autoreset_mode=mode, **options)
    return native, gymnasium.make_vec(IDS[name], count, "sync", {"autoreset_mode": mode}, **options)


def same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True)
    return ours


def reset_alike(envs, mask=None, seed=None):
    """Gymnasium's takes the mask out of its options, so each is given its own."""
    return same(*(env.reset(seed=seed, options=None if mask is None else {"reset_mask": mask}) for env in envs))


def play_alike(envs, steps, seen=lambda step: step):
    """Now and then, the first game makes an illegal move. It gives the results of each step."""
    native, rng, results = envs[0].unwrapped, np.random.default_rng(0), []
    for step in range(steps):
        actions = some_actions(rng, masks := native.action_masks())
        actions[0] = actions[0] if step % 40 else np.argmin(masks[0])
        results.append(same(*(seen(env.step(actions)) for env in envs)))
        if native.autoreset_mode == AutoresetMode.DISABLED and (ended := results[-1][2] | results[-1][3]).any():
            reset_alike(envs, ended)
    return results


@each_game
@each_mode
def test_the_native_environment_plays_the_very_episodes_of_a_sync_one(name, mode):
    envs = both(name, 6, mode, shaping=0.5, **({} if name == DICE else {"players": 4}), **CHALLENGES.get(name, {}))
    assert envs[0].metadata == envs[1].metadata
    reset_alike(envs, seed=3)
    reasons = {each for *_, info in play_alike(envs, 250) for each in info.get("final_info", info).get("reason", ())}
    assert {"illegal"} < reasons - {None}


@each_mode
@pytest.mark.parametrize("copy", [True, False])
def test_any_games_can_be_reset_at_any_time_with_any_seeds(mode, copy):
    envs = gymnasium.make_vec(IDS[DICE], 5, autoreset_mode=mode, copy=copy), both(DICE, 5, mode)[1]
    reset_alike(envs, seed=[5, 5, 2**70, 8, 1])
    for seed in None, 40, [7, None, None, 9, None]:
        for mask in None, [1, 0, 0, 0, 0], [0, 1, 1, 0, 1], [1] * 5:
            play_alike(envs, 1)  # which ends the first game
            reset_alike(envs, mask and np.array(mask, bool), seed)
            play_alike(envs, 4)


@each_mode
@pytest.mark.parametrize("limit", [1, 7])
def test_a_time_limit_truncates(mode, limit):
    envs = both(DICE, 3, mode, max_episode_steps=limit)
    reset_alike(envs, seed=1)
    play_alike(envs, 3)
    reset_alike(envs, np.array([False, True, False]))
    assert any((truncated & ~terminated).any() for _, _, terminated, truncated, _ in play_alike(envs, 45))


def without_times(step):
    step[4].get("episode", {}).pop("t", None)
    return step


@each_mode
def test_gymnasiums_wrappers_see_no_difference(mode):
    wraps = [wrappers.DictInfoToList, wrappers.NormalizeReward, lambda env: wrappers.ClipReward(env, 0, 0.01)]
    if mode != "SameStep":  # which Gymnasium's wrappers of observations refuse
        wraps += [wrappers.FlattenObservation, lambda env: wrappers.DtypeObservation(env, np.float32)]
    for wrap in wraps:
        envs = [wrap(env) for env in both(DICE, 3, mode, shaping=1.0)]
        reset_alike(envs, seed=2)
        play_alike(envs, 45)


def test_observations_are_normalised_and_episodes_counted_alike():
    envs = [wrappers.NormalizeObservation(wrappers.RecordEpisodeStatistics(env)) for env in both(DICE, 3, shaping=1.0)]
    reset_alike(envs, seed=2)
    assert any("episode" in info for *_, info in play_alike(envs, 90, without_times))


@each_mode
def test_a_partial_reset_leaves_the_statistics_of_the_other_games(mode):
    env = wrappers.RecordEpisodeStatistics(gymnasium.make_vec(IDS[DICE], 2, autoreset_mode=mode))
    env.reset(seed=1)
    for _ in range(3):
        env.step(env.unwrapped.action_masks().argmax(axis=1))
    env.reset(options={"reset_mask": np.array([True, False])})
    assert env.step(env.unwrapped.action_masks().argmin(axis=1))[4]["episode"]["l"].tolist() == [1, 4]


def test_the_action_of_a_game_that_begins_again_is_ignored():
    envs = both(DICE, 2)
    reset_alike(envs, seed=1)
    play_alike(envs, 1)
    same(*(env.step(np.array([-1, envs[1].call("action_masks")[1].argmax()])) for env in envs))


def test_it_answers_calls_and_renders_as_a_sync_one(capsys):
    envs = both("pandemic", 2, render_mode="ansi")
    reset_alike(envs, seed=1)
    for name in "action_masks", "render", "moves":
        same(*(env.call(name) for env in envs))
    assert envs[0].get_attr("action_space") == envs[1].get_attr("action_space")
    with pytest.raises(AttributeError, match="'game'"):
        envs[0].get_attr("game")
    gymnasium.make_vec(IDS["pandemic"], 2, render_mode="human").reset(seed=1)
    assert capsys.readouterr().out == "".join(f"{frame}\n" for frame in envs[1].render())


def test_what_is_refused_is_named_and_changes_nothing():
    env = gymnasium.make_vec(IDS["pandemic"], 2, autoreset_mode="Disabled", strict=True)
    plain = both("pandemic", 2, "Disabled")[1]
    with pytest.raises(vallum.OptionError, match="first reset must be of every game"):
        env.reset(options={"reset_mask": np.array([True, False])})
    legal = reset_alike((env, plain), seed=1)[1]["action_mask"].argmax(axis=1)
    for refused, cause in [
        (lambda: env.reset(options={"reset_mask": np.array([0, 1])}), "reset_mask: must be 2 booleans"),
        (lambda: env.reset(options={"reset_mask": np.ones(3, bool)}), "reset_mask: must be 2 booleans"),
        (lambda: env.reset(options={"reset_mask": np.zeros(2, bool)}), "at least one is true"),
        (lambda: env.reset(seed=[1]), "number of seeds"),
        (lambda: env.reset(seed=[1, "2"]), "seed: "),
        (lambda: env.step([legal[0], env.moves.index("drive tokyo")]), "(?s)no line joins.*in game 1"),
        (lambda: gymnasium.make_vec(IDS[DICE], 2, autoreset_mode="never"), "NextStep, SameStep, Disabled"),
        (lambda: gymnasium.make_vec(IDS[DICE], 2, max_episode_steps=0), "max_episode_steps: "),
    ]:
        with pytest.raises(vallum.VallumError, match=cause):
            refused()
    same(env.step(legal), plain.step(legal))


def test_without_autoreset_a_finished_game_must_be_reset():
    env = gymnasium.make_vec(IDS[DICE], 2, autoreset_mode=AutoresetMode.DISABLED)
    masks = env.reset(seed=1)[1]["action_mask"]
    env.step([masks[0].argmax(), masks[1].argmin()])
    with pytest.raises(vallum.VallumError, match=r"game 1 is over.*reset_mask"):
        env.step([0, 0])
