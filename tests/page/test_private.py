"""Private hands on the page: on one screen, and online."""

import matches
import pytest
from friends import gather_at
from playwright.sync_api import expect

from page.test_online import arrive
from vallum.service.storage.store import Store
from vallum.tables.model import Settings
from vallum.tables.table import Table

BLUE = ["atlanta", "chicago", "essen", "london", "madrid", "milan"]


def at(*hands):
    seats = [{"role": role, "hand": hand} for role, hand in zip(("medic", "researcher"), hands, strict=True)]
    return matches.from_position({"game": "pandemic", "seats": seats}, seed=1)


def sit(player, game, bots=()):
    store, table = Store(player.server.folder), Table.around(game, [], Settings(True), dict.fromkeys(bots, "casual"))
    store.add(table.stored)
    store.close()
    player.visit(table.stored.id)


def shows(player, *cards):
    """Just these Player cards, anywhere on the page."""
    faces = player.page.locator(
        ":is(.hand, .stage) .card:not(.back, .threat, .crisis), .team .stack:not(.in-hand) .chip"
    )
    expect(faces).to_have_count(len(cards))
    for card in cards:
        expect(player.page.locator(".hand")).to_contain_text(card.title())


def test_a_hand_is_on_one_screen_only_when_its_holder_has_asked(player):
    sit(player, at(["lima"], ["forecast", "tokyo"]))
    for _ in range(2):
        player.sees(".prompt", "Over to Medic")
        shows(player)
        player.press("Show my hand")
        shows(player, "lima")
        player.page.reload()

    for dismiss in (lambda: player.page.keyboard.press("Escape"), lambda: player.page.mouse.click(5, 300)):
        player.click('[data-seat="p2"] .face-down')
        player.sees("dialog h2", "Over to Researcher")
        dismiss()
        expect(player.page.locator("dialog")).to_have_count(0)
        shows(player)

    player.click('[data-seat="p2"] .face-down')
    player.sees("dialog h2", "Over to Researcher")
    player.press("Show my hand")
    shows(player, "forecast", "tokyo")
    player.make(player.game, "play forecast")
    while player.game.position()["step"] == "order":
        player.make(player.game, str(player.game.legal_moves()[0]))
    player.sees(".prompt", "Over to Medic")
    shows(player)

    player.press("Show my hand")
    player.make(player.game, "end")
    while player.game.position()["active"] == "p1":
        player.make(player.game, "continue")
    player.sees(".prompt", "Over to Researcher")
    shows(player)


@pytest.mark.parametrize("bots", [(), (1,)])
def test_a_card_is_asked_for_on_one_screen(sit_down, bots):
    player = sit_down(phone=True)
    sit(player, at(["lima"], ["istanbul", "tokyo"]), bots)
    if not bots:
        player.click("[data-show-hand]")
    player.click('[data-action="share"]')
    player.click('[data-choice="ask p2"]')
    if not bots:
        player.click("dialog [data-show-hand]")
        player.click('[data-action="share"]')
    before = player.revision
    player.click('[data-choice="take istanbul p2"]')
    player.settle(before)
    assert player.game.position()["seats"][0]["hand"] == ["lima", "istanbul"]


def test_a_private_hand_pays_in_one_move(player):
    sit(player, at(BLUE, []), [1])
    before = player.revision
    player.click('[data-action="cure"]')
    for left, card in zip(range(5, 0, -1), reversed(BLUE), strict=False):
        player.sees(".prompt", f"Choose {left} card")
        player.click(f'[data-choice="{card}"]')
    player.settle(before)
    assert (player.revision, player.game.position()["seats"][0]["hand"]) == (before + 1, ["atlanta"])


def test_online_a_card_is_asked_for_and_an_event_is_played_in_the_countdown(sit_down, server):
    friends = gather_at(server, at(["lima"], ["one-quiet-night", "tokyo"]), private_hands=True, pace=10)
    ada, bo = (arrive(sit_down(phone=phone), friend) for phone, friend in zip((False, True), friends, strict=True))
    ada.click('[data-action="share"]')
    ada.click('[data-choice="ask p2"]')
    bo.sees(".prompt", "Ada asks you for a card")
    bo.click('[data-choice="tokyo"]')
    shows(ada, "lima", "tokyo")

    ada.make(ada.game, "end")
    expect(bo.page.locator(".wait.passing")).to_have_count(1)
    bo.click('[data-event="one-quiet-night"]')
    ada.sees(".prompt", "Hold on, says Bo")
    bo.click('[data-choice="standard"]')
    ada.sees(".log-lines", "Bo plays One Quiet Night")
