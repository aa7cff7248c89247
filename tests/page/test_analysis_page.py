"""The analysis on the page, and lines of the player's own."""

import matches
import puzzles
from playwright.sync_api import expect

import vallum

COMPILING = {"timeout": 300_000}


def settled(player, own=0):
    """The rows, once every sample is in."""
    expect(player.page.locator(".analysis")).to_be_visible()
    expect(player.page.locator(".analysed-line").first).to_be_visible(**COMPILING)
    expect(player.page.locator('.analysed-line[data-source="own"]')).to_have_count(own)
    expect(player.page.locator('.analysis[aria-busy="false"]')).to_be_visible()
    return player.page.locator(".analysed-line")


def tap(player, name):
    """By touch. A mouse would be left over the hand, whose tooltip would then take the next tap."""
    player.click(f'button:has-text("{name}"), button[aria-label="{name}"]')


def test_a_line_is_made_on_the_board_and_scored_and_the_game_is_left_as_it_was(sit_down):
    player, game = sit_down(phone=True), puzzles.needs_a_card()
    page = player.page
    player.open(game)
    tap(player, "Hint")
    tap(player, "Analyse")
    expect(settled(player).first).to_contain_text("Winning the game")

    # A move under the open analysis begins a line. It outlasts a reload, and the end of the turn is held back.
    player.make(game, "drive bangkok")
    page.reload()
    player.sees(".own-line", "Make your line on the board.")
    player.click('[data-move="end"]')
    player.click("dialog .buttons .primary")
    expect(settled(player, own=1).last).to_contain_text("\u2212100")
    player.sees(".analysed", "Clearly lower than line 1. Probably because it passes up a win")
    expect(page.locator(".hint-arrow")).to_have_count(1)
    assert player.game.history == ()
    for part in (".analysed", ".analysis-method", ".analysis-buttons", '.analysed-line[aria-pressed="true"]'):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
    assert player.serious_faults() == []

    # The search finishes a line that stops early.
    tap(player, "Try my own line")
    player.make(game, "drive delhi")
    tap(player, "Score it")
    settled(player, own=2)
    player.sees(".analysed", "It leads to the same position as line 1. The search added its last moves.")
    tap(player, "Remove this line")
    settled(player, own=1)

    tap(player, "Try my own line")
    player.make(game, "drive chennai")
    tap(player, "Back")
    settled(player, own=1)
    tap(player, "Try my own line")
    player.point_at("chennai")
    expect(page.locator(".way").first).to_be_visible()
    tap(player, "Back")
    settled(player, own=1)
    assert player.game.history == ()
    tap(player, "Play line 1")
    player.sees("dialog", "Review")
    assert player.game.outcome.won


def test_a_turn_of_the_review_is_analysed_with_what_was_played_and_no_die_is_rolled(player):
    game, bot = matches.new_game("rome-must-fall", seed=5), vallum.bot("random")
    while not game.outcome:
        game.play(bot.choose(game))
    player.open(game)
    player.press("Review")
    player.click('[data-turn="1"]')
    player.sees(".reviewed header", "Turn 1")
    player.press("Analyse")
    expect(settled(player).last).to_contain_text("Played")
    before = player.game.history

    # An undo stops where the line began.
    player.press("Try my own line")
    revision = player.revision
    player.click('[data-tracker="huns"] .slot')
    player.settle(revision)
    revision = player.revision
    player.page.keyboard.press("u")
    player.settle(revision)
    expect(player.page.locator(".own-line")).to_be_visible()
    player.page.keyboard.press("u")
    settled(player)

    player.press("Try my own line")
    player.click('[data-action="reroll"]')
    expect(settled(player, own=1).last).to_contain_text("Re-rolling the ")
    assert player.game.history == before
    assert player.serious_faults() == []


def test_a_line_is_dropped_if_the_game_goes_on_elsewhere_and_private_hands_have_no_analysis(player):
    table = player.open(matches.new_game("rome-must-fall", seed=7))
    player.press("Analyse")
    settled(player)
    player.press("Try my own line")
    revision = player.revision
    player.server.play(table, "reroll white 1")
    player.settle(revision)
    player.press("Score it")
    player.sees(".toast", "has left the position")
    expect(player.page.locator(".own-line")).to_have_count(0)
    player.expect_refusals()

    player.visit(player.server.new("pandemic", private_hands=True, bots=[None, "casual"], first="p1"))
    player.page.keyboard.press("a")
    player.press("Hint")
    expect(player.page.locator(".hints .ends")).to_be_visible(**COMPILING)
    expect(player.page.locator(".analysis, button:has-text('Analyse')")).to_have_count(0)
