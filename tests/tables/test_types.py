"""What is really sent has exactly the types from which the page's are generated."""

import json
import random
import time
from functools import cache
from typing import Any

import pytest
from friends import Friend, gather
from pydantic import TypeAdapter

from vallum.engine.registry import rules_of
from vallum.games.fall_of_rome.types import FallOfRomeBoard, FallOfRomeFacts
from vallum.games.on_the_brink.types import BrinkArguments, BrinkBoard
from vallum.games.pandemic.types import PandemicFacts
from vallum.games.pandemic_family.types import CardArguments, CardControls, CardGameBoard, CardOdds
from vallum.games.rome_must_fall.types import (
    DiceArguments,
    DiceBoard,
    DiceControls,
    DiceFacts,
    SheetFiles,
    SolveStatus,
    Survival,
)
from vallum.tables.types.advice import Explanation, Hints, ReviewProgress, ReviewView, TeamChance
from vallum.tables.types.companion import DeckView
from vallum.tables.types.lists import ListedDeck, ListedOnline, TableList, Tally
from vallum.tables.types.online import ChatLine, Here, Link, LobbyScene, OnlineTableScene, Reach, Scene, Takeover
from vallum.tables.types.scene import TableScene

FACTS = {"pandemic": PandemicFacts, "fall-of-rome": FallOfRomeFacts, "rome-must-fall": DiceFacts}
PARTS = {
    "pandemic": (CardGameBoard, CardControls),
    "fall-of-rome": (FallOfRomeBoard, CardControls),
    "rome-must-fall": (DiceBoard, DiceControls),
}
ARGUMENTS = {"pandemic": CardArguments, "fall-of-rome": CardArguments, "rome-must-fall": DiceArguments}
MOVES = 40


class AllBrinkArguments(CardArguments, BrinkArguments):
    pass


VARIANT_PARTS = {"on-the-brink": (BrinkBoard, CardControls)}
ARGUMENTS["on-the-brink"] = AllBrinkArguments

adapter_of = cache(TypeAdapter)


def checked(shape: Any, sent: Any) -> Any:
    """No value may need converting, and a field that the type lacks would be missing when it is written out again."""
    adapter = adapter_of(shape)
    assert adapter.dump_python(adapter.validate_json(json.dumps(sent), strict=True), mode="json") == sent
    return sent


def checked_scene(scene, shape=TableScene):
    for item in scene["news"]:
        if not item["kind"].startswith(("won", "lost")):
            arguments = {name: value for name, value in item.items() if name not in ("kind", "step", "text")}
            checked(ARGUMENTS[scene["game"]], arguments)
    return checked(shape[(PARTS | VARIANT_PARTS)[scene["game"]]], scene)


def fetched(server, path):
    return server.api.get(path).raise_for_status().json()


def some_moves(scene, rng):
    """Those of any one control."""
    if lesson := scene.get("lesson"):
        return lesson["moves"] and lesson["moves"][0]["moves"]
    controls = scene["controls"] or {}
    offers = [*controls.get("buttons", ()), *controls.get("events", {}).values()]
    groups = [scene.get("entry"), *map(controls.get, ("journeys", "asked", "ends", "options"))]
    groups += [[each for each in offer["options"] if "ask" not in each] for offer in offers]
    groups += [[{"moves": ["continue"]}]] if controls.get("window") else []
    groups = list(filter(None, groups))
    return groups and rng.choice(rng.choice(groups))["moves"]


def play_checked(server, table, most=MOVES):
    rng, scene = random.Random(1), checked_scene(server.scene(table))
    for _ in range(most):
        if scene["settings"]["private_hands"]:
            scene = checked_scene(server.scene(table, look=scene["deciding"]))
        if not (moves := some_moves(scene, rng)):
            break
        body = {"revision": scene["revision"], "moves": moves, "look": scene["deciding"]}
        scene = checked_scene(server.api.post(f"tables/{table}/moves", json=body).raise_for_status().json())
    assert scene["revision"] > 5
    return scene


@pytest.mark.parametrize(
    "change", [{"watchers": "1"}, {"watchers": None}, {"watchers": 1, "more": 1}, {}], ids=json.dumps
)
def test_the_check_refuses_a_wrong_or_unknown_or_missing_field(change):
    checked(Here, {"people": [], "watchers": 1})
    with pytest.raises((AssertionError, ValueError)):
        checked(Here, {"people": [], **change})


