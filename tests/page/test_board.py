"""What a look at the board tells: the pieces, the dangers, the turn and the goals, on a laptop and on a phone."""

import itertools
import math

import matches
import pytest
from explorer import GAMES
from playwright.sync_api import expect

from page.test_for_everyone import boxes, crowded
from vallum.engine.registry import rules_of

CARD_GAMES = ["pandemic", "fall-of-rome"]
SCREENS = pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
FULL = {"pandemic": {"lima": "yellow", "tokyo": "red"}, "fall-of-rome": {"corduba": "black", "sinope": "blue"}}


def late(name):
    """Full cities and pawns at the far ends of the map, a colour settled, and three cards toward another."""
    cubes = {city: {colour: 3} for city, colour in FULL[name].items()}
    if name == "pandemic":
        places = {"medic": "sydney", "scientist": "san-francisco", "researcher": "essen"}
        hand, cubes = ["cairo", "delhi", "tehran"], cubes | {"paris": {"blue": 2}}
        fields = {"cured": ["blue"], "stations": ["sydney"]}
    else:
        places = {"consul": "tingi", "mercator": "eburacum", "vestalis": "tyras"}
        hand, cubes = ["tingi/black", "cesarea/black", "carthago/black"], cubes | {"narona": {"white": 3}}
        fields = {"allies": ["blue"], "forts": ["tingi"], "legions": {"narona": 1, "tingi": 2}}
    seats = [{"role": role, "city": city} for role, city in places.items()]
    seats[0]["hand"] = hand
    return matches.from_position({"game": name, "seats": seats, "cubes": cubes, "actions": 3, **fields}, seed=1)


def cities_with(page, selector):
    return set(page.eval_on_selector_all(f".city:has({selector})", "(found) => found.map((city) => city.dataset.city)"))


def overlap(a, b):
    return min(min(a["right"], b["right"]) - max(a["x"], b["x"]), min(a["bottom"], b["bottom"]) - max(a["y"], b["y"]))


def is_within(box, frame):
    gaps = box["x"] - frame["x"], box["y"] - frame["y"], frame["right"] - box["right"], frame["bottom"] - box["bottom"]
    return min(gaps) >= -1


@SCREENS
@pytest.mark.parametrize("name", GAMES)
def test_no_label_or_piece_overlaps_another_on_a_crowded_board(name, phone, sit_down):
    player = sit_down(phone=phone)
    player.open(crowded(name))
    if name != "rome-must-fall":
        player.press("Odds")
        player.page.locator(".odds-key").wait_for(state="attached")
    marks = ".piece, .label, .wrap text, .camp circle, .province circle, .pan-zoom:has(.warped) .zoom"
    found = boxes(player.page, marks)
    assert len(found) > 30
    margin = 3  # a box is larger than the outline within it
    assert [(a["name"], b["name"]) for a, b in itertools.combinations(found, 2) if overlap(a, b) > margin] == []


@pytest.mark.parametrize(("size", "cube"), [((390, 844), 16), ((375, 667), 13), ((844, 390), 14)], ids=str)
@pytest.mark.parametrize("name", CARD_GAMES)
def test_one_look_at_a_phone_shows_the_dangers_the_pawns_the_turn_and_the_goals(name, size, cube, sit_down):
    player = sit_down(phone=True)
    page = player.page
    page.set_viewport_size({"width": size[0], "height": size[1]})
    player.open(late(name))
    (screen,), (board,) = boxes(page, ".table"), boxes(page, ".map-area")
    assert board["width"] * board["height"] > 0.42 * size[0] * size[1]
    assert all(is_within(box, board) for box in boxes(page, ".city .target, .cube, .standing"))
    assert cities_with(page, ".full") == cities_with(page, ".alarm") == set(FULL[name])
    assert min(box["width"] for box in boxes(page, ".city:has(.full) .cube")) >= cube
    assert min(box["height"] for box in boxes(page, ".standing")) >= 1.4 * cube
    assert cities_with(page, ".spotlight") == {late(name).position()["seats"][0]["city"]}
    expect(page.locator(".turn .pips .on")).to_have_count(3)
    expect(page.locator(".goals .black .pips .on")).to_have_count(3)
    expect(page.locator(".goals .blue .settled")).to_be_visible()
    status = boxes(page, ".turn, .goals li, .tool")
    assert all(is_within(box, screen) for box in status)
    assert all(overlap(a, b) <= 0.5 for a, b in itertools.combinations(status, 2))


@pytest.mark.parametrize("height", [844, 664])
@pytest.mark.parametrize("name", CARD_GAMES)
def test_on_a_phone_no_link_runs_through_a_city_and_choosing_one_moves_none(name, height, sit_down):
    player = sit_down(phone=True)
    player.page.set_viewport_size({"width": 390, "height": height})
    player.open(late(name))
    before = boxes(player.page, ".site")
    at = {box["name"].split()[0]: complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in before}
    facts = player.server.api.get("games").json()[name]
    wrapping = [set(pair) for pair in facts.get("wrapping", [])]
    for city, about in facts["cities"].items():
        for end in (other for other in about["neighbours"] if {city, other} not in wrapping):
            for third in at.keys() - {city, end}:
                along = min(1, max(0, ((at[third] - at[city]) / (at[end] - at[city])).real))
                assert abs(at[city] + along * (at[end] - at[city]) - at[third]) > 14, (city, end, third)
    beside = "manila" if name == "pandemic" else "corduba"
    player.click(f'[data-city="{beside}"] .target')
    player.sees(".cost", "1 action")
    assert boxes(player.page, ".site") == before


