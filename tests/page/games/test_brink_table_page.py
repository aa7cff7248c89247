"""On the Brink at a real table, in the editor and online."""

import matches
from playwright.sync_api import expect

from page.test_coach import at_the_table
from page.test_companion_page import real_table, tap
from page.test_online import two_at


def choose(player, name):
    player.page.get_by_role("radio", name=name, exact=True).check()


def tick(player, name):
    player.page.get_by_role("checkbox", name=name).click()


def test_the_new_cards_and_a_tie_for_the_strain_are_entered_by_touch(sit_down):
    player = sit_down(phone=True)
    seats = [{"role": "medic"}, {"role": "troubleshooter"}]
    fields = {"mutation": True, "virulent_strain": True, "actions": 0, "difficulty": "standard"}
    player.visit(real_table(player.server, seats=seats, **fields))
    picks = ["mutation-threatens", "epidemic", "cairo", "slippery-slope", "lima", "yellow"]
    for pick in [*picks, "mutation-1", "tokyo", "lima"]:
        tap(player, f'[data-pick="{pick}"]')
    position = at_the_table(player).position()
    assert (position["strain"], position["step"], position["cubes"]["tokyo"]) == ("yellow", "look", {"purple": 1})
    player.sees(".instructions", "Mark yellow as the Virulent Strain.")


def test_the_editor_takes_over_the_form_s_options_and_its_position_is_corrected(sit_down):
    player = sit_down(phone=True)
    player.page.goto(player.server.url)
    player.click('[data-game="pandemic"]')
    for option in ("On the Brink", "Mutation"):
        player.page.get_by_role("checkbox", name=option).check()
    player.page.get_by_role("link", name="Set up a position").click()
    player.press("Purple: one more")
    choose(player, "Players")
    choose(player, "5")
    player.page.get_by_label("Role of player 2").select_option("field-operative")
    choose(player, "Tracks")
    player.page.get_by_label("Hand limit").select_option("6")
    choose(player, "Brink")
    for option in ("Virulent Strain", "Unacceptable Loss"):
        tick(player, option)
    player.sees("footer [role=status]", "the strain's colour")
    choose(player, "Red")
    player.press("Blue: one more")
    player.page.get_by_role("group", name="Commercial Travel Ban").get_by_role("radio", name="3").check()
    assert player.serious_faults() == []
    player.click('footer .primary[aria-disabled="false"]')
    player.page.locator("[data-table]").wait_for()
    position = player.game.position()
    wanted = {"hand_limit": 6, "strain": "red", "strain_cubes_lost": 4, "travel_ban": "p3", "hidden_events": 9}
    assert {name: position[name] for name in wanted} == wanted
    assert (position["cubes"], position["seats"][1]["samples"]) == ({"atlanta": {"purple": 1}}, {"blue": 1})

    table = player.table
    player.page.goto(f"{player.server.url}#/correct/{table}")
    choose(player, "Brink")
    tick(player, "Mutation Spreads")
    player.press("Go on from here")
    player.page.locator(f'[data-table="{table}"]').wait_for()
    assert {*position["unseen"]} - {*player.game.position()["unseen"]} == {"mutation-spreads"}
    player.expect_refusals()


def test_the_editor_puts_exactly_the_chosen_events_in_the_deck(player):
    player.page.goto(f"{player.server.url}#/editor/fall-of-rome")
    player.page.get_by_label("City", exact=True).and_(player.page.locator("select")).select_option("carnuntum")
    player.press("Huns: one more")
    choose(player, "Tracks")
    tick(player, "Events in the deck")
    tick(player, "Carpe Diem")
    player.click('footer .primary[aria-disabled="false"]')
    player.page.locator("[data-table]").wait_for()
    position = player.game.position()
    assert (position["events"], position["hidden_events"]) == (["carpe-diem"], 0)
    assert "carpe-diem" in position["unseen"]
    player.expect_refusals()  # of the empty board


def test_a_followed_deck_asks_for_the_bottom_card_after_a_mutation_card(sit_down):
    player = sit_down(phone=True)
    player.page.goto(f"{player.server.url}#/deck/on-the-brink")
    player.click('[role="switch"]:has-text("Mutation")')
    for count, pick in enumerate(["lima", "paris", "mutation-1", "cairo"], 1):
        player.page.locator(f'[data-entries="{count}"]').wait_for()
        if pick == "paris":
            choose(player, "Epidemic")
        if pick == "cairo":
            expect(player.page.get_by_role("radio", name="Purple")).to_be_checked()
        player.click(f'[data-pick="{pick}"]')
    player.sees(".layers", "1 Epidemic so far")
    player.sees('.layers details:has-text("Discards")', "Cairo")


def test_online_the_epidemiologist_asks_for_a_card_and_a_new_role_needs_consent(sit_down, server):
    seats = [{"role": "epidemiologist", "hand": ["new-assignment"]}, {"role": "medic", "hand": ["lima", "paris"]}]
    game = matches.from_position({"game": "pandemic", "on_the_brink": True, "seats": seats, "difficulty": "heroic"})
    ada, bo = two_at(sit_down, server, game, private_hands=True)
    ada.click('[data-action="obtain"]')
    ada.click(".choices [data-choice]")
    before = ada.revision
    bo.click('.dock button:has-text("Lima")')
    ada.settle(before)
    ada.click('[data-event="new-assignment"]')
    for choice in ("standard", "p2", "generalist"):
        ada.click(f'[data-choice="{choice}"]')
    bo.sees(".dock", "may Ada make you the Generalist")
    before = bo.revision
    bo.press("Yes")
    bo.settle(before)
    assert [(seat["role"], seat["hand"]) for seat in bo.game.position()["seats"]] == [
        ("epidemiologist", ["lima"]),
        ("generalist", ["paris"]),
    ]
