"""A whole run of training: the mix of games, the schedules, and checkpoints."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from vallum.bots.levels import Search, adopt
from vallum.bots.network.evaluator import is_won
from vallum.bots.network.inputs import KINDS, MOST_FEATURES
from vallum.bots.network.layers import FIRST_BIAS, OUTPUT, ROWS, SECOND_BIAS, SECOND_LAYER, TRUNKS
from vallum.bots.training.gradients import MOST_SAMPLES
from vallum.bots.training.self_play import Trainer, practise
from vallum.bots.tuning import tuning_of
from vallum.bots.weights import features_of, load_weights, matrix_in, network_of, save_weights
from vallum.core.errors import OptionError, WeightsError
from vallum.core.files import shown
from vallum.engine.chance import below, check_seed, seed_key
from vallum.engine.options import read_count
from vallum.engine.registry import rules_of, spec_of
from vallum.jit.bits import mix
from vallum.jit.simd import WIDTH, as_array
from vallum.jit.structs import specialised

MOST_GAMES = 10**8
GAMES_A_CHECKPOINT = 500
TRAINING = 0x7A  # mixed into every seed, so that no run of `simulate` meets a deal that was trained on
SEARCH = Search(
    width=4, crowd=2, breadth=14, event_nodes=1, event_breadth=5, care=2, endings=6, margin=99, curious=True
)


@dataclass(frozen=True)
class Recipe:
    first_rate: float = 1e-3
    decay: float = 0.15
    batch: int = 256
    contrast: float = 20.0
    outlier: float = 0.1
    centring: float = 0.05
    averaging: float = 0.005
    trace: float = 0.5
    reuse: float = 2.5
    window: int = 60_000  # the latest pairs, which are learned from. Older ones have stale targets.
    shallow_rollouts: int = 14
    guides: int = 3
    straying: float = 0.02
    hunch_games: int = 1500  # over which the features' rough guess fades out
    consolation_games: int = 3000  # and likewise the reward for progress in a lost game
    rate_halving: int = 2100  # games until the rate has fallen to a half, quite apart from its fall toward the end


FINE_TUNING = Recipe(first_rate=2.4e-4, averaging=0.001, hunch_games=0, consolation_games=0, rate_halving=60_000)
"""For a run that starts from trained weights."""
ADAPTING = replace(FINE_TUNING, first_rate=6e-4, averaging=0.003, rate_halving=5000)
"""The same for a variant, which has new features to learn."""


@dataclass(frozen=True)
class Report:
    games: int
    win_rate: float  # since the last report, straying and all
    error: float
    difference_error: float


def _fresh_weights(game: str, seed: int) -> Any:
    scales = np.zeros((ROWS, 1))
    scales[: len(features_of(game))] = 0.08
    for trunk in TRUNKS:
        scales[trunk : trunk + FIRST_BIAS] = math.sqrt(2 / (KINDS * WIDTH))
        scales[trunk + SECOND_LAYER : trunk + SECOND_BIAS] = math.sqrt(2 / WIDTH)
        scales[trunk + OUTPUT] = 0.03
    return np.random.default_rng(seed).normal(size=(ROWS, WIDTH)) * scales


def _adopted_weights(game: str, seed: int, path: Path) -> Any:
    """Those of a file, which for a variant may be its game's. A feature that is like none there starts near zero."""
    arrays = load_weights(game, path, or_of=spec_of(game).variant_of)
    theirs, weights = arrays["weights"], _fresh_weights(game, seed) / 10
    weights[MOST_FEATURES:] = theirs[MOST_FEATURES:]
    rows = {name: row for row, name in enumerate(arrays["features"].ravel().tolist())}
    likenesses = network_of(game).likenesses if str(arrays["game"]) != game else {}
    for row, name in enumerate(features_of(game)):
        if name in likenesses:
            weights[row] = sum(share * theirs[rows[like]] for like, share in likenesses[name].items())
        elif name in rows:
            weights[row] = theirs[rows[name]]
    return weights


def _faded(played: int, games: float) -> float:
    return max(0.0, 1 - played / games) if games else 0.0


