"""What the table service needs from wherever it runs. It is all asynchronous, as a browser cannot block."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from vallum.coach.searcher import Searcher
from vallum.tables.model import StoredTable
from vallum.tables.table import Table
from vallum.tables.types.online import ChatLine

T = TypeVar("T")


class TableStore(Protocol):
    """A write returns only once it would survive a crash. One that cannot be made raises `StorageError`."""

    async def edition(self, table_id: str) -> int | None:
        """`None` if the table is unknown or deleted. This is asked for every request, so it must be cheap."""

    async def load(self, table_id: str) -> Table:
        """Raises `DamagedError` if what is stored cannot be read."""

    async def add(self, table: StoredTable) -> None: ...

    async def update(self, table: StoredTable, earlier: StoredTable) -> bool:
        """Write nothing, and give `False`, unless the stored edition is still the earlier one."""

    async def delete(self, table_id: str) -> None: ...

    async def restore(self, table_id: str) -> None: ...

    async def is_deleted(self, table_id: str) -> bool: ...

    async def tutorials_in_progress(self, game: str) -> list[str]:
        """Their ids, newest first."""

    async def say(self, table_id: str, name: str | None, text: str) -> None:
        """Add a line to a table's chat. A notice has no name."""

    async def chat(self, table_id: str, after: int) -> list[ChatLine]:
        """The `number`, `name` and `text` of each line after a number."""


class Thinker(Protocol):
    async def think(self, work: Callable[[Searcher], T]) -> T:
        """Do work that needs the bots' search, without holding up any table. Cancelling it stops the work.

        `work` may be run several times, so it must change nothing, and search alike each time.
        """

    async def think_in_background(self, work: Callable[[Searcher], T]) -> T:
        """The same for one piece of a long task, such as a review. Hints and bots do not queue behind the task."""

    async def prepare(self, game: str) -> None:
        """Fetch what thinking about a game needs, or raise `RefusedError`. It does not wait for a compiler."""

    def is_compiling(self, game: str) -> bool: ...
