"""The browser's worker under CPython, with a dictionary in place of IndexedDB."""

import asyncio
import json
from types import SimpleNamespace

from vallum.browser.worker import start


class Disk:
    """One site's store. `writes` has the items of each write."""

    def __init__(self, items=()):
        self.writes, self.trouble = [dict(items)], None

    @property
    def items(self):
        return {key: text for write in self.writes for key, text in write.items()}


class Items:
    def __init__(self, disk):
        self._disk, self._seen, self.before_saving = disk, 0, None

    async def changes(self):
        unseen, self._seen = self._disk.writes[self._seen :], len(self._disk.writes)
        return json.dumps({key: text for write in unseen for key, text in write.items()})

    async def save(self, items):
        if pause := self.before_saving:
            self.before_saving = None
            await pause()
        if self._disk.trouble or self._seen < len(self._disk.writes):
            return self._disk.trouble or "behind"
        self._disk.writes.append(json.loads(items))
        self._seen += 1
        return "saved"


class Tab:
    def __init__(self, disk, folder):
        self.disk, self.items = disk, Items(disk)
        self.worker = start(SimpleNamespace(items=self.items, search=None), folder)

    async def send(self, address, body=None, language="en"):
        sent = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
        answer = await self.worker.answer("GET" if body is None else "POST", address, language, sent)
        return answer.status, json.loads(answer.body) if "json" in answer.headers["Content-Type"] else answer.body

    def attempt(self, address, body=None, language="en"):
        return asyncio.run(self.send(address, body, language))

    def ask(self, address, body=None):
        status, answer = self.attempt(address, body)
        assert status < 300, answer
        return answer

    def new(self, game="pandemic", **options):
        return self.ask("tables", {"game": game, "seed": "1", **options})["id"]

    def table(self, table_id):
        self.ask(f"tables/{table_id}")
        return asyncio.run(self.worker.database.load(table_id))

    def move(self, table_id, which=0):
        """What to send to make one of the legal moves."""
        table = self.table(table_id)
        move = table.game.rules.notation.write(table.game.legal_codes[which])
        return f"tables/{table_id}/moves", {"revision": table.stored.revision, "moves": [move]}

    def play(self, table_id, which=0):
        return self.ask(*self.move(table_id, which))

    def listed(self, query="playing=true"):
        return [row["id"] for row in self.ask(f"tables?{query}")["tables"]]
