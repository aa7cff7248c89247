"""The daily deal and links on the built site, with the page's date fixed."""

from datetime import date

from playwright.sync_api import expect

import vallum
from vallum.tables.daily.deals import daily_match

TILE = '[data-daily="pandemic"]'
WHOLE_GAME = 400_000  # milliseconds, for `master` on a slow and busy machine
ON_NEW_YEAR = """{
  const shift = new Date(2027, 0, 1, 12) - Date.now();
  window.Date = class extends Date {
    constructor(...given) { super(...(given.length ? given : [Date.now() + shift])) }
  };
}"""


def test_a_daily_deal_keeps_its_result_and_the_bot_plays_it_as_it_does_natively(visit):
    player = visit(phone=True, route="credits.txt")
    page = player.page
    page.add_init_script(ON_NEW_YEAR)
    page.goto(player.server.url)
    player.click(TILE)
    player.press("Start")
    player.settle(None)
    game = daily_match("pandemic", date(2027, 1, 1))
    player.press("Settings and help")
    player.press("Abandon this game")
    expect(player.find("dialog")).to_contain_text("your one go")
    player.press("Abandon this game")
    expect(player.find(".daily-outcome")).to_have_attribute("data-bot", "done", timeout=WHOLE_GAME)

    while not game.outcome:
        game.play(vallum.bot("master").choose(game))
    result = [
        "Vallum daily 2027-01-01 · Pandemic",
        "Me: abandoned on turn 1",
        "No hints · no undo",
        f"Master bot: {'won' if game.outcome.won else 'lost'} on turn {game.state.turn}",
    ]
    expect(player.find("textarea")).to_have_value("\n".join(result))
    player.press("Share a link")
    page.goto(player.find('[data-link="deal"] input').input_value())
    page.reload()
    player.sees(".link-card", "This link holds a deal")
    player.click('a[href="#/"]')
    player.sees(TILE, "Abandoned")
    player.click(TILE)
    expect(player.find("textarea")).to_have_value("\n".join(result))
