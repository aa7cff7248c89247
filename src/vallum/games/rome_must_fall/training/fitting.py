"""Fits Rome Must Fall's estimate to thousands of sheets, from the last turn back to the first.

No sheet is solved. A turn's samples are exact but for the estimate of the turn after, which has just been fitted.
"""

import math
from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np

from vallum.bots.weights import Arrays, save_weights
from vallum.core.errors import OptionError
from vallum.core.files import shown
from vallum.engine.chance import check_seed
from vallum.engine.options import read_count
from vallum.games.rome_must_fall.bot.boards import Chances, Model, model_of
from vallum.games.rome_must_fall.bot.estimate import SHAPES, layers
from vallum.games.rome_must_fall.bot.features import OF_BOARD, OF_TRACKER, Description
from vallum.games.rome_must_fall.bot.layers import LEAK
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.sheet import read_sheet
from vallum.games.rome_must_fall.rules.state import TRACKERS, TURNS, State
from vallum.games.rome_must_fall.training.random_sheets import random_sheet, varied_sheet
from vallum.games.rome_must_fall.training.samples import SIBLINGS, Samples, groups_of

USUAL_GAMES = 1200  # each is a group of boards for every turn
MOST_GAMES = 20_000
GROUPS_A_SHEET = 3
BUILT_IN_SHARE, USUAL_KIND_SHARE = 0.08, 0.25  # the other sheets are varied
GROUPS_A_BATCH = 24
STEPS_A_GAME = 1  # after each turn's samples
LAST_STEPS_A_GAME = 10
CONTRAST = 8.0
FIRST_RATE = 3e-3


def _through(slopes: Chances, outputs: Chances) -> Chances:
    """Back through a rectifier."""
    return np.asarray(slopes * ((outputs > 0) * (1 - LEAK) + LEAK))


def gradients(weights: Arrays, samples: Samples) -> tuple[Arrays, float]:
    """Of the cross-entropy, with more weight on the errors that siblings do not share. And the mean squared error."""
    of_board, of_tracker = samples.of_board.reshape(-1, len(OF_BOARD)), samples.of_tracker.reshape(-1, len(OF_TRACKER))
    found = layers(weights, Description(of_board, of_tracker, np.arange(len(of_tracker)).reshape(-1, TRACKERS)))
    chances = 1 / (1 + np.exp(-np.clip(found.logits, -30, 30))).reshape(samples.prospects.shape)
    errors = chances - samples.prospects
    apart = errors - errors.mean(axis=(1, 2), keepdims=True)
    at_logits = (errors + 4 * CONTRAST * chances * (1 - chances) * apart).reshape(len(of_board), -1) / errors.size
    at_last = at_logits @ weights["output"].T
    at_deeper = _through(at_last, found.deeper - found.hidden)
    at_hidden = _through(at_last + at_deeper @ weights["deeper"].T, found.hidden)
    standings = found.standings.reshape(len(of_board), TRACKERS, -1)
    at_trackers = _through((at_hidden @ weights["hidden"].T)[:, None], standings)
    slopes = {
        "output": found.deeper.T @ at_logits,
        "deeper": found.hidden.T @ at_deeper,
        "hidden": found.summed.T @ at_hidden,
        "board": of_board.T @ np.concatenate([at_hidden, at_deeper], axis=1),
        "tracker": of_tracker.T @ at_trackers.reshape(len(of_tracker), -1),
    }
    return slopes, float((errors**2).mean())


def fit(weights: Arrays, samples: Samples, newest: int, steps: int, rng: np.random.Generator) -> float:
    """By Adam, with half of each batch from the newest so many groups. It gives the typical error."""
    momenta, squares = ({name: np.zeros_like(table) for name, table in weights.items()} for _ in range(2))
    errors, count = [], len(samples.prospects)
    for step in range(steps):
        batch = rng.integers([0, count - newest] * (GROUPS_A_BATCH // 2), count)
        slopes, error = gradients(weights, Samples(*(each[batch].astype(np.float32) for each in samples)))
        errors.append(error)
        rate = FIRST_RATE * min(1, (step + 1) / min(100, steps / 5)) * (1 - step / steps)
        for name, slope in slopes.items():
            momenta[name] += 0.1 * (slope - momenta[name])
            squares[name] += max(0.01, 1 / (step + 1)) * (slope**2 - squares[name])
            weights[name] -= rate * (momenta[name] / (np.sqrt(squares[name]) + 1e-9) + 0.02 * weights[name])
    return float(np.mean(errors[-1 - steps // 20 :]) ** 0.5)


def random_model(rng: np.random.Generator) -> Model:
    kind, state = rng.random(), State()
    make = random_sheet if kind < BUILT_IN_SHARE + USUAL_KIND_SHARE else varied_sheet
    read_sheet(None if kind < BUILT_IN_SHARE else make(rng)).lay_into(state)
    return model_of(state)


def _from_a_sheet(weights: Arrays, turn: int, rng: np.random.Generator) -> list[Samples]:
    return list(groups_of(weights, random_model(rng), turn, GROUPS_A_SHEET, rng))


class Fitting:
    """Making one checks the options; `run` samples and fits."""

    def __init__(self, out: Path, *, games: int | None, seed: int) -> None:
        self.out = out
        self.games = read_count("games", USUAL_GAMES if games is None else games, 1, MOST_GAMES)
        self._rng = np.random.default_rng(check_seed(seed))
        if out.exists():
            raise OptionError(f"{shown(out)} is already there: remove it, or give another --out")

    def run(self, on_games: Callable[[float], None] = lambda games: None) -> float:
        """Write the weights, and give their typical error."""
        rng, games, count = self._rng, self.games, 0
        weights = {name: rng.normal(0, 0.5 / shape[0] ** 0.5, shape).astype("f") for name, shape in SHAPES.items()}
        groups = (TURNS * games, SIBLINGS)
        samples = Samples(
            np.empty((*groups, len(OF_BOARD)), np.float32),
            np.empty((*groups, TRACKERS, len(OF_TRACKER)), np.float16),
            np.empty((*groups, SHAPES["output"][1]), np.float32),
        )
        for turn in range(TURNS, 0, -1):
            sheets = map(partial(_from_a_sheet, weights, turn), rng.spawn(math.ceil(games / GROUPS_A_SHEET)))
            for group in islice(chain.from_iterable(sheets), games):
                for table, part in zip(samples, group, strict=True):
                    table[count] = part
                count += 1
                on_games(1 / TURNS)
            fit(weights, Samples(*(each[:count] for each in samples)), games, STEPS_A_GAME * games, rng)
        error = fit(weights, samples, count, LAST_STEPS_A_GAME * games, rng)
        save_weights(self.out, RULES.name, {**weights, "games": games})
        return error
