"""One request about one online table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response

from vallum.server.services import Services, caller_of, services_of
from vallum.server.words import WORDS
from vallum.tables.errors import ForbiddenError, StorageError
from vallum.tables.online import view
from vallum.tables.scene import in_own_words
from vallum.tables.table import Table
from vallum.tables.viewer import Viewer, viewer_of


@dataclass
class Visit:
    parts: Services
    table_id: str
    request: Request
    table: Table
    """As the request found it, or as its own change left it."""
    before: Table
    """As its change found it. Other requests may have come first."""

    @property
    def person(self) -> str:
        person = caller_of(self.request).person
        if person is None or person not in self.table.room.people:
            raise ForbiddenError(WORDS.say("online.no-key"))
        return person

    @property
    def viewer(self) -> Viewer:
        return viewer_of(self.table, self.person)

    @property
    def here(self) -> list[str]:
        return list(self.parts.audience.at(self.table_id).here()["people"])

    @property
    def host_left_at(self) -> float | None:
        return self.parts.audience.left_at.get((self.table_id, self.table.room.host))

    @property
    def for_page(self) -> bool:
        return "vallum-page" in self.request.headers

    def show(self, after: int | None, status: int = 200) -> Response:
        written = view.written_scene(self.table, caller_of(self.request).person, after, for_page=self.for_page)
        return Response(written, status, media_type="application/json")

    async def store(self, change: Callable[[Table], Table], revision: int | None = None) -> None:
        def noting(table: Table) -> Table:
            self.before = self.table = table
            with in_own_words(table):
                return change(table)

        self.table = await self.parts.tables.change(self.table_id, revision, noting)

    async def change(self, change: Callable[[Table, str], Table], revision: int | None = None) -> Response:
        """By somebody who has a key. 202 says that the change waits for somebody's yes."""
        person = self.person
        await self.store(lambda table: change(table, person), revision)
        proposal = self.table.room.proposal
        is_asked = proposal is not None and proposal.number >= self.before.stored.edition
        return self.show(self.before.stored.revision, 202 if is_asked else 200)

    async def say(self, text: str) -> None:
        await self.parts.tables.say(self.table_id, self.name_to_talk_by(), text)
        self._announce_line()

    async def tell(self, key: str, **args: str) -> None:
        """A notice. The change that it tells of is already stored, so it may fail unseen."""
        with suppress(StorageError):
            await self.parts.tables.give_notice(self.table_id, key, **args)
            self._announce_line()

    def _announce_line(self) -> None:
        gathering = self.parts.audience.at(self.table_id)
        gathering.lines_said += 1
        gathering.wake()

    def name_to_talk_by(self) -> str:
        self.parts.allowances.talk.spend((self.table_id, self.person))
        return self.table.room.people[self.person]


async def _visit(table_id: str, request: Request) -> Visit:
    parts = services_of(request)
    table = await parts.tables.online(table_id)
    return Visit(parts, table_id, request, table, table)


ThisVisit = Annotated[Visit, Depends(_visit)]
