"""A game that has no folder in the page."""

from pathlib import Path

import tiny_game
from playwright.sync_api import expect
from servers import Server

SCRIPT = "import tiny_game, vallum.cli; vallum.engine.registry.register(tiny_game.SPEC); vallum.cli.main()"


def test_a_fourth_game_is_set_up_played_listed_and_played_again(sit_down, tmp_path):
    with Server(tmp_path, program=("-c", SCRIPT), cwd=Path(tiny_game.__file__).parents[1]) as server:
        player = sit_down(at=server, phone=True)
        page = player.page
        page.goto(server.url)
        player.click('[data-game="pig"]')
        form = page.get_by_role("dialog")
        form.get_by_role("radio", name="Hard").check()
        form.get_by_text("House rules").click()
        form.get_by_label("Points in hand").select_option("4")
        player.press("Start")
        expect(page.locator('[data-field="target"] dd')).to_have_text("30")
        for _ in range(6):
            revision = player.revision
            player.press("Bank")
            player.settle(revision)
        player.sees(".ending", "Hard · Points in hand: 4")
        player.press("Same deal again")
        expect(page.locator('[data-field="turn"] dd')).to_have_text("1")
        expect(page.locator('[data-field="score"] dd')).to_have_text("4")
        page.goto(f"{server.url}#/")
        player.sees(".in-progress", "Hard · Points in hand: 4")
        page.goto("about:blank")  # before the server goes
