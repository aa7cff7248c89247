"""Gymnasium's vector interface to a `Batch`: the same episodes as so many `TeamEnv`s in a `SyncVectorEnv`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from vallum.core.errors import IllegalMoveError, OptionError, VallumError
from vallum.engine.chance import check_seed, seed_key
from vallum.engine.match import Match
from vallum.engine.options import read_count
from vallum.engine.record import Header
from vallum.i18n.quoting import quoted
from vallum.jit.bits import mask_of
from vallum.rl.batch import Batch
from vallum.rl.setting import RENDER_MODES, Setting, next_seed
from vallum.rl.stepping import ILLEGAL

MOST_GAMES = 1 << 17
Array = NDArray[Any]
Seeds = int | Sequence[int | None] | None


def _read_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        names = ", ".join(each.value for each in AutoresetMode)
        raise OptionError(f"autoreset_mode: choose from {names}, not {quoted(mode)}") from None


class NativeVectorEnv(VectorEnv[Array, Array, Array]):
    """Unless `copy`, the observations and masks are read-only, and the next step overwrites them."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int = 1024,
        *,
        shaping: float = 0.0,
        strict: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        copy: bool = True,
        render_mode: str | None = None,
        allows_variants: bool = True,
        **options: Any,
    ) -> None:
        self._setting = setting = Setting(game, shaping, render_mode, options, allows_variants)
        self.num_envs = count = read_count("num_envs", num_envs, 1, MOST_GAMES)
        self.autoreset_mode = _read_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        is_endless = max_episode_steps in (None, -1)  # as `gymnasium.make` reads it
        self._limit = None if is_endless else read_count("max_episode_steps", max_episode_steps, 1, 10**12)
        coding, self.render_mode, self._copy, self._strict = setting.coding, render_mode, copy, strict
        self.moves, self.fields = coding.moves, coding.fields
        self.single_observation_space = setting.observation_space()
        self.single_action_space = spaces.Discrete(len(self.moves))
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

        self._games, self._has_begun = Batch(setting, count, self.autoreset_mode == AutoresetMode.SAME_STEP), False
        self._lengths, self._is_over = np.zeros(count, np.int64), np.zeros(count, np.bool_)
        reasons = {**setting.rules.reasons.names, ILLEGAL: "illegal"}
        self._reasons = np.array([reasons.get(number) for number in (*range(max(reasons) + 1), ILLEGAL)], object)
        self._winning = mask_of(setting.rules.winning_reasons)

    def _handed(self, array: Array) -> Array:
        handed = array.copy() if self._copy else array.view()
        handed.flags.writeable = self._copy
        return handed

    def action_masks(self) -> NDArray[np.bool_]:
        return self._handed(self._games.masks).view(np.bool_)

    def _seen(self, chosen: Array) -> tuple[Array, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        masks = self._handed(self._games.masks) if chosen.all() else self._games.masks * chosen[:, None]
        return self._handed(self._games.observations), {"action_mask": masks, "_action_mask": chosen}

    def _check_begun(self) -> None:
        if not self._has_begun:
            raise VallumError("no episode is in progress: call reset")

    def _read_reset_mask(self, options: dict[str, Any] | None) -> Array:
        if not options or "reset_mask" not in options:
            return np.ones(self.num_envs, np.bool_)
        chosen = np.array(options["reset_mask"])
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_ or not chosen.any():
            raise OptionError(f"reset_mask: must be {self.num_envs:,} booleans, of which at least one is true")
        if not self._has_begun and not chosen.all():
            raise OptionError("reset_mask: the first reset must be of every game")
        return chosen

    def _read_seeds(self, seed: Seeds, chosen: Array) -> list[int]:
        """Of the chosen games. One that is given none goes on from its last."""
        games = np.flatnonzero(chosen).tolist()
        if isinstance(seed, Sequence | np.ndarray):
            read_count("the number of seeds", len(seed), self.num_envs, self.num_envs)
            given = [seed[game] for game in games]
        elif seed is None:
            given = [None] * len(games)
        else:
            first = check_seed(seed)
            super().reset(seed=abs(first))
            return [seed_key(first + game) for game in games]
        return [
            next_seed(last) if each is None and self._has_begun else seed_key(check_seed(each))
            for each, last in zip(given, self._games.seeds[chosen].tolist(), strict=True)
        ]

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        """With one seed, game `i` has `seed + i`. With `options["reset_mask"]`, only those games begin again."""
        chosen = self._read_reset_mask(options)  # which stays in `options`, since wrappers look for it afterwards
        self._games.begin(chosen, self._read_seeds(seed, chosen))
        self._lengths[chosen], self._is_over[chosen], self._has_begun = 0, False, True
        return self._seen(chosen)

    def _read_actions(self, actions: Array) -> Array:
        """Any number will do for a game that this step begins again."""
        actions = np.asarray(actions)
        fits = actions.shape == (self.num_envs,) and actions.dtype.kind in "iu"
        if not fits or (actions := actions * ~self._is_over).min() < 0 or actions.max() >= len(self.moves):
            raise OptionError(f"actions: must be {self.num_envs:,} whole numbers below {len(self.moves):,}")
        if self._strict:
            is_legal = self._games.masks[np.arange(self.num_envs), actions].view(np.bool_) | self._is_over
            if not is_legal.all():
                game = int(is_legal.argmin())
                try:
                    self._match(game).code_of(self.moves[actions[game]])
                except IllegalMoveError as refusal:
                    refusal.add_note(f"That was action {actions[game]} in game {game}. No game has moved.")
                    raise
                raise self._setting.not_yours()
        return actions

    def _ending_info(self, terminated: Array) -> dict[str, Any]:
        if not terminated.any():
            return {}
        endings = self._games.endings
        won = self._winning >> np.maximum(endings, 0) & 1 != 0
        return {"won": won, "_won": terminated.copy(), "reason": self._reasons[endings], "_reason": terminated.copy()}

    def _finish_at_once(self, terminated: Array, truncated: Array) -> dict[str, Any]:
        """The last of the episodes that have just ended. The compiled step has begun again all but those cut short."""
        games, ended, cut = self._games, terminated | truncated, truncated & ~terminated
        last, masks = np.full(self.num_envs, None), np.zeros(games.masks.shape, np.int8)
        for game in np.flatnonzero(ended):
            last[game] = (games.observations if cut[game] else games.last_observations)[game].copy()
        info = self._ending_info(terminated) | {"action_mask": masks, "_action_mask": ended.copy()}
        if cut.any():
            masks[cut] = games.masks[cut]
            games.begin(cut, self._read_seeds(None, cut))
        return {"final_obs": last, "_final_obs": ended.copy(), "final_info": info, "_final_info": ended}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        self._check_begun()
        games, was_over = self._games, self._is_over
        if self.autoreset_mode == AutoresetMode.DISABLED and was_over.any():
            cause = f"game {was_over.argmax()} is over, and autoreset is disabled"
            raise VallumError(f"{cause}: call reset(options={{'reset_mask': terminated | truncated}})")
        games.step(self._read_actions(actions), was_over)
        self._lengths += ~was_over
        rewards, terminated = games.rewards.copy(), games.endings != 0
        truncated = self._lengths >= self._limit if self._limit else np.zeros_like(terminated)
        ended = terminated | truncated
        self._lengths[ended] = 0
        if self.autoreset_mode == AutoresetMode.SAME_STEP:
            ending = self._finish_at_once(terminated, truncated) if ended.any() else {}
        else:
            ending, self._is_over = self._ending_info(terminated), ended
        observations, info = self._seen(np.ones(self.num_envs, np.bool_))
        return observations, rewards, terminated, truncated, info | ending

    def _match(self, game: int) -> Match:
        """Without its history."""
        setting = self._setting
        header = Header(setting.rules.spec.base_name, setting.rules.revision, setting.options)
        return Match(setting.rules, self._games.state(game), header, 0)

    def render(self) -> Any:
        self._check_begun()
        return tuple(self._setting.render(self._match(game)) for game in range(self.num_envs))

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """As in Gymnasium's own vector environments: what each `TeamEnv` would answer."""
        if name in ("action_masks", "render"):
            return tuple(getattr(self, name)(*args, **kwargs))
        if name in ("action_space", "observation_space"):
            return (getattr(self, f"single_{name}"),) * self.num_envs
        if name in ("moves", "fields", "render_mode", "metadata", "spec"):
            return (getattr(self, name),) * self.num_envs
        raise AttributeError(f"the games of a NativeVectorEnv have no {quoted(name)}; try vectorization_mode='sync'")

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)
