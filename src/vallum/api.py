"""The public ways to start a game."""

from collections.abc import Mapping, Sequence
from typing import Any

from vallum.core.causes import CORE, given
from vallum.core.errors import OptionError, RecordError
from vallum.core.files import FilePath, decode
from vallum.engine import starting
from vallum.engine.chance import check_seed
from vallum.engine.game import Game
from vallum.engine.match import View
from vallum.engine.options import Options
from vallum.engine.registry import every_option
from vallum.engine.sampling import known_in, sampled_match


def new_game(
    name: str,
    *,
    players: int | None = None,
    roles: Sequence[str | None] | None = None,
    difficulty: str | None = None,
    seed: int | None = None,
    manual: bool = False,
    first: str | None = None,
    **own: Any,
) -> Game:
    """Set up `pandemic`, `fall-of-rome` or `rome-must-fall`.

    With `manual=True` the caller plays the chance steps too; otherwise the seed answers them at once.
    Further keyword arguments are the game's own options, such as `caput_mundi` or `sheet`.
    """
    if unknown := [option for option in own if option not in every_option()]:
        raise OptionError(CORE.message("option.unknown", typed=unknown[0]))
    options = Options(players, roles, difficulty, first).changed(**own)
    return Game(starting.new_match(name, options, seed=seed, manual=manual))


def from_position(position: Mapping[str, Any] | str, *, seed: int | None = None, manual: bool = False) -> Game:
    """Start from a position, given as plain data or as JSON text.

    Text is somebody's file, so it may not leave out a field whose default would mislead.
    """
    return Game(starting.from_position(position, seed=seed, manual=manual))


def from_view(view: View, *, seed: int | None = None, manual: bool = False) -> Game:
    """Sample a whole game that fits a view. The seed deals the hidden hands, and all that is to come."""
    return Game(sampled_match(known_in(view), check_seed(seed)).start(manual=manual))


def load(path: FilePath, *, seed: int | None = None, manual: bool = False) -> Game:
    """Replay a saved record. Unless another `seed` is given, the game keeps its deal."""
    return Game(starting.load(path, seed=seed, manual=manual))


def loads(text: str | bytes, *, seed: int | None = None, manual: bool = False) -> Game:
    """`load`, for the text of a record. It is the inverse of `Game.record`."""
    if not isinstance(text, str | bytes | bytearray):
        raise RecordError(CORE.message("record.not-text", value=given(text)))
    text = text if isinstance(text, str) else decode(bytes(text), RecordError)
    return Game(starting.from_record(text, seed=seed, manual=manual))
