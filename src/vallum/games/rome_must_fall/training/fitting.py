"""Fits Rome Must Fall's estimate to solved sheets: the built-in one, and random ones so that it carries over."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np

from vallum.bots.weights import Arrays, save_weights
from vallum.core.errors import OptionError
from vallum.core.files import shown
from vallum.engine.chance import check_seed
from vallum.engine.options import Options, read_count
from vallum.engine.starting import new_match
from vallum.games.rome_must_fall.bot.boards import AIM, BRILLIANCE, SURVIVAL, Boards, Chances, Model, model_of
from vallum.games.rome_must_fall.bot.estimate import LEAK, SHAPES, chances_of, layers
from vallum.games.rome_must_fall.bot.features import describe
from vallum.games.rome_must_fall.bot.strategies import Strategy
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.state import State
from vallum.games.rome_must_fall.solver.scope import Scope
from vallum.games.rome_must_fall.solver.solution import START, Solution, solution_of
from vallum.games.rome_must_fall.training.random_sheets import random_sheet

USUAL_GAMES = 1200
MOST_GAMES = 20_000
GAMES_A_SHEET = 100
BUILT_IN_SHARE = 0.25
MOST_POSITIONS = 12_000_000  # in a random sheet, so that it is quickly solved
STRAYING = 0.12
SIBLINGS = 12
GROUPS_A_BATCH = 24
STEPS_A_GAME = 12
CONTRAST = 8.0
FIRST_RATE = 4e-3


class Samples(NamedTuple):
    """Groups of boards that one turn can lead to, with their exact prospects."""

    of_board: Chances
    of_tracker: Chances
    prospects: Chances


def _samples_from(solution: Solution, sheet: Any, games: int, rng: np.random.Generator) -> Iterator[Samples]:
    """What perfect play looks at, in games where it often strays."""
    seen: list[Samples] = []

    def judge(model: Model, turn: int, boards: Boards) -> Chances:
        group = rng.choice(boards, SIBLINGS, replace=len(boards) < SIBLINGS)
        if len(boards) > 2:
            seen.append(Samples(*describe(model, turn, group), solution.prospects(turn, group)))
        return solution.prospects(turn, boards)

    for _ in range(games):
        mode = rng.choice(list(RULES.difficulties.names.values()))
        game = new_match(RULES.name, Options.of(sheet=sheet, difficulty=str(mode)), seed=int(rng.integers(1 << 62)))
        strategy = Strategy(judge, BRILLIANCE if rng.random() < 1 / (2 * len(AIM)) else SURVIVAL)
        while legal := game.legal_codes:
            move = rng.choice(legal) if rng.random() < STRAYING else strategy.pick(cast(State, game.state), legal)
            game.play(game.move_of(int(move)))
        yield from seen
        seen.clear()


def gradients(weights: Arrays, samples: Samples) -> tuple[Arrays, float]:
    """Of the cross-entropy, with more weight on the errors that siblings do not share. And the mean squared error."""
    of_board, of_tracker, prospects = (each.reshape(-1, *each.shape[2:]) for each in samples)
    trackers, hidden, logits = layers(weights, of_board, of_tracker)
    chances = chances_of(logits)
    errors = (chances - prospects).reshape(samples.prospects.shape)
    apart = (errors - errors.mean(axis=(1, 2), keepdims=True)).reshape(logits.shape)
    at_logits = (errors.reshape(logits.shape) + 4 * CONTRAST * chances * (1 - chances) * apart) / logits.size
    at_hidden = at_logits @ weights["output"].T * np.where(hidden > 0, 1, LEAK)
    at_trackers = (at_hidden @ weights["hidden"].T)[:, None] * np.where(trackers > 0, 1, LEAK)
    found = {
        "output": hidden.T @ at_logits,
        "hidden": trackers.sum(axis=1).T @ at_hidden,
        "board": of_board.T @ np.concatenate([at_trackers.sum(axis=1), at_hidden], axis=1),
        "tracker": np.tensordot(of_tracker, at_trackers, ([0, 1], [0, 1])),
    }
    return found, float((errors**2).mean())


def fit(samples: Samples, steps: int, rng: np.random.Generator) -> tuple[Arrays, float]:
    """By Adam. It gives the weights, and their typical error."""
    weights = {name: rng.normal(0, 0.5 / shape[0] ** 0.5, shape).astype(np.float32) for name, shape in SHAPES.items()}
    momenta, squares = ({name: np.zeros_like(table) for name, table in weights.items()} for _ in range(2))
    errors = []
    for step in range(steps):
        batch = rng.integers(len(samples.prospects), size=GROUPS_A_BATCH)
        slopes, error = gradients(weights, Samples(*(each[batch].astype(np.float32) for each in samples)))
        errors.append(error)
        rate = FIRST_RATE * min(1, (step + 1) / 100) * (1 - step / steps)
        for name, slope in slopes.items():
            momenta[name] += 0.1 * (slope - momenta[name])
            squares[name] += 0.01 * (slope**2 - squares[name])
            weights[name] -= rate * (momenta[name] / (np.sqrt(squares[name]) + 1e-9) + 0.02 * weights[name])
    return weights, float(np.mean(errors[-200:]) ** 0.5)


class Fitting:
    """Making one checks the options; `run` solves, plays and fits."""

    def __init__(self, out: Path, *, games: int | None, seed: int) -> None:
        self.out = out
        self.games = read_count("games", USUAL_GAMES if games is None else games, 1, MOST_GAMES)
        self._rng = np.random.default_rng(check_seed(seed))
        if out.exists():
            raise OptionError(f"{shown(out)} is already there: remove it, or give another --out")

    def _sheets(self) -> Iterator[tuple[Any, Solution, int]]:
        left = self.games - int(BUILT_IN_SHARE * self.games / GAMES_A_SHEET) * GAMES_A_SHEET
        if left < self.games:
            yield None, solution_of(model_of(cast(State, new_match(RULES.name, Options()).state))), self.games - left
        while left:
            sheet = random_sheet(self._rng)
            scope = Scope(model_of(cast(State, new_match(RULES.name, Options.of(sheet=sheet)).state)), 1, START)
            if scope.size <= MOST_POSITIONS:
                yield sheet, Solution(scope), min(left, GAMES_A_SHEET)
                left -= min(left, GAMES_A_SHEET)

    def run(self, on_games: Callable[[int], None] = lambda games: None) -> float:
        """Write the weights, and give their typical error."""
        groups: list[Samples] = []
        for sheet, solution, games in self._sheets():
            solution.solve()
            for group in _samples_from(solution, sheet, games, self._rng):
                groups.append(Samples(group.of_board, group.of_tracker.astype(np.float16), group.prospects))
            on_games(games)
        weights, error = fit(Samples(*map(np.stack, zip(*groups, strict=True))), STEPS_A_GAME * self.games, self._rng)
        save_weights(self.out, RULES.name, {**weights, "games": self.games})
        return error
