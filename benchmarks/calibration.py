"""Fitting the factors of `vallum.bots.calibration` to games, and checking the fit on games that it has not seen.

A game has `terms` for some of its positions, and `results` for the same: 1 or 0, less the luck that came afterwards.
"""

from collections.abc import Sequence

import numpy as np

SPANS = 5
FOLDS = 5
FIRMNESS = 10.0  # of the prior


def fit(games: list[dict], prior: Sequence[float]) -> tuple[float, ...]:
    """Logistic regression, by Newton's method."""
    inputs = np.array([each for game in games for each in game["terms"]])
    results = np.concatenate([game["results"] for game in games])
    start = np.pad(prior, (0, inputs.shape[1] - len(prior)))
    factors = np.zeros(len(start))  # from the prior, the steps can overshoot and diverge
    for _ in range(25):
        chances = 1 / (1 + np.exp(-inputs @ factors))
        curvature = inputs.T * (chances * (1 - chances)) @ inputs + FIRMNESS * np.eye(len(start))
        factors = factors + np.linalg.solve(curvature, inputs.T @ (results - chances) + FIRMNESS * (start - factors))
    return tuple(round(float(factor), 2) for factor in factors)


def predict(games: list[dict], prior: Sequence[float]) -> None:
    """Give each game its `chances`, by factors that are fitted to other games."""
    for fold in range(FOLDS):
        factors = fit([game for place, game in enumerate(games) if place % FOLDS != fold], prior)
        for game in games[fold::FOLDS]:
            game["chances"] = 1 / (1 + np.exp(-np.reshape(game["terms"], (-1, len(factors))) @ factors))


def gaps(games: list[dict]) -> str:
    """For each span of the chance: its excess over the results and the error of that, in points, and its games.

    The positions of one game share much of their result, so the error is that between games.
    """
    chances, results = (np.concatenate([game[field] for game in games]) for field in ("chances", "results"))
    spans = np.minimum((chances * SPANS).astype(int), SPANS - 1)
    owners = np.repeat(range(len(games)), [len(game["terms"]) for game in games])
    found = []
    for span in range(SPANS):
        if (within := spans == span).any():
            sums, counts = np.bincount(owners[within], (chances - results)[within]), np.bincount(owners[within])
            gap = sums.sum() / counts.sum()
            error = np.linalg.norm(sums - gap * counts) / counts.sum()
            found.append(f"{100 * gap:+.1f} ± {100 * error:.1f} ({np.count_nonzero(counts)})")
    return ", ".join(found)
