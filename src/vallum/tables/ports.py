"""What the table service needs from wherever it runs. It is all asynchronous, as a browser cannot block."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from vallum.coach.adviser import Adviser

T = TypeVar("T")


class Thinker(Protocol):
    async def think(self, work: Callable[[Adviser], T]) -> T:
        """Do work that needs the bots' search, without holding up any table."""
