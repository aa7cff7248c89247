"""The daily deal and links on the page, whose clock is set to fixed dates."""

from datetime import UTC, datetime

from matches import new_game
from playwright.sync_api import expect

import vallum

BEFORE_MIDNIGHT_IN_TOKYO = datetime(2027, 1, 1, 14, 0, tzinfo=UTC)
TILE = '[data-daily="rome-must-fall"]'
NO_CLIPBOARD = "document.execCommand = () => false; navigator.clipboard.writeText = () => Promise.reject(); 0"


def test_a_daily_deal_from_the_home_page_past_midnight_to_its_result(sit_down, server):
    player = sit_down(phone=True, timezone_id="Asia/Tokyo", permissions=["clipboard-read", "clipboard-write"])
    page = player.page
    page.clock.set_system_time(BEFORE_MIDNIGHT_IN_TOKYO)
    page.goto(server.url)
    player.sees(TILE, "Not begun")
    player.click(TILE)
    player.press("Start")
    table = player.table
    page.go_back()
    player.sees(TILE, "Continue")
    page.clock.fast_forward("01:30:00")
    player.sees(TILE, "Not begun")
    player.sees(".daily time", "Jan 2, 2027")
    player.sees(".in-progress", "Daily deal of Jan 1, 2027")

    game = server.stored_game(table)
    server.play(table, str(game.legal_moves()[-1]))
    server.post(table, "undo")
    while not game.outcome:
        game.play(last := str(game.legal_moves()[-1]))
        server.play(table, last)
    player.visit(table)
    expect(player.find(".daily-outcome")).to_have_attribute("data-bot", "done")
    bot = server.api.get("daily/2027-01-01/rome-must-fall").json()["result"]["bot"]
    player.press("Copy the result")
    expect(player.find('[data-copied="true"]')).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Vallum daily 2027-01-01 · Rome Must Fall",
        f"Me: lost on turn {game.state.turn}",
        "No hints · 1 undo",
        f"{bot['level'].title()} bot: {'won' if bot['won'] else 'lost'} on turn {bot['turn']}",
        "Streak: 1 day played",
    ]
    assert player.serious_faults() == []
    player.press("Watch the bot")
    player.sees(".replay", "Move 0 of")
    assert player.game.outcome.won == bot["won"]


def test_a_friend_plays_and_watches_from_a_link(sit_down, server, start_server):
    deal = new_game("fall-of-rome", seed=3, caput_mundi=True)
    game = deal.copy()
    while not game.outcome:
        game.play(vallum.bot("random").choose(game))
    sender = sit_down()
    sender.open(game)
    sender.press("Share a link")
    sender.sees("dialog", "only on this computer")
    link = sender.find('[data-link="game"] input').input_value()
    sender.page.evaluate(NO_CLIPBOARD)
    sender.click('[data-link="game"] button')
    sender.sees(".not-copied", "copy it yourself")

    friend = sit_down(phone=True, at=start_server())
    friend.page.goto(friend.server.url)
    friend.press("Open a link")
    friend.find('[name="link"]').fill(link[:-9])
    friend.press("Open")
    friend.sees('dialog [role="alert"]', "cut short")
    friend.find('[name="link"]').fill(link)
    friend.press("Open")
    friend.sees(".link-card", "Caput Mundi")
    assert friend.serious_faults() == []
    friend.press("Play the deal")
    assert friend.game.record() == deal.record()
    friend.page.go_back()
    friend.press("Watch the game")
    friend.sees(".replay", "Move 0 of")
    assert friend.game.record() == game.record()
    friend.page.goto(f"{friend.server.url}#/link/2.abc")
    friend.sees("main.missing", "update Vallum")
    friend.expect_refusals()
