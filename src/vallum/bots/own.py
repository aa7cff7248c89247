"""Bots of one's own: `module:name`, or an entry point in the group `vallum.bots`."""

import inspect
import re
import secrets
import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, overload

from vallum.bots.random import codes_to_choose_from
from vallum.bots.versions import own_version
from vallum.bots.views import choose_from_view
from vallum.core.causes import CORE, at, reason_of
from vallum.core.errors import BotError, IllegalMoveError, OptionError, RecordError
from vallum.core.files import shown, write_file
from vallum.core.folders import data_folder
from vallum.engine.game import Game, match_of
from vallum.engine.hooks import fingerprint
from vallum.engine.match import Known, Match, Move, View
from vallum.engine.sampling import sampled_match
from vallum.i18n.catalogue import Message
from vallum.i18n.quoting import printable

GROUP = "vallum.bots"
_REFERENCE = re.compile(r"[\w.]+:[\w.]+")


def installed() -> dict[str, str]:
    from importlib.metadata import entry_points  # which is slow to import

    return {entry.name: f"{entry.module}:{entry.attr}" for entry in entry_points(group=GROUP)}


def is_reference(name: object) -> bool:
    return isinstance(name, str) and _REFERENCE.fullmatch(name) is not None


def _trouble(problem: BaseException) -> str:
    frames = [each for each in traceback.extract_tb(problem.__traceback__)[1:] if "importlib" not in each.filename]
    place = f" at {Path(frames[0].filename).name}, line {frames[0].lineno}" if frames else ""
    return printable(f"{type(problem).__name__}{place}: {problem}"[:400])


def _place(name: str) -> tuple[str, str]:
    module, _, path = installed().get(name, name).partition(":")
    return module.removesuffix(".py"), path


def _find(name: str) -> Any:
    module, path = _place(name)
    if str(Path.cwd()) not in sys.path:  # last, so that a stray file shadows no library
        sys.path.append(str(Path.cwd()))
    try:
        found: Any = import_module(module)
        for attribute in path.split("."):
            found = getattr(found, attribute)
    except (Exception, SystemExit) as problem:
        raise OptionError(
            at("bot", CORE.message("own-bot.not-loaded", name=name, trouble=_trouble(problem)))
        ) from problem
    return found


class FailureError(BotError):
    """Not yet saved, as it may have happened on another machine. Its arguments are the message and the record."""

    def saved(self) -> BotError:
        message, record = self.args
        path = data_folder() / "failures" / f"{secrets.token_hex(4)}.txt"
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            write_file(path, record, RecordError)
        except RecordError as problem:
            return BotError(CORE.message("own-bot.unsaved", failure=message, cause=reason_of(problem)))
        return BotError(CORE.message("own-bot.saved", failure=message, name=shown(path)))


class OwnBot:
    """It stands between a game and the bot, which may be a class, a function that makes one, or the bot itself."""

    def __init__(self, name: str, source: Any = None, parameters: Mapping[str, Any] | None = None) -> None:
        """Without a `source`, the name says where it is. The parameters go to whatever makes the bot."""
        self.name = name
        self._source: Any = _find(name) if source is None else source
        is_maker = inspect.isclass(self._source) or (callable(self._source) and not hasattr(self._source, "choose"))
        try:
            self._bot = self._source(**parameters or {}) if parameters or is_maker else self._source
        except Exception as problem:
            raise OptionError(
                at("bot", CORE.message("own-bot.not-made", name=name, trouble=_trouble(problem)))
            ) from problem
        if not callable(getattr(self._bot, "choose", None)):
            raise OptionError(at("bot", CORE.message("own-bot.no-method", name=name)))

    @property
    def stated_version(self) -> str | None:
        return printable(str(self._bot.version)) if hasattr(self._bot, "version") else None

    @property
    def version(self) -> str:
        """Its own `version`, or else a digest of its code and data."""
        if self.stated_version is not None:
            return self.stated_version
        return own_version(self._bot, _place(self.name)[0])

    def pick(self, game: Match, offered: Sequence[int]) -> int:
        """The copy's seed is a hash of the position, so it has nothing of the real one, and a run can be repeated."""
        copy = game.copy(seed=fingerprint(game.state))
        copy.legal_codes = list(offered)
        try:
            move = self._bot.choose(Game(copy))
        except (Exception, SystemExit) as problem:
            failure = CORE.message("own-bot.raised", name=self.name, trouble=_trouble(problem))
            raise FailureError(failure, game.record()) from problem
        try:
            if (code := game.code_of(move)) in offered:
                return code
            cause: Message | str = CORE.message("own-bot.not-its-move")
        except IllegalMoveError as refusal:
            cause = str(refusal).rstrip(".。")
        raise FailureError(CORE.message("own-bot.played", name=self.name, move=str(move), cause=cause), game.record())

    def _pick_knowing(self, known: Known) -> int | None:
        """It is handed a sample, in which it may also close a window that is another's to close."""
        sample = sampled_match(known, fingerprint(known.state)).start(manual=False)
        sample.began_anywhere = False  # a failure is saved even if it cannot be replayed
        offered = known.codes if known.must_move else (known.rules.closes_window, *known.codes)
        code = sample.code_of(self.choose(sample, offered))
        return code if code in known.codes else None

    @overload
    def choose(self, game: Game | Match, offered: Sequence[int] | None = None) -> Move: ...
    @overload
    def choose(self, game: View) -> Move | None: ...
    def choose(self, game: Game | Match | View, offered: Sequence[int] | None = None) -> Move | None:
        if isinstance(game, View):
            return choose_from_view(game, self._pick_knowing)
        game = match_of(game)
        try:
            return game.move_of(self.pick(game, offered or codes_to_choose_from(game)))
        except FailureError as failure:
            raise failure.saved() from failure.__cause__
