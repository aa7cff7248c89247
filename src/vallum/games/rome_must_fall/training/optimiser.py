"""Adam in the eigenbasis of each matrix's gradients, which is known as SOAP. It needs far fewer steps than Adam."""

import numpy as np

from vallum.games.rome_must_fall.bot.boards import Chances

_STEPS_A_BASIS = 60
_DECAY = 0.02


class Optimiser:
    """For one matrix, which it changes in place."""

    def __init__(self, weights: Chances) -> None:
        self._weights, self._steps = weights, 0
        self._momentum, self._squares = np.zeros_like(weights), np.zeros_like(weights)  # both in the eigenbasis
        self._spreads = [np.zeros((size, size), np.float32) for size in weights.shape]
        self._left, self._right = (np.eye(size, dtype=np.float32) for size in weights.shape)

    def _change_basis(self) -> None:
        left, right = (np.linalg.eigh(spread)[1] for spread in self._spreads)
        from_left, from_right = left.T @ self._left, self._right.T @ right
        self._momentum = from_left @ self._momentum @ from_right
        self._squares = from_left**2 @ self._squares @ from_right**2
        self._left, self._right = left, right

    def step(self, slope: Chances, rate: float) -> None:
        if not self._steps % 2:
            for spread, side in zip(self._spreads, (slope, slope.T), strict=True):
                spread[:] += 0.02 * (side @ side.T - spread)
        if self._steps % _STEPS_A_BASIS == _STEPS_A_BASIS // 4:
            self._change_basis()
        self._steps += 1
        turned = self._left.T @ slope @ self._right
        self._momentum += 0.07 * (turned - self._momentum)
        self._squares += max(0.01, 1 / self._steps) * (turned**2 - self._squares)
        change = self._left @ (self._momentum / (np.sqrt(self._squares) + 1e-9)) @ self._right.T
        self._weights -= rate * (change + _DECAY * self._weights)
