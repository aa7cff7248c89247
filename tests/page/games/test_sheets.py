"""Rome Must Fall's hints, solving, and the form for a sheet of one's own."""

import json
import shutil

import matches
import pytest
from playwright.sync_api import expect
from small_sheets import HUGE, SMALL

import vallum
from vallum.games.rome_must_fall.bot.boards import model_of
from vallum.games.rome_must_fall.coach.survival import advise
from vallum.games.rome_must_fall.rules.sheet import built_in_sheet, read_sheet
from vallum.games.rome_must_fall.solver.solution import solution_of

GAME = "rome-must-fall"


def load(player, sheet):
    file = {"name": "mine.json", "mimeType": "application/json", "buffer": json.dumps(sheet).encode("utf-16")}
    player.page.get_by_label("Load a file").set_input_files(file)


@pytest.mark.parametrize("phone", [False, True])
def test_hints_price_every_option_and_play_to_the_end(sit_down, phone):
    lost = dict.fromkeys(["vandals", "visigoths", "franks", "ostrogoths"], 2)
    player, game = (
        sit_down(phone=phone),
        matches.from_position({"game": GAME, "turn": 9, "fires": 2, "lost": lost}, seed=5),
    )
    player.open(game)
    expect(player.page.locator(".after")).to_have_count(0)
    player.press("Hint")
    advice = advise(game)
    player.sees(".counsel-chance", f"{advice.chance:.1%}")
    player.sees(".counsel-chance", "estimated")
    highest = max(game.position()["dice"]["white"])
    player.sees('[data-tracker="huns"] .after', f"~{advice.options[game.code_of(f'assign huns {highest}')]:.1%}")
    expect(player.page.locator(".slot .after")).to_have_count(6)
    assert player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    while not player.game.outcome:
        before = player.revision
        player.page.locator(".counsel:not(.stale) > .button").press("Enter")
        player.settle(before)
    expert = vallum.bot("expert")
    while not game.outcome:
        game.play(expert.choose(game))
    assert player.game.record() == game.record()


@pytest.mark.long
def test_a_solve_runs_while_play_goes_on_and_makes_hints_exact(player):
    unsolved = SMALL | {"trackers": SMALL["trackers"][::-1]}
    game = matches.new_game(GAME, sheet=unsolved, seed=2)
    shutil.rmtree(solution_of(model_of(game.state)).disk_cache.folder, ignore_errors=True)  # an earlier run's
    player.open(game)
    player.press("Hint")
    player.press("Solve exactly")
    player.sees(".solve", "Solving")
    player.make(game, move := str(game.legal_moves()[-1]))
    game.play(move)
    expect(player.page.locator(".counsel-chance")).to_contain_text("exact", timeout=180_000)
    player.sees(".counsel-chance", f"{vallum.bot('master').win_chance(game):.1%}")
    player.press("Play for a brilliant victory")
    player.sees(".counsel-chance", f"{advise(game, 2).chance:.1%}")


def test_a_printed_sheet_is_entered_checked_saved_and_then_the_default(sit_down, server):
    player = sit_down()
    page = player.page
    page.goto(server.url)
    player.click(f'[data-game="{GAME}"]')
    page.get_by_role("link", name="Enter your printed sheet").click()
    page.get_by_label("Name of the sheet").fill("<b>Printed</b>")
    page.get_by_label("Franks: strength in turn 1", exact=True).focus()
    page.keyboard.type("45x6")
    page.keyboard.press("Backspace")
    player.sees(".editor-foot", "Franks: turn 4 (435) needs a strength")
    page.keyboard.type("0")
    player.press("Huns: attack earlier")
    player.press("Remove Vandals, circle 3")
    player.sees(".editor-foot", "Grain Production is on no circles")
    player.click('[data-tracker="visigoths"] > .button')
    page.get_by_label("Visigoths, circle 5: place").fill("Genua")
    page.get_by_label("Visigoths, circle 5: icon").select_option(label="Grain Production")
    page.get_by_label("Huns, box 2: icon").select_option(label="Franks +1")
    page.reload()

    expected = built_in_sheet().as_json() | {"name": "<b>Printed</b>"}
    vandals, visigoths, franks, sea, huns, ostrogoths = expected["trackers"]
    franks["timeline"][:4], huns["raids"][1] = [4, 5, 6, 0], "franks+1"
    del vandals["path"][2]
    visigoths["path"].insert(4, {"name": "Genua", "icon": "grain-production"})
    expected["trackers"] = [vandals, visigoths, franks, huns, sea, ostrogoths]
    with page.expect_download() as saved:
        player.press("Save a file")
    assert read_sheet(saved.value.path()).as_json() == expected

    player.press("Save and play")
    player.sees("dialog", "<b>Printed</b>")
    player.press("Start")
    assert player.game.position()["sheet"] == expected
    assert server.stored_game(server.new(GAME)).position()["sheet"] == expected
    page.goto(server.url)
    player.click(f'[data-game="{GAME}"]')
    page.get_by_label("Built-in").check()
    player.press("Start")
    assert "sheet" not in player.game.position()


def test_files_are_loaded_or_refused_and_nothing_is_lost(sit_down, server):
    player = sit_down(phone=True)
    player.page.goto(f"{server.url}#/sheet")
    load(player, SMALL | {"trackers": SMALL["trackers"][1:]})
    player.sees(".toast", "huns is missing")
    player.expect_refusals()
    load(player, HUGE)
    player.sees(".editor-solve", "million positions")
    assert player.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert "too large to solve" in server.api.post("sheet/solve", json=HUGE).json()["error"]
    player.press("Save")
    player.sees(".editor-foot", "Saved")
    load(player, SMALL)
    expect(player.page.get_by_label("Name of the sheet")).to_have_value("Small")
    player.press("Save")
    player.sees(".editor-foot", "Saved")
    assert read_sheet(server.folder / "sheet.previous.json").name == "Huge"

    (server.folder / "sheet.json").write_text("{")
    player.page.reload()
    player.sees(".editor .problem", "not valid JSON")
    assert "sheet.json: not valid JSON" in server.api.post("tables", json={"game": GAME}).json()["error"]
    assert server.new(GAME, built_in_sheet=True)
