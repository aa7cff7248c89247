"""The limits that hold wherever the routes are served. docs/online.md and docs/formats.md state these figures."""

from vallum.core.files import MOST_BYTES, TOO_LARGE
from vallum.service.errors import TooLargeError

DECKS = 1000
CHAT_LINES = 200
WAITING_REVIEWS = 4


def check_size(path: str, size: int) -> None:
    """Of the body of a request of the host's."""
    if size > MOST_BYTES:
        raise TooLargeError(TOO_LARGE)
