"""Roma Caput Mundi in the new-game form, at the table and in the editor."""

import matches
import pytest
from playwright.sync_api import expect


def revolts_to_come(player):
    return sum(pile["revolt"] for pile in player.game.position()["piles"])


@pytest.mark.parametrize("phone", [False, True])
def test_legendary_comes_and_goes_with_the_variant(sit_down, phone):
    player = sit_down(phone=phone)
    page = player.page
    page.goto(player.server.url)
    player.click('[data-game="fall-of-rome"]')
    variant, legendary = page.get_by_label("Roma Caput Mundi"), page.get_by_role("radio", name="Legendary")
    variant.check()
    legendary.check()
    variant.uncheck()
    expect(legendary).to_have_count(0)
    expect(page.get_by_role("radio", name="Heroic")).to_be_checked()
    variant.check()
    legendary.check()
    player.press("Start")
    assert (revolts_to_come(player), player.game.position()["forts"]) == (7, [])


def test_a_barbarian_at_romas_gates_is_foretold_and_told(player):
    seats = [{"role": "consul", "city": "tyras"}, {"role": "mercator", "city": "londinium"}]
    board = {"game": "fall-of-rome", "seats": seats, "cubes": {"genua": {"orange": 1}}, "caput_mundi": True}
    player.open(matches.from_position(board | {"barbarian_deck": [["roma/orange"]], "forts": []}, seed=1))
    player.press("Odds")
    player.page.locator(".odds-tag.dangerous").first.wait_for()
    player.page.locator('[data-city="roma"] .target').hover()
    player.sees("body", "In danger of Decline from Roma (orange) 100%")
    player.press("End turn")
    player.press("End turn")
    player.sees(".turned-away", "reach the gates of Roma: Decline is 1 of 8.")


def test_the_editor_sets_the_revolts_and_events_from_the_difficulty_and_players(sit_down):
    player = sit_down(phone=True)
    page = player.page
    page.goto(f"{player.server.url}#/editor/fall-of-rome")
    player.click('[data-city="genua"] .target')
    page.get_by_role("button", name="Vandals: one more").click()
    page.get_by_role("radio", name="Players").check()
    page.get_by_role("radio", name="5").first.check()
    page.get_by_role("radio", name="Tracks").check()
    page.get_by_role("radio", name="Standard").check()
    page.get_by_label("Roma Caput Mundi").check()
    expect(page.get_by_role("radio", name="Standard")).to_be_checked()
    page.locator('footer .primary[aria-disabled="false"]').click()
    page.locator("[data-table]").wait_for()
    position = player.game.position()
    assert (revolts_to_come(player), position["hidden_events"], position["forts"]) == (5, 8, [])
    player.expect_refusals()
