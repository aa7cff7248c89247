"""The limits that hold wherever the routes are served. docs/online.md and docs/formats.md state these figures."""

from vallum.core.files import MOST_BYTES, TOO_LARGE
from vallum.service.errors import TooLargeError
from vallum.service.words import WORDS

DECKS = 1000
CHAT_LINES = 200
WAITING_REVIEWS = 4
BACKUP_PATH = "/backup"
BACKUP_MEBIBYTES = 64
BACKUP_ENTRIES = 10_000
"""Of games, and of decks."""
BACKUP_RESULTS = 50_000


def check_size(path: str, size: int) -> None:
    """Of the body of a request of the host's."""
    if path == BACKUP_PATH:
        if size > BACKUP_MEBIBYTES * 2**20:
            raise TooLargeError(WORDS.say("backup.too-large", mebibytes=BACKUP_MEBIBYTES))
    elif size > MOST_BYTES:
        raise TooLargeError(TOO_LARGE)
