"""The errors that bad input raises."""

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


class DemonstrationsError(VallumError):
    """A file of a bot's games for a learner that cannot be read or written."""


class BotError(VallumError):
    """A bot of one's own raised, or played illegally. The message says where the game was saved."""


class IllegalMoveError(VallumError):
    """A move that the rules forbid now. `reason` names the rule, as a catalogue key with arguments."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


class MalformedMoveError(IllegalMoveError):
    """Text that is no move of this game at all."""


class UntrainedWarning(UserWarning):
    """A chance of winning is only rough, as the bots were not trained on the game's house rules."""