def test_a_city_that_a_role_protects_has_no_burst_until_the_pawn_leaves(player):
    seats = [{"role": "quarantine-specialist", "city": "bogota"}, {"role": "medic", "city": "essen"}]
    cubes = {"lima": {"yellow": 3}, "tokyo": {"red": 3}}
    player.open(matches.from_position({"game": "pandemic", "seats": seats, "cubes": cubes}, seed=1))
    assert cities_with(player.page, ".full") == cities_with(player.page, ".alarm") == {"tokyo"}
    player.make(player.game, "drive miami")
    assert cities_with(player.page, ".full") == {"lima", "tokyo"}


def test_each_tribe_that_comes_to_a_city_has_its_own_shape_there_and_no_piece_hides_it(sit_down):
    player = sit_down(phone=True)
    player.open(crowded("fall-of-rome"))
    cities = player.server.api.get("games").json()["fall-of-rome"]["cities"]
    shapes = player.page.eval_on_selector_all(
        ".city .shape",
        "(all) => all.map((s) => [s.closest('.city').dataset.city, s.classList[1], s.getAttribute('d')])",
    )
    assert [shape[:2] for shape in shapes] == [[city, tribe] for city in cities for tribe in cities[city]["colours"]]
    assert len({outline for _, _, outline in shapes}) == len({tuple(shape[1:]) for shape in shapes}) == 5
    marks, pieces = boxes(player.page, ".city .shape"), boxes(player.page, ".piece")
    assert min(mark["width"] for mark in marks) >= 5
    assert max(overlap(mark, piece) for mark in marks for piece in pieces) <= 3


@SCREENS
@pytest.mark.parametrize("name", CARD_GAMES)
def test_the_editor_has_cities_large_enough_to_tap_and_marks_the_chosen_one(name, phone, sit_down):
    player = sit_down(phone=phone)
    player.page.goto(f"{player.server.url}#/correct/{player.server.open(late(name))}")
    for city in FULL[name]:
        player.click(f'[data-city="{city}"] .target')
        expect(player.page.locator(".forms select")).to_have_value(city)
        assert cities_with(player.page, ".nameplate.here") == {city}
    expect(player.page.locator(".forms .check")).to_be_in_viewport(ratio=1)
    assert min(min(box["width"], box["height"]) for box in boxes(player.page, ".city .target")) >= 40


def test_zooming_in_marks_the_edges_with_what_went_out_of_sight(sit_down):
    player = sit_down(phone=True)
    player.open(late("pandemic"))
    marks = player.page.locator(".out-of-sight")
    expect(marks).to_have_count(0)
    for _ in range(2):
        player.click(".zoom button")
    expect(marks).to_have_count(5)
    beyond = {mark.get_attribute("data-beyond") for mark in marks.all()}
    assert beyond == {"lima", "tokyo", "sydney", "san-francisco", "essen"}


def test_costs_and_small_chances_wait_to_be_asked_for(player):
    position = late("pandemic").position() | {"infection_deck": [["lima", "paris", "milan", "osaka"]]}
    player.open(matches.from_position(position, seed=1))
    expect(player.page.locator(".cost")).to_have_count(0)
    player.page.locator('[data-city="bangkok"] .target').focus()
    player.sees(".cost", "2 actions")
    player.press("Odds")
    expect(player.page.locator(".odds-tag")).to_have_count(4)
    assert cities_with(player.page, ".odds-tag.dangerous") == {"lima"}


@pytest.mark.parametrize("name", CARD_GAMES)
def test_no_two_roles_have_pawns_of_a_like_colour(name, player):
    player.open(late(name))
    colours = player.page.evaluate(
        """(roles) => roles.map((role) => {
          const pawn = document.querySelector('.pawn');
          pawn.setAttribute('class', `pawn ${role}`);
          return getComputedStyle(pawn.querySelector('.body')).fill.match(/\\d+/g).map(Number);
        })""",
        list(rules_of(name).words.role.names.values()),
    )
    assert min(math.dist(a, b) for a, b in itertools.combinations(colours, 2)) > 90


@pytest.mark.parametrize("height", [844, 664])
def test_rome_must_fall_warns_of_the_losses_that_light_a_fire_or_end_the_game(height, sit_down):
    player = sit_down(phone=True)
    player.page.set_viewport_size({"width": 390, "height": height})
    lost = {"vandals": 5, "visigoths": 3, "franks": 1}
    player.open(matches.from_position({"game": "rome-must-fall", "turn": 10, "fires": 2, "lost": lost}, seed=1))
    player.sees('[data-tracker="vandals"] .peril', "Defeat if lost")
    player.sees('[data-tracker="visigoths"] .peril', "Fire if lost")
    expect(player.page.locator(".peril")).to_have_count(2)
    expect(player.page.locator(".province .full")).to_have_count(2)
    (sheet,) = boxes(player.page, ".sheet")
    assert all(is_within(box, sheet) for box in boxes(player.page, ".tracker, .empire"))
