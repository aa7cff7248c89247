"""Files of weights: NumPy's `.npz`, holding plain arrays and the names of the features that they were trained on.

NumPy is imported only to read or write one. The browser is sent `search_weights`, and so searches without it.
"""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import resources
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, TypeAlias

from vallum.bots.network.layers import ROWS
from vallum.core.errors import WeightsError
from vallum.core.files import FilePath, read_bytes, shown, write_file
from vallum.engine.registry import spec_of
from vallum.i18n.quoting import quoted
from vallum.jit.simd import WIDTH

if TYPE_CHECKING:
    from numpy.typing import NDArray

VERSION = 1
LARGEST = 10_000
MOST_BYTES = 16_000_000

Arrays: TypeAlias = dict[str, "NDArray[Any]"]


@dataclass(frozen=True)
class Network:
    """What a game's file of weights holds. The one that is shipped is `bot/weights.npz` in the game's package."""

    features: list[str]
    shapes: Mapping[str, tuple[int, int]] = field(default_factory=lambda: {"weights": (ROWS, WIDTH)})
    used_by: tuple[str, ...] = ("casual", "expert", "master")
    likenesses: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """Where a variant starts from its game's weights: for a feature, how much it takes of each of the game's."""
    earlier: tuple["Network", ...] = ()
    """Those of earlier releases that the game can still play by."""

    def or_earlier(self, arrays: Arrays) -> "Network":
        stored = arrays["features"].ravel().tolist()
        return next((each for each in self.earlier if each.features == stored), self)


def network_of(game: str) -> Network:
    """It also readies the bots for that game."""
    network: Network = spec_of(game).load("network")
    return network


def features_of(game: str) -> list[str]:
    return network_of(game).features


def save_weights(path: FilePath, game: str, arrays: Mapping[str, Any]) -> None:
    import numpy as np

    data = io.BytesIO()
    np.savez_compressed(data, version=VERSION, game=game, features=features_of(game), **arrays)
    write_file(path, data.getvalue(), WeightsError)


def _unpack(data: bytes) -> Arrays:
    import numpy as np

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise WeightsError(f"it unpacks to more than the limit of {MOST_BYTES:,} bytes")
            return {
                name.removesuffix(".npy"): np.lib.format.read_array(io.BytesIO(archive.read(name)), allow_pickle=False)
                for name in archive.namelist()
            }
    except WeightsError:
        raise
    except Exception:  # a damaged archive fails in many ways
        raise WeightsError("it is not an .npz file of plain arrays") from None


def matrix_in(arrays: Arrays, name: str, shape: tuple[int, int] = (ROWS, WIDTH)) -> "NDArray[Any]":
    found = arrays.get(name)
    if found is None or found.shape != shape or found.dtype.kind != "f" or not (abs(found) < LARGEST).all():
        raise WeightsError(f"'{name}' must be {shape[0]} by {shape[1]} finite numbers below {LARGEST:,}")
    return found


def _check(arrays: Arrays, game: str) -> None:
    if missing := [name for name in ("version", "game", "features") if name not in arrays]:
        raise WeightsError(f"it has no '{missing[0]}', so it was not made by `vallum train`")
    if arrays["version"].tolist() != VERSION:
        raise WeightsError(f"its format is {quoted(arrays['version'].tolist())}, and this Vallum reads {VERSION}")
    if arrays["game"].tolist() != game:
        raise WeightsError(f"it is for {quoted(arrays['game'].tolist())}, not {game}")
    network = network_of(game).or_earlier(arrays)
    for stored, present in zip_longest(arrays["features"].ravel().tolist(), network.features, fillvalue="nothing"):
        if stored != present:
            raise WeightsError(f"it was trained on other features: it has {quoted(stored)} for {quoted(present)}")
    for name, shape in network.shapes.items():
        matrix_in(arrays, name, shape)


def load_weights(game: str, path: FilePath | None = None, *, or_of: str | None = None) -> Arrays:
    """The arrays of a file, or of the one that is shipped. `or_of` names another game whose file will do."""
    if path is None:
        with resources.as_file(resources.files(spec_of(game).package) / "bot" / "weights.npz") as shipped:
            return load_weights(game, shipped)
    data = read_bytes(path, WeightsError, MOST_BYTES)
    try:
        if len(data) > MOST_BYTES:
            raise WeightsError(f"too large; the limit is {MOST_BYTES:,} bytes")
        arrays = _unpack(data)
        _check(arrays, or_of if or_of and str(arrays.get("game")) == or_of else game)
    except WeightsError as problem:
        raise WeightsError(f"{shown(path)}: {problem}") from None
    return arrays


def search_weights(game: str, path: FilePath | None = None) -> bytes:
    """The weights of a game with the search, as they lie in a workspace."""
    return load_weights(game, path)["weights"].astype("<f4").tobytes()
