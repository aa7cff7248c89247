"""The first visit: what is shown meanwhile, how much is fetched, and what happens when that fails."""

import re

import matches
from playwright.sync_api import expect
from static_host import SITE

MOST_BYTES = 10_000_000


def test_a_game_is_chosen_during_a_download_that_breaks_and_is_then_played_to_its_end(host, visit):
    host.holding = "pyodide.asm-"
    player = visit(phone=True)
    page = player.page
    player.fill_form("pandemic", seed=7)
    player.press("Start")

    first = [file for file in SITE.glob("files/*.bin") if re.match("pyodide|python|libraries|vallum", file.name)]
    total = sum(file.stat().st_size for file in first)
    held = [file for file in first if host.holding in file.name]
    arrived = total - sum(file.stat().st_size - file.stat().st_size // 2 for file in held)
    player.sees(".site-status", f"Downloading: {arrived / 1e6:.1f} of {total / 1e6:.1f} MB")
    expect(player.find("progress")).to_have_js_property("value", arrived)
    assert player.serious_faults() == []

    host.go_on.set()
    player.sees(".site-status", "The download did not finish")
    host.holding, before = None, len(host.asked)
    player.press("Try again")
    player.settle(None)
    player.expect_refusals()
    assert {path.rpartition("/")[2] for path, _ in host.asked[before:] if ".bin" in path} == {
        each.name for each in held
    }
    assert sum(dict(host.asked).values()) <= MOST_BYTES
    expect(page.locator(".site-status")).to_have_count(0)

    game = matches.new_game("pandemic", seed=7)
    while not game.outcome:
        moves = [str(move) for move in game.legal_moves() if not str(move).startswith("play")]
        move = "end" if "end" in moves else moves[0]
        player.make(game, move)
        game.play(move)
    player.sees(".ending h2", "Defeat")


def test_whatever_keeps_the_page_from_starting_is_said(host, visit):
    host.holding = "files/page-"
    host.go_on.set()
    player = visit()
    page = player.page
    expect(page.get_by_text("Vallum could not be downloaded")).to_be_visible()

    host.holding = "facts-"
    page.get_by_role("button", name="Try again").click()
    player.sees(".site-status", "The download did not finish")
    host.holding = "files/service.worker"
    page.reload()
    expect(page.locator("[data-game]")).not_to_have_count(0)
    player.sees(".site-status", "The download did not finish")
    player.expect_refusals()

    host.holding = None
    page.add_init_script("delete window.WebAssembly")
    page.reload()
    expect(page.get_by_text("This browser cannot run Vallum")).to_be_visible()
    expect(page.locator("[data-game]")).to_have_count(0)
