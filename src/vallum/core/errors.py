"""The errors that bad input raises."""

import reprlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vallum.i18n.catalogue import Message


class VallumError(Exception):
    """The base of every error that bad input causes. It holds a `Message`, which is worded when it is shown."""


class OptionError(VallumError):
    """An option that the game, bot or command does not have, or a value that it cannot take."""


class PositionError(VallumError):
    """A position that is malformed or impossible."""


class SheetError(VallumError):
    """A Rome Must Fall sheet that cannot be read or played."""


class WeightsError(VallumError):
    """A file of weights that cannot be read or written, or that does not fit the bots' features."""


class RecordError(VallumError):
    """A record that cannot be read, replayed or written."""


class BotError(VallumError):
    """A bot of one's own raised, or played illegally. The message says where the game was saved."""


class IllegalMoveError(VallumError):
    """A move that the rules forbid now. `reason` names the rule, as a catalogue key with arguments."""

    def __init__(self, reason: "Message") -> None:
        super().__init__(reason)
        self.reason = reason


class MalformedMoveError(IllegalMoveError):
    """Text that is no move of this game at all."""


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot drive a terminal."""
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)


def is_huge(value: object) -> bool:
    return isinstance(value, int) and value.bit_length() > 64


def quoted(value: object) -> str:
    """Any value, short and harmless enough for a message."""
    if isinstance(value, str):
        return f"'{printable(value[:60])}{'...' if len(value) > 60 else ''}'"
    if is_huge(value):
        return "a huge number"
    return printable(reprlib.repr(value))
