"""Why a request about a table can fail."""

from vallum.core.errors import VallumError


class RefusedError(VallumError):
    """A request that the table cannot grant now."""


class ForbiddenError(VallumError):
    """The request is somebody else's to make."""


class NoSuchTableError(VallumError):
    """No table has this id."""


class StaleError(VallumError):
    """The request was made on a revision that is no longer the latest."""


class TooManyError(VallumError):
    """A limit has been reached. The same request may succeed later."""


class StorageError(VallumError):
    """The database cannot be opened, read or written."""


class DamagedError(VallumError):
    """What is stored of one game or deck cannot be read. The others are not affected."""
