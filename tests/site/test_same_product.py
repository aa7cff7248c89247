"""What the served page does, done once on the site, whose Python has fewer modules and no threads."""

from pathlib import Path

from playwright.sync_api import expect

from vallum.coach.tutorials import tutorial_of
from vallum.engine.registry import base_games

SAMPLES = Path(__file__).parents[1] / "samples"


def play_a_move(player, game):
    move = next(str(move) for move in game.legal_moves() if not str(move).startswith("play"))
    player.make(game, move)
    game.play(move)


def test_every_game_has_its_lesson_and_editor_and_a_record_is_opened_and_saved(visit):
    player = visit(pauses="none")
    page = player.page
    for name in base_games():
        lesson = tutorial_of(name)
        player.click(f'[data-learn="{name}"]')
        player.sees(".lesson", lesson.say(1, "task"))
        player.go("")

    player.go("editor/fall-of-rome")
    player.sees("footer", "the game is already won")
    for name in ("pandemic", "rome-must-fall"):
        player.go(f"editor/{name}")
        player.click(f'.position-page.{name} footer .primary[aria-disabled="false"]')
        player.settle(None)
    player.go("")

    record = SAMPLES / "record-1-pandemic.txt"
    page.get_by_label("Open a record").set_input_files(SAMPLES / "sheet-1.json")
    player.sees(".toast", "line 1: not a Vallum record")
    in_utf_16 = {"name": "game.txt", "mimeType": "text/plain", "buffer": record.read_text("utf-8").encode("utf-16")}
    page.get_by_label("Open a record").set_input_files(in_utf_16)
    with page.expect_download() as download:
        player.press("Save the record")
    assert download.value.path().read_text("utf-8") == record.read_text("utf-8")


def test_undo_odds_the_companion_and_japanese(visit):
    player = visit(phone=True)
    page = player.page
    game = player.start("pandemic", seed=1)
    prompt = page.locator(".prompt").inner_text()
    play_a_move(player, game)
    expect(page.locator(".prompt")).not_to_have_text(prompt, use_inner_text=True)
    player.press("Undo")
    expect(page.locator(".prompt")).to_have_text(prompt, use_inner_text=True)
    player.press("Odds")
    page.locator(".odds-key").wait_for(state="attached")
    table = player.table

    player.go("")
    player.fill_form("pandemic")
    page.get_by_role("radio", name="On our own board").check()
    for seat, role in enumerate(["medic", "scientist"], start=1):
        page.get_by_label(f"Role of player {seat}").select_option(role)
    player.press("Start")
    player.click('[data-pick="paris"]')
    player.sees(".instructions", "Add 3 blue to Paris.")

    player.go("")
    with page.expect_navigation():
        page.get_by_role("radio", name="日本語").click()
    player.visit(table)
    player.sees(".table", "アトランタ")
    player.sees(".prompt", "アクション")
