import matches
import numpy as np
import pytest
from small_sheets import SMALL

import vallum
from vallum.bots.network.evaluator import observe
from vallum.bots.network.feature_cache import FeatureCache
from vallum.bots.network.inputs import MOST_FEATURES
from vallum.bots.network.layers import FIRST_BIAS, OUTPUT, SECOND_BIAS, SECOND_LAYER, forward
from vallum.bots.training import run as course
from vallum.bots.training.gradients import Learner, backward
from vallum.bots.training.optimiser import transpose_trunks
from vallum.bots.weights import load_weights
from vallum.games.rome_must_fall.bot.estimate import SHAPES, logits_of
from vallum.games.rome_must_fall.bot.features import OF_BOARD, OF_TRACKER, Description
from vallum.games.rome_must_fall.rules.sheet import read_sheet
from vallum.games.rome_must_fall.training import fitting
from vallum.games.rome_must_fall.training.gradients import CONTRAST, IMPORTANCE
from vallum.games.rome_must_fall.training.samples import Group
from vallum.jit.simd import as_array
from vallum.jit.structs import specialised


def test_the_gradient_is_the_slope_of_the_network():
    game = matches.new_game("pandemic", seed=3)
    learner = specialised(Learner, type(game.state))()
    optimiser, seen = learner.optimiser, learner.passes[0]
    weights = as_array(optimiser.weights)
    weights[:] = load_weights("pandemic")["weights"]
    seen.trunk = trunk = observe(game.state, FeatureCache(), seen.inputs)

    def logit():
        return forward(optimiser.weights, seen.inputs, seen.activations, trunk)

    logit()
    transpose_trunks(optimiser)
    backward(learner, seen, 1.0)
    gradients = as_array(optimiser.gradients)
    ends = [FIRST_BIAS, SECOND_LAYER, SECOND_BIAS, OUTPUT, OUTPUT + 1]
    blocks = [(0, MOST_FEATURES), *((trunk + start, trunk + end) for start, end in zip([0, *ends], ends, strict=False))]
    for start, end in blocks:
        slope = gradients[start:end]
        step, before = 1e-3 * slope / (slope**2).sum(), weights.copy()
        weights[start:end] = before[start:end] + step
        higher = logit()
        weights[start:end] = before[start:end] - step
        assert higher - logit() == pytest.approx(2e-3, rel=0.03)
        weights[:] = before


@pytest.mark.long
def test_training_from_nothing_learns_stops_and_resumes(command, monkeypatch, tmp_path):
    monkeypatch.setattr(course, "GAMES_A_CHECKPOINT", 20)
    run = course.TrainingRun("pandemic", tmp_path / "mine.npz", games=60, seed=1)
    run.prepare()
    untrained = load_weights("pandemic", run.out)["weights"]
    assert next(run.run()).games == 20  # and there it is interrupted
    assert "give --resume" in command("train pandemic --out mine.npz --games 60", status=2)

    output = command("train pandemic --out mine.npz --games 60 --resume")
    assert "Going on from game 20." in output
    errors = [float(line.partition("error")[2].partition(",")[0]) for line in output.splitlines() if " won " in line]
    assert len(errors) == 2
    assert all(0 < error < 0.2 for error in errors)
    trained = load_weights("pandemic", run.out)
    assert trained["games"] == 60
    assert not np.allclose(trained["weights"], untrained)

    game = matches.new_game("pandemic", seed=1)
    own, shipped = vallum.bot("expert", weights=run.out), vallum.bot("expert")
    assert own.choose(game) in game.legal_moves()
    assert own.win_chance(game) < shipped.win_chance(game) - 0.1


def test_other_files_are_neither_resumed_nor_replaced(command, tmp_path):
    (tmp_path / "precious.npz").write_text("precious")
    assert "already there" in command("train pandemic --out precious.npz", status=2)
    assert (tmp_path / "precious.npz").read_text() == "precious"
    np.savez(tmp_path / "mine.checkpoint.npz", **load_weights("pandemic"))
    assert "it is not a checkpoint" in command("train pandemic --out mine.npz --resume", status=2)


def test_the_estimates_gradient_is_the_slope_of_its_loss():
    rng = np.random.default_rng(1)
    weights = {name: rng.normal(0, 0.05, shape) for name, shape in SHAPES.items()}
    groups = []
    for count in (2, 3):  # of standings for each tracker, which siblings share
        standings = rng.integers(count, size=(8, 6)) + count * np.arange(6)
        of_standing = rng.random((6 * count, len(OF_TRACKER)), np.float32)
        groups.append(Group(Description(rng.random((8, len(OF_BOARD))), of_standing, standings), rng.random((8, 24))))

    def loss(name, step):
        moved = weights | {name: weights[name] + step}
        logits = np.array([logits_of(group.boards, lambda rows, name: rows @ moved[name]) for group in groups])
        chances, prospects = 1 / (1 + np.exp(-logits)), np.array([group.prospects for group in groups])
        entropy, errors = -prospects * np.log(chances) - (1 - prospects) * np.log(1 - chances), chances - prospects
        apart = errors - (IMPORTANCE * errors).mean(axis=(1, 2), keepdims=True)
        return (IMPORTANCE * (entropy + 2 * CONTRAST * apart**2)).mean()

    slopes, _ = fitting.gradients(weights, groups)
    assert slopes.keys() == SHAPES.keys()
    for name, slope in slopes.items():
        step = 1e-6 * slope / (slope**2).sum()
        assert loss(name, step) - loss(name, -step) == pytest.approx(2e-6, rel=0.01)


@pytest.mark.long
def test_the_estimate_is_fitted_without_a_solve(command, monkeypatch):
    monkeypatch.setattr(fitting, "read_sheet", lambda sheet: read_sheet(SMALL))
    monkeypatch.setattr(fitting, "STEPS_A_GAME", 6)
    output = command("train rome-must-fall --games 6 --out mine.npz")
    assert 0 < float(output.partition("error of ")[2][:5]) < 0.05
    game = matches.new_game("rome-must-fall", sheet=SMALL, seed=1)
    own = vallum.bot("expert", weights="mine.npz")
    assert own.win_chance(game) == pytest.approx(vallum.bot("master").win_chance(game), abs=0.15)
    with pytest.raises(vallum.WeightsError, match="not pandemic"):
        own.choose(matches.new_game("pandemic"))
