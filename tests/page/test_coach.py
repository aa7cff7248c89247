"""The review, the companion and the position editor, on the page."""

import json

import matches
import puzzles
import pytest
from explorer import GAMES
from playwright.sync_api import expect

import vallum
from vallum.engine.starting import from_record
from vallum.service.storage.store import Store

COMPILING = {"timeout": 300_000}


def recorded(name, seed, **options):
    game, bot = matches.new_game(name, seed=seed, **options), vallum.bot("random")
    while not game.outcome:
        moves = [str(move) for move in game.legal_moves()]
        fights = [move for move in moves if move.startswith("battle")]
        move = (fights or [str(bot.choose(game))])[0]
        game.play(move)
    return game


def at_the_table(player):
    store = Store(player.server.folder)
    try:
        return from_record(store.get(player.table).record, manual=True)
    finally:
        store.close()


def enter(player, step, by_letters):
    verb, thing, *value = step.split()
    before = player.revision
    if value:
        player.click(f'[data-pick="{int(value[0]) * (1 if thing == "white" else 2)}"]')
    elif by_letters and verb != "roll":
        player.page.get_by_label("Or a few letters").fill(thing)
        player.page.keyboard.press("Enter")
    else:
        if not player.page.locator(f'[data-pick="{thing}"]').count():
            player.click('[data-opens="events"]')
        player.click(f'[data-pick="{thing}"]')
    player.settle(before)


def begin_on_a_board(player, name, roles):
    player.page.goto(player.server.url)
    player.click(f'[data-game="{name}"]')
    player.page.get_by_role("radio", name="On our own board").check()
    for seat, role in enumerate(roles, start=1):
        player.page.get_by_label(f"Role of player {seat}").select_option(role)
    player.press("Start")
    player.page.locator("[data-pick]").first.wait_for()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.long
def test_a_recorded_game_is_followed_through_the_companion(name, sit_down):
    player, game = sit_down(phone=True), recorded(name, 2)
    roles = [seat["role"] for seat in game.position().get("seats", [])]
    begin_on_a_board(player, name, roles)
    mirror = matches.new_game(name, roles=roles or None, manual=True)
    following = [step.notation for step in game.history[1:]] + [""]
    for number, step in enumerate(game.history):
        is_implied = step.notation in ("end", "continue") and player.page.locator("[data-pick]").count()
        if is_implied or len(at_the_table(player).history) > number:
            pass  # the next card ends the turn or closes the window, and a certain one is not asked for
        elif not step.seat:
            enter(player, step.notation, by_letters=number % 5 == 4)
        else:
            if player.page.locator("[data-put-off]").count():
                player.click("[data-put-off]")
            player.make(mirror, step.notation, following[number])
        mirror.play(step.notation)
    player.page.locator("dialog.ending").wait_for()
    assert at_the_table(player).position() == game.position()


def test_an_impossible_card_is_refused_and_an_entry_taken_back(player):
    begin_on_a_board(player, "pandemic", ["medic", "scientist"])
    enter(player, "infect paris", by_letters=False)
    player.sees(".instructions", "Add 3 blue to Paris.")
    assert player.serious_faults() == []
    player.click('[data-pick="paris"]')
    player.sees(".toast", "Paris is in the discard pile.")
    player.press("Undo")
    expect(player.page.locator(".instructions")).to_have_count(0)
    player.press("Use on my phone")
    link = player.page.get_by_label("Your own link")
    expect(link).not_to_have_value("")
    table = player.table
    player.page.goto(link.input_value().replace("/#", "/?phone#"))
    player.page.locator(f'[data-table="{table}"]').wait_for()
    player.expect_refusals()


def test_the_deck_alone_is_followed_and_survives_a_reload(sit_down):
    player = sit_down(phone=True)
    player.page.goto(f"{player.server.url}#/deck/pandemic")
    for number, (kind, card) in enumerate([("Turned", "paris"), ("Epidemic", "tokyo")], start=1):
        player.page.get_by_role("radio", name=kind).check()
        player.click(f'[data-pick="{card}"]')
        player.page.locator(f'[data-entries="{number}"]').wait_for()
    player.page.reload()
    player.sees(".layers details", "Layer 1 · 2 cards100% next turn")
    assert player.serious_faults() == []
    player.press("Undo")
    player.sees(".layers details", "47 cards")


