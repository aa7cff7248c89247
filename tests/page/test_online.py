"""Friends at an online table, each in a browser of their own."""

import random

import puzzles
import pytest
from friends import Friend, gather, gather_at
from playwright.sync_api import expect

from page.player import parts_of

HIDE = """hidden => {
    Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
    document.dispatchEvent(new Event('visibilitychange'));
}"""


def arrive(player, friend):
    """By their own link, as on a second device."""
    player.page.goto(f"{player.server.url}#/online/{friend.table}/{friend.key}")
    player.page.locator(".table, .lobby").wait_for()
    assert friend.key not in player.page.url
    return player


def two_at(sit_down, server, game, **options):
    friends = gather_at(server, game, **options)
    return [arrive(sit_down(phone=phone), friend) for phone, friend in zip((False, True), friends, strict=True)]


def invite(host, guests, game):
    host.page.goto(host.server.url)
    host.click(f'[data-game="{game}"]')
    for choice in ("Online", "3"):
        host.page.get_by_role("radio", name=choice, exact=True).check()
    host.page.get_by_label("Your name").fill("Ada")
    host.click("dialog summary")
    host.page.get_by_label("Seed").fill("4")
    host.press("Make the table")
    link = host.page.get_by_label("The table's link")
    expect(link).not_to_have_value("")
    for guest, name in zip(guests, ("<b>Bo</b>", "Cy"), strict=True):
        guest.page.goto(link.input_value())
        guest.page.get_by_label("Your name").fill(name)
        guest.press("Join")
        expect(guest.page.locator(".seats select")).to_have_count(1)


@pytest.mark.parametrize(("name", "role"), [("pandemic", "scientist"), ("fall-of-rome", "consul")])
@pytest.mark.long
def test_three_browsers_meet_in_a_lobby_and_finish_a_game(sit_down, server, name, role):
    players = host, *guests = sit_down(), sit_down(phone=True), sit_down()
    invite(host, guests, name)
    guests[0].page.get_by_label("Role of player 2").select_option(role)
    host.sees('[data-seat="p2"] .role', role.capitalize())
    host.press("Start")
    for player in players:
        player.page.locator(".table").wait_for()
        friend = Friend(server, host.table, player.page.evaluate(f"localStorage['vallum:/:key.{host.table}']"))
        friend.does("preferences", pauses="all", always_allow=["pawn", "card"])
    rng, movers = random.Random(1), set()

    def is_at_rest(scene):
        return scene["status"] != "playing" or scene["room"]["waiting_for"]

    while (scene := friend.waits_until(is_at_rest))["status"] == "playing":
        game = host.game
        if friend.scene["edition"] != scene["edition"]:
            continue
        seat = scene["room"]["waiting_for"][0]
        player = players[int(seat[1]) - 1]
        player.page.locator(f'.table[data-busy="false"][data-revision="{scene["revision"]}"]').wait_for()
        moves = [str(move) for move in game.legal_moves() if move.seat == seat and not str(move).startswith("play")]
        if "continue" in map(str, game.legal_moves()):
            player.click('[data-move="continue"]')
            friend.waits_until(lambda now, edition=scene["edition"]: now["edition"] > edition)
            continue
        steps = [move for move in moves if parts_of(game, move)["verb"] in ("drive", "march", "end")]
        player.make(game, "end" if "end" in moves and rng.random() < 0.7 else rng.choice(steps or moves))
        movers.add(seat)
    assert movers == {"p1", "p2", "p3"}
    for player in players:
        player.sees("dialog.ending", "Seed 4")
    host.sees(".log-lines", "<b>Bo</b>")


def test_a_card_is_asked_for_and_given(sit_down, server):
    ada, bo = two_at(sit_down, server, puzzles.needs_a_card())
    ada.make(ada.game, "drive delhi")
    ada.click('[data-action="share"]')
    if ada.page.locator("[data-choice]").count():
        ada.click("[data-choice]")
    ada.sees(".prompt", "Waiting for Bo")
    bo.page.reload()
    bo.sees(".prompt", "may Ada take Delhi from your hand?")
    bo.press("Yes")
    ada.sees(".log-lines", "Bo passes Delhi to Ada")


def test_a_suggestion_is_accepted_with_a_click_and_talk_gets_through(sit_down, server):
    ada, bo = two_at(sit_down, server, puzzles.needs_a_card())
    bo.press("Suggest")
    bo.click_city("delhi")
    ada.sees(".suggestion", "Bo suggests drive to Delhi")
    ada.press("Do it")
    bo.sees(".log-lines", "to Delhi")
    bo.press("Point")
    bo.click('.city[data-city="karachi"] .target')
    ada.sees('[data-pin="karachi"]', "Bo")
    ada.click(".talk-button")
    ada.page.get_by_label("Say something").fill("<img src=x> mind Karachi")
    ada.press("Send")
    bo.sees(".fresh", "<img src=x> mind Karachi")
    bo.press("Hold on")
    ada.sees(".prompt", "Hold on, says Bo")
    bo.press("Go on")
    ada.sees(".prompt", "Ada has 3 actions left")


def test_advice_waits_for_an_invitation(sit_down, server):
    ada, bo = two_at(sit_down, server, puzzles.needs_a_card(), advice_by_invitation=True)
    suggest = bo.page.get_by_role("button", name="Suggest")
    expect(suggest).to_have_attribute("aria-disabled", "true")
    ada.page.get_by_label("Your goal for this turn").fill("Cure black")
    ada.press("Ask for advice")
    bo.sees(".remark", "Cure black")
    expect(suggest).to_have_attribute("aria-disabled", "false")


def test_a_hidden_tab_says_when_it_is_its_turn(sit_down, server):
    ada, bo = gather(server, roles=["medic", "scientist"], seed="3")
    page = arrive(sit_down(), bo).page
    page.evaluate(HIDE, True)
    expect(page).to_have_title("Pandemic · Vallum")
    for friend in (ada, bo):
        friend.does("preferences", pauses="none")
    ada.plays("end")
    expect(page).to_have_title("● Your turn · Pandemic · Vallum")
    page.evaluate(HIDE, False)
    expect(page).to_have_title("Pandemic · Vallum")


def test_the_host_gives_an_abandoned_seat_to_a_bot(sit_down, server):
    ada, _ = gather_at(server, puzzles.needs_a_card())
    host = arrive(sit_down(), ada)
    host.click(".talk-button")
    host.press("People")
    expect(host.page.locator('dialog [data-seat="p2"]').get_by_label("away")).to_be_visible()
    host.page.get_by_label("Who plays seat 2").select_option("casual")
    ada.waits_until(lambda scene: scene["room"]["seats"][1]["bot"] == "casual")


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_the_lobby_and_the_talk_are_accessible(sit_down, server, phone):
    ada, _ = gather(server, start=False, advice_by_invitation=True)
    host = arrive(sit_down(phone=phone, reduced_motion="reduce"), ada)
    assert host.serious_faults() == []
    host.press("Start")
    host.click(".talk-button")
    assert host.serious_faults() == []
    host.press("People")
    assert host.serious_faults() == []
