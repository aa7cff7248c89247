"""The page's analysis: its figures, its lines on the board, and the tables that must not have it."""

import asyncio
import time

import puzzles
import pytest
from friends import gather
from pydantic import TypeAdapter

import vallum
from vallum.bots.planner import Planner
from vallum.browser.thinking import BrowserThinker
from vallum.service.analyses import Analyses
from vallum.tables.analysis import BEST_SHOWN
from vallum.tables.opening import table_from_record
from vallum.tables.requests import Analyse
from vallum.tables.types.analysis import AnalysisView


def analysis(server, table, headers=None, **body):
    while "compiling" in (found := server.api.post(f"tables/{table}/analysis", json=body, headers=headers).json()):
        time.sleep(0.2)
    return found


@pytest.mark.parametrize(
    ("name", "line"), [("pandemic", ["drive miami", "end"]), ("rome-must-fall", ["reroll white 1"])]
)
def test_the_page_is_given_the_figures_of_the_python_call(server, name, line):
    game = vallum.new_game(name, seed=7)
    table = server.open(game)
    first = analysis(server, table, samples=32, lines=[line], position="another")
    assert {each["source"] for each in first["lines"]} == {"search"}
    found = analysis(server, table, samples=32, lines=[line], position=first["position"])
    assert TypeAdapter(AnalysisView).validate_python(found) == found
    expected = vallum.analyse(game, [line], best=BEST_SHOWN, samples=32).lines
    for field in ("win_chance", "low", "difference", "difference_high", "verdict"):
        assert [each[field] for each in found["lines"]] == [getattr(each, field) for each in expected]
    japanese = analysis(server, table, {"Vallum-Language": "ja"}, samples=32, lines=[line], position=first["position"])
    assert not any(text.isascii() for each in japanese["lines"] for text in (each["summary"], each["reason"] or "。"))


def test_a_line_is_followed_on_the_board_and_stops_before_any_card_is_drawn(server):
    table = server.open(puzzles.needs_dispatching())
    start = {key: value for key, value in analysis(server, table, samples=32).items() if key in ("step", "position")}

    def so_far(*moves, **more):
        return server.post(table, "analysis/line", moves=moves, **start | more).json()

    assert so_far("drive osaka") == {"moves": ["drive osaka"], "finished": False, "rewind": 0}
    scene = server.play(table, "drive osaka")
    assert so_far("end", "draw paris") == {"moves": ["drive osaka", "end"], "finished": True, "rewind": 1}
    assert so_far("drive seoul", rewind=1)["moves"] == ["drive seoul"]
    assert "Paris" in so_far("drive paris")["error"]
    assert server.scene(table)["revision"] == scene["revision"]
    for wrong in ({"step": 99}, {"position": "another"}):
        assert "has left the position" in so_far(**wrong)["error"]
    server.play(table, "end")
    assert "has left the position" in so_far()["error"]


def test_tables_with_secrets_or_without_free_advice_have_no_analysis(server):
    daily = server.api.post("daily/2027-01-01/pandemic", json={}).json()["id"]
    refusals = {
        server.new("pandemic", private_hands=True): "private hands",
        server.new("pandemic", private_hands=True, bots=[None, "casual"]): "private hands",
        daily: "daily deal",
        server.api.post("lessons/pandemic", json={}).json()["id"]: "guided game",
        gather(server)[0].table: "played online",
    }
    for table, words in refusals.items():
        for route, body in (("", {}), ("/line", {"revision": 1, "step": 0, "position": ""})):
            assert words in server.api.post(f"tables/{table}/analysis{route}", json=body).json()["error"]
        assert "until the game is over" in server.api.post(f"tables/{table}/analysis/table", json={"step": 0}).text


def test_a_turn_of_a_finished_game_opens_as_a_table_with_what_was_played(server):
    game, bot = vallum.new_game("rome-must-fall", seed=5), vallum.bot("random")
    while not game.outcome:
        game.play(bot.choose(game))
    table, step = server.open(game), next(n for n, made in enumerate(game.history) if made.seat)
    opened = server.api.post(f"tables/{table}/analysis/table", json={"step": step}).json()
    assert server.scene(opened["id"])["summary"]["practice"] == "analyse"
    last = analysis(server, opened.pop("id"), **opened)["lines"][-1]
    assert (last["source"], last["moves"]) == (
        "played",
        [made.notation for made in game.history[step:]][: last["given"]],
    )
    for wrong in (0, 9999):
        assert "nobody had a decision" in server.api.post(f"tables/{table}/analysis/table", json={"step": wrong}).text


class CountingThinker(BrowserThinker):
    """It runs the work again after each search, as a browser does, but searches here."""

    searches = 0

    async def prepare(self, game):
        pass

    async def _search(self, game, make_call):
        self.searches += 1
        return Planner.shipped(game)._run(make_call(Planner.shipped(game)))


def test_in_a_browser_more_samples_and_another_line_cost_only_what_is_new():
    table = table_from_record(puzzles.needs_dispatching().record().encode())
    thinker, analyses = CountingThinker(None), Analyses()

    def ask(memory, **request):
        thinker.searches = 0
        return asyncio.run(memory.ask(thinker, table, Analyse(**request)))

    first = ask(analyses, samples=128)
    lines = len(first["lines"])
    assert thinker.searches - lines in (1, 2)  # for the hints, and for runners-up if those are too few
    request = {"samples": 256, "position": first["position"], "lines": [["drive osaka", "drive taipei", "end"]]}
    more = ask(analyses, **request)
    assert thinker.searches == lines + 2
    assert more == ask(Analyses(), **request)