@pytest.mark.parametrize("game", ARGUMENTS)
def test_the_arguments_of_every_happening_have_types(game):
    named = {name for names in rules_of(game).happening_reader.fields.values() for name in names}
    assert named <= ARGUMENTS[game].__annotations__.keys()


@pytest.mark.parametrize("game", PARTS)
def test_a_game_on_one_screen_and_its_replay(server, game):
    checked(FACTS[game], fetched(server, "games")[game])
    table = server.new(game)
    if game != "rome-must-fall":
        checked(CardOdds, fetched(server, f"tables/{table}/odds"))
    assert play_checked(server, table, most=1000)["outcome"]
    assert checked_scene(fetched(server, f"tables/{table}/replay/3"))["replay"]["caption"]
    checked_scene(fetched(server, f"tables/{table}/moment/0"))
    assert checked(TableList, fetched(server, "tables"))["tables"]
    assert checked(list[Tally], fetched(server, "progress"))


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("pandemic", {"private_hands": True}),
        ("pandemic", {"players": 5, "virulent_strain": True, "mutation": True, "hand_limit": 6}),
        ("fall-of-rome", {"players": 1, "caput_mundi": True}),
        *((game, {"companion": True}) for game in PARTS),
    ],
)
def test_other_tables_on_one_screen(server, game, options):
    play_checked(server, server.new(game, **options), most=2 * MOVES)


@pytest.mark.parametrize("game", ["pandemic", "rome-must-fall"])
@pytest.mark.slow
def test_advice_and_the_review(server, game):
    table = server.new(game)
    if game == "pandemic":
        assert checked(Hints, fetched(server, f"tables/{table}/hints"))["hints"]
        checked(TeamChance, fetched(server, f"tables/{table}/chance"))
    else:
        checked(Survival, fetched(server, f"tables/{table}/survival"))
    play_checked(server, table, most=15)
    server.post(table, "abandon").raise_for_status()
    while "progress" in (review := fetched(server, f"tables/{table}/review")):
        checked(ReviewProgress, review)
        time.sleep(0.1)
    assert checked(ReviewView, review)["turns"]


def test_a_table_with_a_bot(server):
    assert checked_scene(server.scene(server.new("pandemic", players=2, bots=[None, "casual"])))["bots"]


@pytest.mark.parametrize("game", PARTS)
def test_a_tutorial(server, game):
    assert play_checked(server, server.api.post(f"lessons/{game}", json={}).json()["id"])["lesson"]


@pytest.mark.parametrize(
    "options", [{"game": "pandemic"}, {"game": "pandemic", "private_hands": True}, {"game": "fall-of-rome"}]
)
def test_an_online_table_for_scripts_and_for_the_page(server, options):
    scripts, rng = gather(server, start=False, **options), random.Random(1)
    table = scripts[0].table
    pages = [Friend(server, table, key, page=True) for key in (*(each.key for each in scripts), None)]
    checked(LobbyScene, pages[0].scene)
    scripts[0].does("start")
    for each in scripts:
        each.does("preferences", always_allow=["pawn", "card"])
    scripts[0].does("chat", text="Hello")
    for _ in range(MOVES // 4):
        for page in pages:
            checked_scene(page.scene, OnlineTableScene)
        for each in scripts:
            if moves := checked(Scene, each.scene)["moves"]:
                each.post("moves", moves=[rng.choice(moves)])
    assert pages[0].scene["revision"] > 3
    assert checked(list[ChatLine], scripts[0].get("chat").json())
    checked(Link, scripts[0].get("link").json())
    checked(Takeover, scripts[1].get("takeover").json())
    checked(Explanation, scripts[0].get(f"why/{pages[0].scene['news'][-1]['step']}/0").json())
    checked(ListedOnline, scripts[0].get("listing").json())
    checked(TableList, fetched(server, "tables?playing=true"))


def test_decks_sheets_and_the_server(server):
    deck = server.api.post("decks", json={"game": "pandemic"}).json()["id"]
    checked(DeckView, fetched(server, f"decks/{deck}"))
    assert checked(list[ListedDeck], fetched(server, "decks"))
    sheet = checked(SheetFiles, fetched(server, "sheet"))["built_in"]
    checked(SolveStatus, server.api.post("sheet/check", json=sheet).json()["solve"])
    checked(Reach, fetched(server, "server"))
