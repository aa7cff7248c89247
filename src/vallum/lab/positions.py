"""The position from which all the games of a setting start."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from vallum.core.errors import OptionError, PositionError, RecordError
from vallum.core.files import read_text, shown
from vallum.engine.game import Game, match_of
from vallum.engine.match import Match
from vallum.engine.starting import from_position, from_record
from vallum.i18n.quoting import quoted


@lru_cache(maxsize=64)
def _replayed(record: str) -> Match:
    return from_record(record, seed=0, manual=True)


@dataclass(frozen=True)
class Start:
    record: str
    """Without a seed. Unlike a position, it can stop at any moment, and says who has seen which cards."""
    label: str = field(compare=False)

    def game(self, seed: int = 0) -> Match:
        """Like a new game, it is manual until it is started."""
        return _replayed(self.record).copy(seed=seed)


def label_of(given: object, text: str) -> str:
    """A file's name, or else a digest, which begins with a letter so that spreadsheets leave it alone."""
    if isinstance(given, str | os.PathLike) and not str(given).lstrip().startswith("{"):
        return Path(given).name
    return "d" + hashlib.sha256(text.encode()).hexdigest()[:8]


def _from_file(path: str | os.PathLike[str]) -> Match:
    text = read_text(path, PositionError)
    lines = (line.strip() for line in text.splitlines())
    is_json = next((line for line in lines if line and not line.startswith("#")), "{").startswith(("{", "[", "/"))
    try:
        return (from_position if is_json else from_record)(text, seed=0, manual=True)
    except (PositionError, RecordError) as problem:
        raise type(problem)(f"{shown(path)}: {problem}") from None


def read_start(given: object) -> Start:
    """A game, a position, or the name of a file that holds a position or a record."""
    if isinstance(given, Start):
        return given
    if isinstance(given, Game):
        game = match_of(given)
    elif isinstance(given, Mapping) or (isinstance(given, str) and given.lstrip().startswith("{")):
        game = from_position(given, seed=0, manual=True)
    elif isinstance(given, str | os.PathLike):
        game = _from_file(given)
    else:
        raise OptionError(f"position: must be a game, a position or the name of a file, not {quoted(given)}")
    if game.outcome:
        raise OptionError("position: that game is over")
    record = game.record(with_seed=False)
    return Start(record, label_of(given, record))
