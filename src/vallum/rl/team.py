"""The Gymnasium environment, in which one agent plays the whole team."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from vallum.core.errors import IllegalMoveError, VallumError
from vallum.rl.setting import RENDER_MODES, GameHolder, Setting

Observation = NDArray[np.uint8]


class TeamEnv(GameHolder, gymnasium.Env[Observation, np.int64]):
    """A step is one move. `options` are those of `vallum.new_game`, and `game` is the `Game` in progress."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        *,
        shaping: float = 0.0,
        strict: bool = False,
        render_mode: str | None = None,
        allows_variants: bool = True,
        **options: Any,
    ) -> None:
        self._setting = Setting(game, shaping, render_mode, options, allows_variants)
        self._strict, self.render_mode = strict, render_mode
        self.moves, self.fields = self._setting.coding.moves, self._setting.coding.fields
        self.observation_space = self._setting.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self._is_over = True

    def action_masks(self) -> NDArray[np.bool_]:
        return self._setting.coding.mask([] if self._is_over else self._match.legal_codes).view(np.bool_)

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return self._setting.coding.observation(self._match.state), {"action_mask": self.action_masks().view(np.int8)}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._match, self._is_over = self._setting.new_match(seed), False
        return self._seen()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._is_over:
            raise VallumError("no episode is in progress: call reset")
        try:
            reward, outcome = self._setting.play(self._match, self._setting.code_of(action)), self._match.outcome
            ending = outcome and {"won": outcome.won, "reason": outcome.reason}
        except IllegalMoveError:
            if self._strict:
                raise
            reward, ending = 0.0, {"won": False, "reason": "illegal"}
        self._is_over = bool(ending)
        observation, info = self._seen()
        return observation, reward, self._is_over, False, info | (ending or {})

    def render(self) -> Any:
        return self._setting.render(self._match)
