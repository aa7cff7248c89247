"""Reading a city, choosing the way there and who goes, and the action bar on a phone."""

import random

import matches
import pytest
from explorer import GAMES, family, varied_moments
from playwright.sync_api import expect

from page.test_gestures import rome
from page.test_table import moves_made, pandemic


def go(player, selector=".way"):
    before = player.revision
    player.click(selector)
    player.settle(before)


def test_a_finger_reads_any_city_for_free_and_then_confirms(sit_down):
    player = sit_down(phone=True)
    player.open(pandemic(cubes={"madrid": {"blue": 2}}))
    for city, shown in [("washington", "Drive 1 action"), ("madrid", "Go 3 actions")]:
        player.point_at(city)
        expect(player.page.locator(".way")).to_have_text([shown])
    player.sees(".about-selected", "2 blue")
    player.point_at("madrid")
    expect(player.page.locator(".way")).to_have_count(0)
    player.point_at("moscow")
    player.sees(".why", "Too far for 4 actions; a flight takes that city's card, or the Atlanta card.")
    assert moves_made(player) == []
    player.point_at("madrid")
    go(player)
    assert moves_made(player) == ["drive washington", "drive new-york", "drive madrid"]


def test_a_finger_confirms_the_city_of_an_event(sit_down):
    player = sit_down(phone=True)
    player.open(pandemic(["government-grant"]))
    player.click('[data-event="government-grant"]')
    player.click('[data-choice="standard"]')
    for city in ("miami", "chicago"):
        player.point_at(city)
    assert moves_made(player) == []
    go(player, '[data-choice="chicago"]')
    assert moves_made(player) == ["play government-grant chicago"]


def test_a_city_next_door_can_be_flown_to(player):
    player.open(pandemic(["washington", "atlanta"]))
    player.point_at("washington")
    expect(player.page.locator(".way")).to_have_count(3)
    go(player, '[data-choice="direct washington"]')
    assert moves_made(player) == ["direct washington"]


def test_a_second_click_on_a_city_takes_the_free_way(player):
    player.open(pandemic(["washington"]))
    player.point_at("washington")
    go(player, '[data-city="washington"] .target')
    assert moves_made(player) == ["drive washington"]


def test_roma_says_why_the_legions_stay_behind(player):
    player.open(rome(legions={"genua": 2}, caput_mundi=True))
    player.point_at("roma")
    player.sees(".why", "no legion may come to Roma")
    assert moves_made(player) == []
    go(player)
    assert player.game.position()["legions"] == {"genua": 2}


def test_who_goes_is_chosen_afresh_for_each_journey(sit_down):
    player = sit_down(phone=True)
    player.open(rome("regina-foederata", cubes={"genua": {"white": 1}}, legions={"genua": 3, "mediolanum": 1}))
    player.point_at("mediolanum")
    player.click('[data-band="white"]')
    expect(player.page.locator(".escort :checked")).to_have_value("2")
    go(player)
    player.point_at("genua")
    player.sees('[data-band="white"]', "0")
    go(player)
    position = player.game.position()
    assert (position["cubes"], position["legions"]) == ({"mediolanum": {"white": 1}}, {"genua": 4})


def test_the_dispatcher_moves_another_pawn_once_and_then_their_own(player):
    seats = [{"role": "dispatcher"}, {"role": "medic", "city": "tokyo"}]
    player.open(matches.from_position({"game": "pandemic", "seats": seats}))
    player.make(player.game, "drive osaka p2")
    player.click_city("washington")
    player.sees(".prompt", "2 actions left")
    assert [seat["city"] for seat in player.game.position()["seats"]] == ["washington", "osaka"]


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
@pytest.mark.parametrize("name", GAMES)
def test_legal_moves_of_random_positions_are_made_by_pointing(name, phone, sit_down):
    player, rng = sit_down(phone=phone), random.Random(phone)
    games = [game.copy() for game, _ in varied_moments(name) if game.awaiting == "decision"]
    for game in rng.sample(games, 8):
        moves = [str(move) for move in game.legal_moves()]
        kind = rng.choice(sorted({family(move) for move in moves}))
        move = rng.choice([move for move in moves if family(move) == kind])
        player.open(game)
        player.make(game, move)
        assert player.game.history[len(game.history)].notation == move


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_the_fullest_action_bars_fit_a_phone(sit_down, locale):
    player = sit_down(phone=True, locale=locale)
    for role, other, buttons in [("praefectus-classis", "vestalis", 9), ("vestalis", "consul", 9)]:
        player.open(rome(role, other=other, legions={"genua": 3}))
        boxes = [each.bounding_box() for each in player.page.locator(".dock button").all()]
        assert len(boxes) == buttons
        for box in boxes:
            assert min(box["width"], box["height"]) >= 44
            assert 0 <= box["x"] <= 390 - box["width"]
        top = min(box["y"] for box in [*boxes, player.page.locator(".prompt").bounding_box()])
        assert max(box["y"] + box["height"] for box in boxes) - top <= 120  # and the dock's own margins
        overflows = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"
        assert player.page.locator(".dock button, .actions").evaluate_all(overflows) == []
