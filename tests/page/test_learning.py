"""Lessons, the rules, reasons, sound and Japanese on the page."""

import pytest
from playwright.sync_api import expect

from vallum.coach.tutorials import tutorial_of

CHALLENGES = ["virulent-strain", "mutation"]
BECKONING = """() => [...document.querySelectorAll('.table *')].filter(
    each => getComputedStyle(each).animationName === 'beckon' && each.checkVisibility()
).length"""
CLIPPED = """() => [...document.querySelectorAll('button, label, h1, h2, h3, summary')].filter(
    each => each.checkVisibility() && each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1
        && getComputedStyle(each).overflowX !== 'visible' && getComputedStyle(each).textOverflow !== 'ellipsis'
).map(each => each.textContent).concat(document.documentElement.scrollWidth > innerWidth ? ['the page'] : [])"""
COUNT_TONES = """{
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) { window.tones += 1; start.apply(this, when); };
}"""


def learn(player, name):
    player.page.goto(player.server.url)
    player.click(f'[data-learn="{name}"]')
    player.page.locator(".lesson").wait_for()


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
@pytest.mark.parametrize("name", ["pandemic", "fall-of-rome", "rome-must-fall", *CHALLENGES])
def test_a_lesson_is_played_to_its_win_with_something_to_press_at_each_step(sit_down, name, phone):
    player = sit_down(phone=phone, pauses="none")
    lesson = tutorial_of("on-the-brink", name) if name in CHALLENGES else tutorial_of(name)
    learn(player, name)
    assert player.serious_faults() == []
    game = lesson.start()
    for beat, moves in enumerate(lesson.beats, start=1):
        for move in moves:
            if len(player.game.history) == len(game.history):  # a card that pays is sent with its move
                player.sees(".lesson", lesson.say(beat, "task"))
                player.page.wait_for_function(BECKONING)
                player.make(game, move)
            game.play(move)
    assert player.game.outcome.won
    player.sees(".lesson", lesson.say(len(lesson.beats) + 1, "idea"))


def test_a_wrong_click_gets_a_nudge_and_a_lesson_can_be_left(sit_down):
    player = sit_down()
    learn(player, "pandemic")
    player.click_city("miami")
    expect(player.page.get_by_text("Not yet.")).to_be_visible()
    player.expect_refusals()
    player.make(player.game, "drive washington")
    learn(player, "pandemic")
    player.sees(".lesson", "Press Treat")


def test_the_rules_are_searched_and_a_line_of_the_log_leads_to_them(player, server):
    page = player.page
    player.visit(server.new("fall-of-rome", seed="1"))
    player.press("Rules")
    sections = page.locator(".rules-pages section")
    page.get_by_role("searchbox").fill("  SACKS ")
    expect(sections.first).to_have_attribute("data-section", "sacks")
    expect(page.locator('[data-section="battle"]')).to_have_count(0)
    page.get_by_role("searchbox").fill("zeppelin")
    expect(sections).to_have_count(0)
    page.get_by_role("searchbox").fill("")
    assert player.serious_faults() == []
    page.keyboard.press("Escape")
    player.click(".log-lines .cube-added button")
    player.click(".why button")
    expect(page.locator('[data-section="set-up"]')).to_be_in_viewport()


def test_a_move_is_heard_until_the_sound_is_muted_and_that_is_remembered(player, server):
    page = player.page
    page.add_init_script(COUNT_TONES)
    player.visit(server.new("pandemic", seed="1"))
    player.make(player.game, "drive chicago")
    page.wait_for_function("tones > 0")
    page.keyboard.press("s")
    page.reload()
    player.make(player.game, "drive atlanta")
    assert page.evaluate("tones") == 0


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
@pytest.mark.parametrize(
    ("name", "word"), [("pandemic", "アトランタ"), ("fall-of-rome", "ローマ"), ("rome-must-fall", "西ゴート")]
)
def test_a_japanese_browser_gets_japanese_and_nothing_is_clipped(sit_down, server, name, word, phone):
    player = sit_down(phone=phone, locale="ja-JP")
    player.page.goto(server.url)
    player.click(f'[data-game="{name}"]')
    expect(player.page.locator("html")).to_have_attribute("lang", "ja")
    assert player.page.evaluate(CLIPPED) == []
    player.visit(server.new(name, seed="1"))
    player.sees(".table", word)
    assert player.page.evaluate(CLIPPED) == []


def test_the_switch_outweighs_the_browser_and_is_remembered(sit_down, server):
    player = sit_down(locale="ja-JP")
    player.page.goto(server.url)
    player.sees("body", "モデル")
    player.page.get_by_role("radio", name="English").click()
    expect(player.page.locator("html")).to_have_attribute("lang", "en")
    player.visit(server.new("pandemic", seed="1"))
    player.page.reload()
    player.sees(".table", "Atlanta")
