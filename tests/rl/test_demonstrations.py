from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import vallum
from vallum.rl import TeamEnv, read_demonstrations, trajectories, write_demonstrations

from .environments import CHALLENGES, IDS, each_game

SAMPLE = Path(__file__).parents[1] / "samples" / "demonstrations-1.npz"


def replayed(data):
    """Check each step against the environment, and give its game and its row before it is made."""
    env = TeamEnv(data.game, strict=True, **data.options)
    for number, seed in enumerate(data.seeds.tolist()):
        observation, info = env.reset(seed=seed)
        for row in np.flatnonzero(data.episodes == number):
            assert data_equivalence((data.observations[row], data.masks[row]), (observation, info["action_mask"]))
            yield env.game, row
            observation, reward, _, _, info = env.step(data.actions[row])
            assert reward == pytest.approx(data.rewards[row])
        assert info["won"] == data.won[number]


@pytest.mark.parametrize("name", ["pandemic", "rome-must-fall"])
def test_a_file_holds_experts_moves_and_chances(name, tmp_path):
    write_demonstrations(tmp_path / "one.npz", name, 1, seed=5, shaping=0.5)
    data, expert, moves = read_demonstrations(tmp_path / "one.npz"), vallum.bot("expert"), TeamEnv(name).moves
    gaps = []
    for game, row in replayed(data):
        if row % 3 == 0:
            assert moves[data.actions[row]] == str(expert.choose(game))
            gaps.append(abs(data.values[row] - expert.win_chance(game)))
    assert np.mean(gaps) < 0.03
    assert data.bot == "expert"


@each_game
def test_a_file_holds_the_trajectories_and_says_how_to_replay_them(name, tmp_path):
    options = {"bot": "random", "seed": -(2**70), **CHALLENGES.get(name, {})}
    write_demonstrations(tmp_path / "plain", name, 2, **options)
    data, episodes = read_demonstrations(tmp_path / "plain"), list(trajectories(name, 2, **options))
    assert data.actions.tolist() == [action for episode in episodes for action in episode.actions]
    assert len(list(replayed(data))) == len(data.actions)
    assert (data.environment, bool(np.isnan(data.values).all())) == (IDS[name], True)


def test_workers_change_nothing_and_numpy_alone_reads_the_file(tmp_path):
    options = {"bot": "casual", "players": np.int64(2), "roles": ("medic", "scientist")}
    for workers in 1, 3:
        write_demonstrations(tmp_path / f"{workers}.npz", "pandemic", 5, workers=workers, **options)
    with np.load(tmp_path / "1.npz") as one, np.load(tmp_path / "3.npz") as three, np.load(SAMPLE) as sample:
        assert all(np.array_equal(one[name], three[name]) for name in one)
        assert set(one) == set(sample)
        assert len(set(one["seeds"])) == 5
        assert ((one["values"] >= 0) & (one["values"] <= 1)).all()


def test_the_sample_keeps_opening():
    data = read_demonstrations(SAMPLE)
    assert (data.environment, data.bot, data.seeds[0], len(data.won)) == ("vallum/Pandemic-v0", "expert", 1, 2)
    assert len(list(replayed(data))) == len(data.values)


def test_bad_requests_are_refused_before_any_game_is_played(tmp_path):
    class Failing:
        def choose(self, game):
            raise RuntimeError("played")

    (path := tmp_path / "kept.npz").write_bytes(b"old")
    for changes, cause in [
        ({"path": tmp_path / "no" / "file.npz"}, "file.npz"),
        ({"path": tmp_path}, tmp_path.name),
        ({"games": 0}, "games: "),
        ({"games": 10**6}, "games: .*20,?000"),
        ({"workers": 0}, "workers: "),
        ({"bot": "exprt"}, "bot: "),
        ({"bot": 3}, "bot: "),
        ({"seed": 1.5}, "seed: "),
        ({"colour": "red"}, "'colour' is not an option"),
    ]:
        with pytest.raises(vallum.VallumError, match=cause):
            write_demonstrations(**{"path": path, "game": "pandemic", "games": 1, "bot": Failing()} | changes)
    with pytest.raises(RuntimeError, match="played"):
        write_demonstrations(path, "pandemic", 1, bot=Failing())
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_rough_values_come_with_a_warning(tmp_path):
    with pytest.warns(vallum.UntrainedWarning):
        write_demonstrations(tmp_path / "rough.npz", "pandemic", 1, bot="casual", hand_limit=5)


def test_a_bad_file_is_refused_by_its_name_and_fault(tmp_path):
    with np.load(SAMPLE) as sample:
        arrays, path = dict(sample), tmp_path / "bad.npz"
    for stored, cause in [
        (arrays | {"version": 2}, "its format is 2, and this Vallum reads 1"),
        ({"version": 1}, "it has no 'observations'"),
        (arrays | {"values": arrays["values"][1:]}, "'values' must have a row of float64 for each step"),
        (arrays | {"options": "[1"}, "'options' must be"),
        (arrays | {"bot": np.array([{}])}, "it is not an .npz file of plain arrays"),
    ]:
        np.savez(path, **stored)
        with pytest.raises(vallum.DemonstrationsError, match=f"bad.npz: {cause}"):
            read_demonstrations(path)
    path.write_bytes(SAMPLE.read_bytes()[:-99])
    with pytest.raises(vallum.DemonstrationsError, match="plain arrays"):
        read_demonstrations(path)
    with pytest.raises(vallum.DemonstrationsError, match=r"gone\.npz"):
        read_demonstrations(tmp_path / "gone.npz")
