"""What is stored of a table. Its record is the truth; the rest says who sits where."""

from dataclasses import dataclass, field
from typing import Any, Literal

from vallum.coach.companion.instructions import Instruction
from vallum.coach.talk import Talk
from vallum.tables.room import Room


@dataclass(frozen=True)
class Seat:
    seat: str
    name: str
    holder: str
    """Who plays it. One holder may have several seats. A bot is `bot:` and its name, and a free seat has none."""


@dataclass(frozen=True)
class Settings:
    private_hands: bool = False
    take_backs: bool = False
    companion: bool = False
    """The cards and dice are a real table's, and are entered."""


@dataclass(frozen=True)
class StoredTable:
    id: str
    status: Literal["playing", "finished", "abandoned"]
    revision: int
    """Goes up whenever the game moves, so that a request made on an older one can be refused."""
    updated: float
    settings: Settings
    summary: dict[str, Any]
    """What the home page lists, so that it need not replay any record."""
    marks: tuple[int, ...]
    """The steps at which an undo stops."""
    record: str
    seats: tuple[Seat, ...]
    talk: Talk = field(default_factory=Talk)
    edition: int = 1
    """Goes up with every change of any kind."""
    room: Room | None = None
    """Only an online table has one."""
    instructions: tuple[Instruction, ...] | None = None
    """For the board of a real table, from its first change on."""
