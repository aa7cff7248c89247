"""Many games in one compiled call: the same episodes as so many `TeamEnv`s in a `SyncVectorEnv`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from vallum.core.errors import OptionError, VallumError
from vallum.engine.chance import check_seed, seed_key
from vallum.engine.match import Match
from vallum.engine.options import read_count
from vallum.engine.record import Header
from vallum.i18n.quoting import quoted
from vallum.jit.bits import mask_of
from vallum.rl.setting import RENDER_MODES, Setting, next_seed
from vallum.rl.stepping import FRESH, ILLEGAL, Scratch, Terms, step_all

MOST_GAMES = 1 << 17
Array = NDArray[Any]


class NativeVectorEnv(VectorEnv[Array, Array, Array]):
    """Unless `copy`, the observations and masks are read-only, and the next step overwrites them."""

    metadata = {"render_modes": RENDER_MODES, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int = 1024,
        *,
        shaping: float = 0.0,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        render_mode: str | None = None,
        allows_variants: bool = True,
        **options: Any,
    ) -> None:
        from vallum.jit.compiler import array_of, compiled  # Numba is slow to import

        self._setting = setting = Setting(game, shaping, render_mode, options, allows_variants)
        self.num_envs = count = read_count("num_envs", num_envs, 1, MOST_GAMES)
        if getattr(autoreset_mode, "value", autoreset_mode) not in ("NextStep", "SameStep"):
            raise OptionError(f"autoreset_mode: choose from NextStep, SameStep, not {quoted(autoreset_mode)}")
        self.metadata = self.metadata | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        coding, self.render_mode, self._copy = setting.coding, render_mode, copy
        self.moves, self.fields = coding.moves, coding.fields
        self.single_observation_space = setting.observation_space()
        self.single_action_space = spaces.Discrete(len(self.moves))
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

        self._terms = terms = Terms()
        terms.winning_reasons, terms.shaping = mask_of(setting.rules.winning_reasons), setting.shaping
        terms.resets_at_once = self.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
        self._states, self._seeds = array_of(type(setting.start), count), np.zeros(count, np.int64)
        self._actions, self._endings = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self._observations, self._last = (np.zeros((count, len(coding.high)), np.uint8) for _ in range(2))
        self._masks, self._rewards = np.zeros((count, len(self.moves)), np.int8), np.zeros(count)
        games, numbering = (self._states, self._seeds, self._actions), (np.array(coding.codes), *coding.lookup())
        results = self._observations, self._masks, self._rewards, self._endings, self._last
        self._arguments = setting.start, coding.at, terms, Scratch(), games, numbering, results
        self._step_all, self._has_begun = compiled(step_all, self._arguments), False
        reasons = {**setting.rules.reasons.names, ILLEGAL: "illegal"}
        self._reasons = np.array([reasons.get(number) for number in (*range(max(reasons) + 1), ILLEGAL)], object)

    def _handed(self, array: Array) -> Array:
        handed = array.copy() if self._copy else array.view()
        handed.flags.writeable = self._copy
        return handed

    def action_masks(self) -> NDArray[np.bool_]:
        return self._handed(self._masks).view(np.bool_)

    def _seen(self) -> tuple[Array, dict[str, Any]]:
        info = {"action_mask": self._handed(self._masks), "_action_mask": np.ones(self.num_envs, np.bool_)}
        return self._handed(self._observations), info

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """With one seed, game `i` has `seed + i`."""
        if isinstance(seed, Sequence | np.ndarray):
            read_count("the number of seeds", len(seed), self.num_envs, self.num_envs)
            self._seeds[:] = [seed_key(check_seed(each)) for each in seed]
        elif seed is None and self._has_begun:
            self._seeds[:] = list(map(next_seed, self._seeds.tolist()))
        else:
            first = check_seed(seed)
            super().reset(seed=abs(first))
            self._seeds[:] = [seed_key(first + game) for game in range(self.num_envs)]
        self._endings[:], self._has_begun = FRESH, True
        self._step_all(*self._arguments)
        return self._seen()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        actions = np.asarray(actions)
        if not self._has_begun:
            raise VallumError("no episode is in progress: call reset")
        fits = actions.shape == (self.num_envs,) and actions.dtype.kind in "iu"
        if not fits or actions.min() < 0 or actions.max() >= len(self.moves):
            raise OptionError(f"actions: must be {self.num_envs:,} whole numbers below {len(self.moves):,}")
        self._actions[:] = actions
        self._step_all(*self._arguments)
        (observations, info), ended = self._seen(), self._endings != 0
        if ended.any():
            won = self._terms.winning_reasons >> np.maximum(self._endings, 0) & 1 != 0
            ending = {"won": won, "_won": ended, "reason": self._reasons[self._endings], "_reason": ended}
            if self._terms.resets_at_once:
                ending |= {"action_mask": np.zeros(self._masks.shape, np.int8), "_action_mask": ended}
                last = np.full(self.num_envs, None)
                for game in np.flatnonzero(ended):
                    last[game] = self._last[game].copy()
                ending = {"final_obs": last, "_final_obs": ended, "final_info": ending, "_final_info": ended}
            info |= ending
        return observations, self._rewards.copy(), ended, np.zeros_like(ended), info

    def render(self) -> Any:
        setting, frames = self._setting, []
        for row in self._states.view(np.uint8).reshape(self.num_envs, -1):
            state = setting.start.copy()
            state.restore(row.tobytes())
            header = Header(setting.rules.spec.base_name, setting.rules.revision, setting.options)
            frames.append(setting.render(Match(setting.rules, state, header, 0)))
        return tuple(frames)