class TrainingRun:
    """Making one checks the options and reads the checkpoint; `run` trains."""

    def __init__(
        self,
        game: str,
        out: Path,
        *,
        games: int | None,
        seed: int,
        resume: bool = False,
        start: Path | None = None,
        recipe: Recipe | None = None,
    ) -> None:
        self.rules = rules_of(game)
        self.out, self.checkpoint = out, out.with_name(f"{out.stem}.checkpoint.npz")
        self.games = read_count("games", tuning_of(game).training_games if games is None else games, 1, MOST_GAMES)
        self.seed = mix(seed_key(check_seed(seed)), TRAINING)
        self.recipe = recipe or (Recipe() if not start else ADAPTING if self.rules.spec.variant_of else FINE_TUNING)
        self.played = 0
        self._starts = [self.rules.set_up(options)[0] for options in tuning_of(game).training_mix]
        self._trainer = trainer = specialised(Trainer, type(self._starts[0]))()
        for name, value in vars(self.recipe).items():
            for settings in (trainer, trainer.learner, trainer.learner.optimiser):
                if name in settings.layout.scalars:
                    setattr(settings, name, value)
        adopt(trainer.tree.effort, SEARCH)
        adopt(trainer.future.tree.effort, SEARCH)
        self._tables = {
            "weights": as_array(trainer.evaluator.weights),
            "learning": as_array(trainer.learner.optimiser.weights),
            "momenta": as_array(trainer.learner.optimiser.momenta),
            "squares": as_array(trainer.learner.optimiser.squares),
        }
        if resume:
            self._resume()
        elif self.checkpoint.exists():
            raise OptionError(f"{shown(self.checkpoint)} holds an earlier run: give --resume, or another --out")
        elif out.exists():
            raise OptionError(f"{shown(out)} is already there: remove it, or give another --out")
        else:
            first = _adopted_weights(game, self.seed, start) if start else _fresh_weights(game, self.seed)
            self._tables["weights"][:] = self._tables["learning"][:] = first

    def _resume(self) -> None:
        arrays = load_weights(self.rules.name, self.checkpoint)
        try:
            for name, values in self._tables.items():
                values[:] = matrix_in(arrays, name)
            self.played, self._trainer.learner.optimiser.steps = (max(0, int(count)) for count in arrays["progress"])
        except (WeightsError, KeyError, TypeError, ValueError):
            raise WeightsError(f"{shown(self.checkpoint)}: it is not a checkpoint") from None

    def save(self) -> None:
        """The samples are left out of the checkpoint, as a few hundred games replace them."""
        progress = [self.played, self._trainer.learner.optimiser.steps]
        save_weights(self.checkpoint, self.rules.name, {**self._tables, "progress": progress})
        save_weights(self.out, self.rules.name, {"weights": self._tables["weights"], "games": self.played})

    def _follow_schedules(self) -> None:
        trainer, recipe, played = self._trainer, self.recipe, self.played
        # Noise in the weights is what holds the play back most, so the rate falls early as well as late.
        cooling = (1 - 0.92 * played / self.games) / math.sqrt(1 + 3 * played / recipe.rate_halving)
        trainer.learner.optimiser.rate = recipe.first_rate * cooling
        trainer.evaluator.hunch = _faded(played, min(recipe.hunch_games, self.games / 4))
        trainer.evaluator.consolation = 0.6 * _faded(played, min(recipe.consolation_games, self.games / 2))
        written, wanted = trainer.learner.written, min(recipe.window, MOST_SAMPLES)
        if recipe.hunch_games:  # a network that is learning from nothing soon outgrows its samples
            wanted = min(wanted, 1000 + 50 * played)
        trainer.recent = min(written, wanted) if written > wanted / 4 else 0

    def prepare(self, on_compile: Callable[[], None] | None = None) -> Callable[..., None]:
        from vallum.jit.compiler import compiled  # Numba is slow to import

        self.save()  # so that a folder that cannot be written is found now
        return compiled(practise, (self._starts[0], self._trainer, 0), on_compile)

    def run(self, on_game: Callable[[], None] = lambda: None) -> Iterator[Report]:
        """Train to the end, with a report at each checkpoint."""
        trainer, learner, play = self._trainer, self._trainer.learner, self.prepare()
        while self.played < self.games:
            games, wins, steps = min(GAMES_A_CHECKPOINT, self.games - self.played), 0, learner.optimiser.steps
            learner.squared_errors = learner.squared_differences = 0.0
            for _ in range(games):
                self._follow_schedules()
                seed = mix(self.seed, self.played)
                state = self._starts[below(mix(seed, 0), len(self._starts))].copy()
                play(state, trainer, seed)
                wins += is_won(state)
                self.played += 1
                on_game()
            self.save()
            learned = max(1, (learner.optimiser.steps - steps) * learner.batch)
            errors = (math.sqrt(total / learned) for total in (learner.squared_errors, learner.squared_differences))
            yield Report(self.played, wins / games, *errors)
