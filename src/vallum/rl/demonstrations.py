"""Files of a bot's games for a learner to imitate: NumPy's `.npz`, holding plain arrays."""

import io
import json
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import islice
from tempfile import TemporaryFile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vallum.bots import Bot
from vallum.bots.calibration import is_untrained
from vallum.bots.search_bot import SearchingBot
from vallum.core.causes import CORE
from vallum.core.errors import DemonstrationsError, UntrainedWarning
from vallum.core.files import FilePath, check_writable, read_bytes, shown, write_file
from vallum.engine.chance import check_seed, seed_key
from vallum.engine.options import read_count, read_workers
from vallum.i18n.quoting import quoted
from vallum.rl.setting import Setting
from vallum.rl.trajectories import Trajectory, episode_seeds, play_episode, player_of

VERSION = 1
MOST_GAMES = 20_000
MOST_BYTES = 1 << 30

_BY_STEP = {"observations": "u1", "masks": "i1", "actions": "<i8", "rewards": "<f8", "values": "<f8", "episodes": "<i8"}
_BY_GAME = {"seeds": "<i8", "won": "?"}
_TEXTS = ("game", "environment", "options", "bot")


@dataclass(frozen=True, eq=False)
class Demonstrations:
    """The arrays from `observations` to `episodes` have a row for each step, and the last two one for each game."""

    game: str
    environment: str
    options: dict[str, Any]
    """With `game`, they make the `TeamEnv` in which the games were played."""
    bot: str
    observations: NDArray[np.uint8]
    masks: NDArray[np.int8]
    actions: NDArray[np.int64]
    rewards: NDArray[np.float64]
    values: NDArray[np.float64]
    episodes: NDArray[np.int64]
    """The step's game, as an index into `seeds` and `won`."""
    seeds: NDArray[np.int64]
    won: NDArray[np.bool_]


def _played(setting: Setting, player: Bot, seeds: Iterator[int], workers: int) -> Iterator[Trajectory]:
    """In order. A user's bot may keep state, so only ours, which also release the GIL, play in threads."""
    play = partial(play_episode, setting, player)
    yield from map(play, islice(seeds, 1 if type(player) is SearchingBot and workers > 1 else None))  # which compiles
    with ThreadPoolExecutor(workers) as pool:
        while batch := list(islice(seeds, 32 * workers)):
            yield from pool.map(play, batch)


def _packed(episodes: Iterable[Trajectory], texts: dict[str, Any]) -> bytes:
    """The rows wait on disk, as they are some fifty times the size of the file."""
    with ExitStack() as stack:
        kinds, shapes = _BY_STEP | _BY_GAME, {}
        spools = {name: stack.enter_context(TemporaryFile()) for name in kinds}
        for number, episode in enumerate(episodes):
            own = {"episodes": [number] * len(episode.actions), "seeds": [seed_key(episode.seed)], "won": [episode.won]}
            for name, kind in kinds.items():
                rows = np.asarray((vars(episode) | own)[name], kind)
                shapes[name] = rows.shape[1:]
                spools[name].write(rows.tobytes())
        arrays = {name: np.memmap(spools[name], kind).reshape(-1, *shapes[name]) for name, kind in kinds.items()}
        contents: dict[str, Any] = {"version": VERSION, **texts, **arrays}
        np.savez_compressed(data := io.BytesIO(), **contents)
        return data.getvalue()


def write_demonstrations(
    path: FilePath,
    game: str,
    games: int,
    *,
    bot: str | Bot = "expert",
    seed: int = 0,
    shaping: float = 0.0,
    workers: int | None = None,
    **options: Any,
) -> None:
    """Write the episodes of `trajectories` to one file. They are the same for any number of `workers`."""
    setting, player, seed = Setting(game, shaping, None, options), player_of(bot), check_seed(seed)
    seeds = episode_seeds(seed, read_count("games", games, 1, MOST_GAMES))
    workers = read_workers(workers)
    check_writable(path, DemonstrationsError)
    if isinstance(player, SearchingBot) and is_untrained(setting.match_from(seed)):
        warnings.warn(UntrainedWarning(CORE.message("lacks.training")), stacklevel=2)
    spec, name = setting.rules.spec, bot if isinstance(bot, str) else type(bot).__name__
    texts = {
        "game": spec.name,
        "environment": spec.environment or "",
        "options": json.dumps(setting.options.given() | {"shaping": setting.shaping}, default=_plain),
        "bot": player.level if type(player) is SearchingBot else name,
    }
    write_file(path, _packed(_played(setting, player, seeds, workers), texts), DemonstrationsError)


def _plain(value: Any) -> Any:
    """An option that was given as a NumPy number, or as some other collection than a list."""
    return int(value) if hasattr(value, "__int__") and not np.ndim(value) else list(value)


def _unpacked(data: bytes) -> dict[str, NDArray[Any]]:
    if len(data) > MOST_BYTES:
        raise DemonstrationsError(f"too large; the limit is {MOST_BYTES:,} bytes")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name), allow_pickle=False)
                for name in archive.namelist()
            }
    except MemoryError:
        raise DemonstrationsError("its arrays do not fit in this computer's memory") from None
    except Exception:  # a damaged archive fails in many ways
        raise DemonstrationsError("it is not an .npz file of plain arrays") from None


def _checked(arrays: dict[str, NDArray[Any]]) -> Demonstrations:
    if "version" in arrays and (version := arrays["version"].tolist()) != VERSION:
        raise DemonstrationsError(f"its format is {quoted(version)}, and this Vallum reads {VERSION}")
    if missing := [name for name in ("version", *_BY_STEP, *_BY_GAME, *_TEXTS) if name not in arrays]:
        raise DemonstrationsError(f"it has no '{missing[0]}', so it was not made by `write_demonstrations`")
    for kinds, count, unit in (_BY_STEP, arrays["actions"].size, "step"), (_BY_GAME, arrays["seeds"].size, "game"):
        for name, kind in kinds.items():
            found, axes = arrays[name], 2 if name in ("observations", "masks") else 1
            if found.dtype != kind or found.ndim != axes or len(found) != count:
                raise DemonstrationsError(f"'{name}' must have a row of {np.dtype(kind).name} for each {unit}")
    game, environment, options, bot = (str(arrays[name]) for name in _TEXTS)
    try:
        read = dict(json.loads(options))
    except (ValueError, TypeError, RecursionError):
        raise DemonstrationsError("'options' must be a JSON object") from None
    return Demonstrations(game, environment, read, bot, **{name: arrays[name] for name in _BY_STEP | _BY_GAME})


def read_demonstrations(path: FilePath) -> Demonstrations:
    """A file that `write_demonstrations` wrote, in this release or an earlier one."""
    data = read_bytes(path, DemonstrationsError, MOST_BYTES)
    try:
        return _checked(_unpacked(data))
    except DemonstrationsError as problem:
        raise DemonstrationsError(f"{shown(path)}: {problem}") from None
