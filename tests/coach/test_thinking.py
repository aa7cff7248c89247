"""Stopping and failing: in the browser's thinker, in reviews, and in what the native worker compiles."""

import asyncio
import queue
import threading
from types import SimpleNamespace

import matches
import pytest

import vallum
from vallum.bots.levels import SHALLOW
from vallum.bots.weights import search_weights
from vallum.browser.thinking import MOST_SEARCHES, BrowserThinker
from vallum.coach import worker
from vallum.coach.adviser import Adviser
from vallum.coach.review.report import Reviewing
from vallum.service.reviews import Reviews
from vallum.tables.errors import RefusedError
from vallum.tables.opening import table_from_record


class SilentHost:
    """Its downloads fail as often as it is told, and its searches never end."""

    def __init__(self, failures=0):
        self.failures, self.begun, self.stopped = failures, asyncio.Queue(), 0

    async def loadGame(self, game):  # noqa: N802
        await self.loadNumpy()
        return SimpleNamespace(to_bytes=lambda: search_weights(game))

    async def loadNumpy(self):  # noqa: N802
        self.failures -= 1
        if self.failures >= 0:
            raise OSError

    def search(self, game, state, workspace):
        self.begun.put_nowait(game)
        return SimpleNamespace(finished=asyncio.Future(), close=self._stop)

    def _stop(self):
        self.stopped += 1


@pytest.mark.parametrize("name", ["pandemic", "rome-must-fall"])
def test_a_failed_download_is_said_and_can_be_tried_again(name):
    host = SilentHost(failures=1)
    thinker = BrowserThinker(host)
    with pytest.raises(RefusedError, match="could not be downloaded"):
        asyncio.run(thinker.prepare(name))
    asyncio.run(thinker.prepare(name))
    assert host.failures == -1


def test_cancelling_stops_a_search_and_frees_its_place():
    game = matches.new_game("pandemic", seed=1)

    async def main():
        host = SilentHost()
        thinker = BrowserThinker(host)
        for count in range(MOST_SEARCHES + 1):
            task = asyncio.create_task(thinker.think(lambda searcher: searcher.think(game, SHALLOW)))
            await host.begun.get()
            assert host.stopped == count
            task.cancel()
            await asyncio.wait([task])
            assert host.stopped == count + 1

    asyncio.run(main())


class GatedThinker(BrowserThinker):
    """It does one piece of work for each permit, and counts them."""

    def __init__(self):
        super().__init__(SilentHost())
        self.permits, self.waiting, self.done = asyncio.Semaphore(0), asyncio.Event(), 0

    async def think_in_background(self, work):
        if self.permits.locked():
            self.waiting.set()
        await self.permits.acquire()
        self.done += 1
        return await self.think(work)

    def allow(self, pieces):
        self.waiting.clear()
        for _ in range(pieces):
            self.permits.release()


def test_a_review_that_is_stopped_does_no_more_and_later_goes_on_from_there(tmp_path):
    game, bot = matches.new_game("rome-must-fall", seed=5), vallum.bot("random")
    while not game.outcome:
        game.play(bot.choose(game))
    game.save(tmp_path / "game.txt")
    table, pieces = table_from_record((tmp_path / "game.txt").read_bytes()), len(Reviewing(game).to_judge)

    async def finished(reviews):
        while "progress" in (answer := await reviews.ask(table)):
            await asyncio.sleep(0)
        return answer

    async def main():
        thinker = GatedThinker()
        reviews = Reviews(thinker)
        thinker.allow(1 + 2)  # one cuts the game into stretches
        await reviews.ask(table)
        await thinker.waiting.wait()
        assert (await reviews.ask(table))["progress"] == 2 / pieces
        reviews.stop(table.stored.id)
        thinker.allow(1000)
        for _ in range(10):
            await asyncio.sleep(0)
        assert thinker.done == 3
        resumed = await finished(reviews)
        assert thinker.done == pieces + 3
        assert resumed == await finished(Reviews(thinker))

    asyncio.run(main())


def test_a_variant_is_not_compiled_at_the_start(field_trials, monkeypatch):
    monkeypatch.setattr("vallum.coach.adviser.searched_games", lambda: ["pandemic", field_trials.name])
    assert Adviser()._games == ["pandemic"]


def test_the_worker_compiles_a_game_when_it_is_asked_for_and_only_once(monkeypatch):
    compiled, ready = [], queue.Queue()
    planners = SimpleNamespace(shipped=lambda game: SimpleNamespace(prepare=lambda: compiled.append(game)))
    monkeypatch.setattr(worker, "Planner", planners)

    def requests():
        assert ready.get(timeout=60) == "base"
        yield from ("variant", "base", "variant")
        assert ready.get(timeout=60) == "variant"
        yield "another"
        assert ready.get(timeout=60) == "another"

    def start_thread(target):
        threading.Thread(target=target, daemon=True).start()

    with pytest.raises(StopIteration):
        worker.serve(SimpleNamespace(start_thread=start_thread, send=ready.put, receive=requests().__next__), ["base"])
    assert compiled == ["base", "variant", "another"]
