"""Bots and hints on the page. Whether the worker has finished compiling makes no difference to these."""

import re
from contextlib import closing

import puzzles
import pytest
from playwright.sync_api import expect

from vallum.service.storage.store import Store
from vallum.tables.model import Settings
from vallum.tables.table import Table


def sit_with_bots(player, game, *bots):
    table = Table.around(game, [], Settings(), dict.fromkeys(bots, "expert"))
    with closing(Store(player.server.folder)) as store:
        store.add(table.stored)
    player.visit(table.stored.id)


def moves(player):
    return [step.notation for step in player.game.history if step.seat]


def test_a_bot_chosen_on_the_home_page_takes_its_turn_and_says_what_it_is_doing(player):
    page = player.page
    page.goto(player.server.url)
    player.click('[data-game="pandemic"]')
    for choice in ("Me and bots", "Casual"):
        page.get_by_role("radio", name=choice, exact=True).check()
    player.click("dialog summary")
    page.get_by_label("Role of player 1").select_option("medic")
    page.get_by_label("Role of player 2").select_option("scientist")
    page.get_by_label("First player").select_option("p2")
    page.get_by_label("Seed").fill("2")
    player.press("Start")
    player.sees(".prompt", "Medic has 4 actions left")
    expect(page.locator('[data-seat="p2"]').get_by_label("Casual bot")).to_be_visible()
    player.sees(".speech", "Scientist:")
    assert {step.seat for step in player.game.history} == {None, "p2"}


@pytest.mark.parametrize(("reply", "ending"), [("Yes", "You win"), ("Always allow", "You win"), ("No", "You lose")])
def test_a_bot_asks_for_a_card_and_the_question_survives_a_reload(player, reply, ending):
    sit_with_bots(player, puzzles.needs_a_card(), 0)
    player.sees(".prompt", "may Medic take Delhi from your hand?")
    player.page.reload()
    assert moves(player) == []
    player.press(reply)
    player.sees(".prompt", ending)


def test_a_bot_moves_at_a_pace_and_can_be_paused(sit_down):
    player = sit_down(speed="slow")
    sit_with_bots(player, puzzles.needs_a_card(), 0)
    player.sees(".prompt", "may Medic take Delhi")
    with player.in_no_time():
        player.press("Yes")
        player.press("Pause")
        player.page.clock.run_for(10_000)
        assert moves(player) == []
        player.press("Go on")
        player.page.clock.run_for(2_000)
        player.sees(".prompt", "Medic has 3 actions left")
        assert moves(player) == ["drive delhi"]
    player.sees(".prompt", "You win")


def test_a_bots_turn_stops_for_a_persons_event(sit_down):
    player = sit_down(pauses="matters")
    sit_with_bots(player, puzzles.on_the_brink(1), 0)
    player.sees(".prompt", "about to be infected")
    player.click('[data-event="one-quiet-night"]')
    player.click('[data-choice="standard"]')
    player.sees(".prompt", "Medic has 4 actions left")


@pytest.mark.parametrize("phone", [False, True])
def test_a_hint_is_drawn_and_played_by_steps_and_then_at_once(sit_down, phone):
    player = sit_down(phone=phone)
    page = player.page
    player.open(puzzles.needs_a_card())
    expect(page.locator(".hint-marks, .chance-bar")).to_have_count(0)
    player.press("Hint")
    player.sees(".hint-choice", "100% to winWinning the game; curing black")
    expect(page.locator(".hint-arrow")).to_have_count(2)
    player.press("Next step")
    player.sees(".hint-steps li", "take Delhi from Dispatcher")
    assert moves(player) == ["drive delhi"]
    player.press("Play it all")
    player.sees(".prompt", "You win")


def test_the_bar_shows_the_teams_chances_once_it_is_asked_for(player):
    player.open(puzzles.needs_a_card())
    player.press("Settings and help")
    player.page.get_by_role("radio", name="Show a bar").check()
    player.press("Close")
    player.sees(".chance-bar", "100%")
    player.click_city("bangkok")
    expect(player.page.locator(".chance-bar b")).to_have_text(re.compile(r"^~?0%$"))
