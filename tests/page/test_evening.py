"""An evening online: what waits is in view, a host can be replaced, and a player can come back."""

from pathlib import Path

import puzzles
import pytest
from friends import Friend, gather, gather_at
from playwright.sync_api import expect

from page.test_bots import sit_with_bots
from page.test_online import arrive

SAMPLES = Path(__file__).parents[1] / "samples"
COVERS = {
    "hint": lambda player: player.press("Hint"),
    "dialog": lambda player: player.press("Settings and help"),
    "chat": lambda player: player.click(".talk-button"),
    "team": lambda player: player.click('[data-opens="team"]'),
    "event": lambda player: player.click('[data-event="airlift"]'),
}


@pytest.mark.parametrize("cover", COVERS)
def test_a_request_can_be_answered_whatever_is_open(sit_down, server, cover):
    seats = [{"role": "medic", "city": "delhi", "hand": []}, {"role": "scientist", "city": "delhi"}]
    seats[1]["hand"] = ["delhi", "airlift"]
    ada, friend = gather_at(server, puzzles.pandemic(seats))
    bo = arrive(sit_down(phone=True), friend)
    COVERS[cover](bo)
    expect(bo.page.locator(".awaited")).to_have_count(0)
    ada.plays("take delhi p2")
    bar = bo.page.locator("dialog .awaited" if cover == "dialog" else ".awaited").last
    expect(bar).to_contain_text("may Ada take Delhi")
    bar.get_by_role("button", name="Yes").click()
    ada.waits_until(lambda scene: scene["position"]["seats"][0]["hand"] == ["delhi"])


def test_a_turn_that_comes_while_a_dialog_is_open_is_announced_in_it(sit_down, server):
    ada, friend = gather(server, roles=["medic", "scientist"], seed="3")
    bo = arrive(sit_down(), friend)
    bo.press("Settings and help")
    for each in (ada, friend):
        each.does("preferences", pauses="none")
    ada.plays("end")
    bo.sees("dialog .awaited", "Your turn")
    bo.press("Show")
    expect(bo.page.locator("dialog")).to_have_count(0)


def test_a_pause_and_a_discard_are_announced_in_a_dialog(sit_down, server):
    hand = ["delhi", "paris", "essen", "lima", "tokyo", "osaka", "airlift"]
    seats = [
        {"role": "medic", "city": "cairo", "hand": ["cairo"]},
        {"role": "scientist", "city": "cairo", "hand": hand},
    ]
    ada, friend = gather_at(server, puzzles.pandemic(seats))
    friend.does("preferences", pauses="all", always_allow=["card"])
    bo = arrive(sit_down(), friend)
    bo.press("Settings and help")
    ada.plays("give cairo p2")
    bo.sees("dialog .awaited", "discard")
    friend.plays("discard lima")
    expect(bo.page.locator(".awaited")).to_have_count(0)
    ada.plays("end")
    bo.sees("dialog .awaited", "paused for your Events")


def test_a_bots_request_stays_in_view_with_a_hint_open(player):
    sit_with_bots(player, puzzles.needs_a_card(), 0)
    player.sees(".prompt", "may Medic take Delhi")
    player.press("Hint")
    player.sees(".awaited", "may Medic take Delhi")
    player.press("Yes")
    player.sees(".prompt", "You win")