@pytest.mark.parametrize(("name", "phone"), [("pandemic", False), ("fall-of-rome", True), ("rome-must-fall", False)])
def test_a_lost_game_is_reviewed_and_tried_again(name, phone, sit_down):
    player, game = sit_down(phone=phone, reduced_motion="reduce"), recorded(name, 2)
    lost = player.open(game)
    player.press("Review")
    expect(player.page.locator(".fault")).not_to_be_empty(**COMPILING)
    for part in (".fault b", ".better", ".again"):
        expect(player.page.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(player.page.locator("[data-turn]")).to_have_count(game.position()["turn"])
    expect(player.page.locator(".counsel-plan li" if name == "rome-must-fall" else ".hint-badge").first).to_be_visible()
    assert player.serious_faults() == []
    for choice, is_same in (("Same", True), ("New", False)):
        player.click('[data-turn="2"]')
        player.sees(".reviewed header", "Turn 2")
        player.page.get_by_role("button", name=f"{choice} ").click()
        player.page.locator(f'.table:not([data-table="{lost}"])').wait_for()
        again = player.game
        assert (again.position()["turn"], again.seed == game.seed) == (2, is_same)
        assert again.history == game.history[: len(again.history)]
        player.visit(lost)
        player.press("Review")


def test_a_puzzle_is_made_explained_shared_and_analysed(sit_down):
    player, friend = sit_down(), sit_down(phone=True)
    page = player.page
    page.goto(f"{player.server.url}#/editor/pandemic")
    page.get_by_role("radio", name="Players").check()
    page.get_by_label("Role of player 1").select_option("medic")
    page.get_by_role("radio", name="Tracks").check()
    for colour in ("Blue", "Yellow", "Red"):
        page.get_by_label(f"Cured: {colour}").check()
    player.click('[data-city="atlanta"] .target')
    player.press("Blue: one more")
    player.sees("footer", "The Medic would have cleared the cured blue cubes from Atlanta.")
    assert player.serious_faults() == []
    player.press("Blue: one fewer")
    page.get_by_role("radio", name="Hands").check()
    for card in puzzles.BLACK:
        player.click(f'[data-pick="{card}"]')
    page.reload()
    player.sees("footer", "This position is possible.")
    player.press("Share as a link")
    friend.page.goto(page.get_by_role("textbox", name="Share as a link").input_value())
    friend.sees("footer", "This position is possible.")
    friend.press("Analyse")
    friend.sees(".analysed-line", "Winning the game; curing black")
    position = friend.game.position()
    assert (sorted(position["seats"][0]["hand"]), position["eradicated"]) == (puzzles.BLACK, ["blue", "yellow", "red"])
    assert sum(pile["epidemic"] for pile in position["piles"]) == 4
    player.expect_refusals()


@pytest.mark.parametrize("name", GAMES)
def test_a_board_that_has_drifted_is_corrected_and_saved_as_a_file(name, player):
    game = matches.new_game(name, seed=1)
    while not game.position()["turn"]:
        game.play(game.legal_moves()[0])
    old = player.open(game)
    player.press("Settings and help")
    player.page.get_by_role("link", name="Edit this position").click()
    if name != "rome-must-fall":
        player.page.get_by_role("radio", name="Tracks").check()
    field = {"pandemic": "outbreaks", "fall-of-rome": "decline", "rome-must-fall": "fires"}[name]
    player.press(f"{field.capitalize()}: one more")
    expect(player.page.get_by_role("button", name="Save a file")).to_have_attribute("aria-disabled", "false")
    with player.page.expect_download() as saved:
        player.press("Save a file")
    assert json.loads(saved.value.path().read_text())[field] == 1
    player.press("Go on from here")
    player.page.locator(f'[data-table="{old}"]').wait_for()
    assert player.game.position() == game.position() | {field: 1}


@pytest.mark.parametrize("phone", [False, True])
def test_a_wrong_card_is_corrected_in_the_middle_of_the_draw(phone, sit_down):
    player, seats = sit_down(phone=phone), [{"role": "medic"}, {"role": "scientist"}]
    position = {"game": "pandemic", "seats": seats, "cubes": {"lima": {"yellow": 1}}, "difficulty": "standard"}
    table = player.server.api.post("positions", json={"position": position, "purpose": "companion"}).json()["id"]
    player.server.play(table, "drive chicago", "end", "draw tokyo")
    player.visit(table)
    player.press("Settings and help")
    player.page.get_by_role("link", name="Edit this position").click()
    player.sees("footer", "Draw a Player card.")
    player.page.get_by_role("radio", name="Hands").check()
    player.click('[data-pick="tokyo"]')
    player.click('[data-pick="osaka"]')
    player.page.reload()
    with player.in_haste():
        player.page.get_by_role("button", name="Go on from here").dblclick()
    player.page.locator(f'[data-table="{table}"]').wait_for()
    enter(player, "draw paris", by_letters=False)
    game = at_the_table(player)
    assert {*game.position()["seats"][0]["hand"]} == {"osaka", "paris"}
    assert [step.notation.split()[0] for step in game.history] == ["drive", "end", "draw", "correct", "draw"]


def test_a_table_with_private_hands_does_not_offer_the_editor(player):
    player.visit(player.server.new("pandemic", private_hands=True, bots=[None, "casual"], first="p1"))
    player.press("Settings and help")
    expect(player.page.get_by_role("button", name="Abandon")).to_be_visible()
    expect(player.page.get_by_role("link", name="Edit this position")).to_have_count(0)
