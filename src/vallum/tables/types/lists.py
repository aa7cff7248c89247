"""The rows of the home page's lists."""

from typing import Literal, NotRequired

from vallum.tables.types import GameName, Shape
from vallum.tables.types.scene import Status, Summary


class Listed(Summary):
    id: str
    status: Status
    updated: float
    names: list[str]


class Damaged(Shape):
    id: str
    damaged: Literal[True]
    game: GameName | None
    updated: float | None


class AwaitedHolder(Shape):
    """A free seat has no holder, and a bot no name."""

    holder: str
    name: str


class Standing(Shape):
    """What a list says of an online table."""

    waiting: list[AwaitedHolder]
    settled: int | None
    next_table: str | None


class ListedOnline(Listed, Standing):
    pass


class TableList(Shape):
    tables: list[ListedOnline | Listed | Damaged]
    more: bool
    days: int
    """For how long a deleted game can be restored."""


class Tally(Shape):
    game: GameName | None
    by: Literal["difficulty", "role", "damaged"]
    name: str
    played: int
    won: int


class ListedDeck(Shape):
    id: str
    game: GameName | None
    updated: float | None
    entries: NotRequired[int]
    damaged: NotRequired[bool]


class OpenedBackup(Shape):
    """How many of its games and decks were new, had been played further, or were here already."""

    added: int
    continued: int
    present: int
    damaged: list[str]
    """The places of the entries that could not be read, such as `games.3`."""
    results: int
    """Of daily deals, that were new."""
    file: Literal["added", "different"] | None
    """What became of its sheet."""