def test_three_friends_outlast_their_host_and_play_again(sit_down, server):
    first, second = gather(server, start=False, patience=0, private_hands=True)
    third = Friend(server, first.table).joins("Cy")
    ada, bo, cy = arrive(sit_down(), first), arrive(sit_down(phone=True), second), arrive(sit_down(), third)
    ada.press("Call it off")
    ada.press("Cancel")
    ada.press("Add a seat")
    expect(ada.page.get_by_label("Remove seat 3")).to_be_visible()
    cy.press("Sit here")
    expect(ada.page.get_by_label("Remove seat 3")).to_have_count(0)
    ada.press("Start")
    cy.click(".talk-button")
    cy.press("People")
    cy.press("Leave")
    expect(cy.page.locator("dialog").last).to_contain_text("will see its hand")
    assert first.room["seats"][2]["person"] == third.person
    cy.press("Give up the seat")
    bo.sees('[data-absent="p3"]', "Nobody is playing")
    cy.click('[data-absent="p3"] .button')
    expect(bo.page.locator('[data-absent="p3"]')).to_have_count(0)

    ada.page.goto("about:blank")
    bo.sees('[data-absent="p1"]', "Ada, who is away")
    bo.press("Become the host")
    bo.press("Find a stand-in")
    bo.press("Abandon this game")
    bo.page.locator("dialog").last.locator(".primary").click()
    bo.page.locator("dialog.ending").wait_for()
    bo.press("Play again")
    cy.sees("dialog.ending", "Go to the next game")
    cy.press("Go to the next game")
    cy.sees(".lobby", "Bo starts the game")
    bo.press("Start")
    cy.sees('.side [data-seat="p3"]', "Cy")
    assert cy.table == first.room["next_table"]


def test_a_player_who_comes_back_is_told_what_they_missed_once(sit_down, server):
    ada, friend = gather(server, roles=["medic", "scientist"], seed="3")
    for each in (ada, friend):
        each.does("preferences", pauses="none")
    ada.does("chat", text="Welcome")
    bo = arrive(sit_down(phone=True), friend)
    bo.sees(".talk-button b", "1")
    bo.click(".talk-button")
    expect(bo.page.locator(".talk-button b")).to_have_count(0)
    bo.page.goto(f"{server.url}#/")
    row = f'a[href="#/online/{ada.table}"]'
    bo.sees(row, "Waiting for Ada")
    ada.plays("drive chicago", "end")
    ada.does("chat", text="Over to you")
    ada.waits_until(lambda scene: scene["room"]["waiting_for"] == ["p2"])
    bo.page.reload()
    bo.sees(row, "Your turn")
    bo.click(row)
    bo.sees(".missed li", "to Chicago")
    expect(bo.page.locator(".talk-button b")).to_have_text("1")
    bo.click(".missed .icon-button")
    bo.page.reload()
    bo.sees(".talk-button b", "1")
    expect(bo.page.locator(".missed")).to_have_count(0)


def test_a_guests_list_leads_to_a_next_game_that_began_without_them(sit_down, public):
    ada, friend = gather(public, first="p2")
    bo = arrive(sit_down(phone=True, at=public), friend)
    bo.page.goto("about:blank")
    ada.does("abandon")
    given = ada.does("again")
    Friend(public, given["id"], given["key"]).does("start")
    bo.page.goto(public.url)
    bo.sees(".listed", "Your turn")
    bo.click(".listed")
    bo.sees(".prompt", "Bo has 4 actions left")
    bo.page.goto("about:blank")


def test_a_take_back_after_the_end_is_asked_about_in_the_end_screen(sit_down, server):
    ada, friend = gather_at(server, puzzles.needs_a_card(), take_backs=True)
    friend.does("preferences", always_allow=["card"])
    ada.plays("drive delhi", "take delhi p2", "drive kolkata")
    ada.plays("cure black")
    bo = arrive(sit_down(), friend)
    bo.page.locator("dialog.ending").wait_for()
    friend.does("undo")
    page = arrive(sit_down(phone=True), ada)
    page.sees("dialog.ending .awaited", "Bo")
    page.press("Yes")
    bo.sees(".prompt", "Ada has 1 action left")


def test_what_a_browser_noted_in_version_1_is_read(player, server):
    ada, friend = gather(server, start=False)
    friend.does("chat", text="Hello")
    ada.does("start")
    for text in ("One", "Two"):
        ada.does("chat", text=text)
    player.page.goto(server.url)
    sample = (SAMPLES / "seen-1.json").read_text("utf-8")
    player.page.evaluate("([name, seen]) => localStorage.setItem(name, seen)", [f"vallum:/:seen.{ada.table}", sample])
    arrive(player, friend).sees(".talk-button b", "1")
    player.sees(".missed", "Next to play: Ada")
