"""A touch does what the player meant, and nothing else."""

import matches
import puzzles
import pytest
from playwright.sync_api import expect

from page.test_online import two_at
from page.test_table import QUIET, moves_made, pandemic

DEVICES = pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])

# Whatever a click reaches once it is through the gate.
LISTEN = """() => {
  window.pressed = [];
  document.addEventListener("click", ({ target }) => pressed.push(target.textContent.trim()), true);
}"""


def rome(role="consul", hand=(), other="mercator", city="genua", **fields):
    seats = [{"role": role, "city": city, "hand": list(hand)}, {"role": other, "city": city}]
    position = {"game": "fall-of-rome", "seats": seats, "cubes": {"tingi": {"black": 1}}}
    return matches.from_position(position | fields, seed=1)


def idle(player):
    player.page.locator('.table[data-busy="false"]').wait_for()


def lay_over(player, selector, x, y):
    """Put a control under the finger, wherever this screen's layout has it."""
    style = f"position: fixed; z-index: 99; inset: {y - 22}px auto auto {x - 22}px; margin: 0"
    player.page.locator(selector).first.evaluate("(control, style) => { control.style.cssText = style }", style)
    assert player.page.evaluate("([x, y, it]) => !!document.elementFromPoint(x, y).closest(it)", [x, y, selector])


def double_tap(player, first, second):
    """The second tap comes a tenth of a second after the first, when `second` has taken its place."""
    spot = player.centre(first)
    with player.in_haste():
        player.touch(*spot)
        player.page.locator(second).first.wait_for()
        idle(player)
        lay_over(player, second, *spot)
        player.page.evaluate(LISTEN)
        player.touch(*spot)
    assert player.page.evaluate("pressed") == []
    return spot


@DEVICES
def test_a_tap_outside_a_dialog_only_closes_it(sit_down, phone):
    player = sit_down(phone=phone)
    player.open(pandemic(**QUIET))
    spot = player.centre('[data-move="end"]')
    player.press("Discards")
    player.page.locator("dialog").evaluate("(dialog) => { dialog.style.maxHeight = '200px' }")
    player.touch(*spot)
    expect(player.page.locator("dialog")).to_have_count(0)
    idle(player)
    assert moves_made(player) == []


@DEVICES
def test_a_tap_that_skips_does_nothing_else(sit_down, phone):
    player = sit_down(phone=phone, speed="slow")
    player.open(pandemic(**QUIET))
    with player.in_no_time():
        player.click('[data-move="end"]')
        player.sees(".prompt", "tap to skip")
        player.page.clock.run_for(1000)
        player.point_at("washington")
        player.sees(".prompt", "Researcher has 4 actions left")
        player.page.clock.run_for(1000)
    expect(player.page.locator(".choices")).to_have_count(0)
    assert moves_made(player) == ["end"]


@DEVICES
def test_what_has_just_appeared_unasked_cannot_be_pressed_until_it_can_have_been_seen(sit_down, phone):
    player = sit_down(phone=phone)
    table = player.open(pandemic(**QUIET | {"actions": 1}))
    player.press("Odds")
    with player.in_haste():
        player.server.play(table, "drive miami")
        player.sees(".prompt", "no actions left")
        player.server.play(table, "end")
        player.sees(".prompt", "Researcher has 4 actions left")
        player.page.evaluate(LISTEN)
        player.point_at("washington")
        assert player.page.evaluate("pressed") == []
    player.click_city("washington")
    player.sees(".prompt", "3 actions left")


def test_a_press_that_began_on_something_else_does_nothing(player):
    table = player.open(pandemic(second_hand=["airlift"], **QUIET))
    player.page.mouse.move(*player.centre('[data-move="end"]'))
    player.page.mouse.down()
    player.page.evaluate("letPass(1)")
    player.server.play(table, "end")
    player.page.mouse.move(*player.page.evaluate(CENTRE, player.page.wait_for_selector('[data-move="continue"]')))
    player.page.mouse.up()
    idle(player)
    assert moves_made(player) == ["end"]


CENTRE = "(control) => { const box = control.getBoundingClientRect(); return [box.x + box.width / 2, box.y + 9] }"


@pytest.mark.parametrize(
    ("game", "first", "second", "made"),
    [
        (pandemic(["atlanta"], ["paris", "lima"]), '[data-action="share"]', ".card-choice", []),
        (rome(hand=["genua/white"]), '[data-action="fortify"]', '[data-choice="spend"]', []),
        (pandemic(["airlift"], **QUIET), '[data-move="end"]', '[data-move="continue"]', ["end"]),
        (pandemic(), '[data-city="washington"] .target', ".way", []),
    ],
    ids=["share", "fortify", "end", "city"],
)
def test_the_second_half_of_a_double_tap_presses_nothing_new(sit_down, game, first, second, made):
    player = sit_down(phone=True)
    player.open(game)
    spot = double_tap(player, first, second)
    assert moves_made(player) == made
    before = player.revision
    player.touch(*spot)
    player.settle(before)
    assert len(moves_made(player)) > len(made)


def test_a_double_tap_on_show_my_hand_presses_nothing_behind_it(sit_down):
    player = sit_down(phone=True)
    player.visit(player.server.new("pandemic", private_hands=True, seed="1"))
    double_tap(player, "[data-show-hand]", '[data-move="end"]')


def test_a_double_tap_on_yes_does_not_hold_the_table(sit_down, server):
    ada, bo = two_at(sit_down, server, puzzles.needs_a_card())
    ada.make(ada.game, "drive delhi")
    ada.click('[data-action="share"]')
    if ada.page.locator("[data-choice]").count():
        ada.click("[data-choice]")
    bo.sees(".prompt", "may Ada take Delhi")
    double_tap(bo, ".dock .primary", ".dock .aside [data-keeps-pace]:last-child")


def test_a_double_tap_does_not_pass_two_windows(sit_down):
    player = sit_down(phone=True)
    player.open(pandemic(["airlift"], **QUIET))
    player.make(player.game, "end")
    double_tap(player, '[data-move="continue"]', '[data-move="continue"]')
    assert moves_made(player) == ["end", "continue"]


def test_a_double_tap_does_not_roll_a_second_die_and_quick_taps_on_trackers_all_count(sit_down):
    player = sit_down(phone=True)
    dice = {"step": "adjust", "dice": {"white": [1, 2, 3, 4, 5, 6]}, "cubes": 3}
    player.open(matches.from_position({"game": "rome-must-fall", **dice}, seed=1))
    double_tap(player, '[data-action="reroll"]', '[data-action="reroll"]')
    player.page.reload()
    with player.in_haste():
        for tracker in ("vandals", "franks", "huns"):
            before = player.revision
            player.click(f'[data-tracker="{tracker}"] .slot')
            player.settle(before)
    assert [move.split()[0] for move in moves_made(player)] == ["reroll", "assign", "assign", "assign"]


def test_a_quick_player_is_not_held_up(sit_down):
    player = sit_down(phone=True)
    player.open(rome("regina-foederata", cubes={"genua": {"white": 3}}))
    with player.in_haste(50):
        player.point_at("mediolanum")
        for _ in range(3):
            player.click('[data-band="white"]')
        player.sees('[data-band="white"]', "3")
        player.click(".way")
    player.sees(".prompt", "3 actions left")


def test_keys_and_screen_readers_are_never_held_up_but_a_held_key_presses_once(player):
    player.open(pandemic(cubes={"atlanta": {"blue": 3}}))
    treat = player.page.locator('[data-action="treat"]')
    with player.in_haste(0):
        for press in (treat.click, lambda: treat.evaluate("(button) => button.click()")):
            before = player.revision
            press()
            player.settle(before)
        player.page.locator('[data-move="end"]').focus()
        player.page.keyboard.down("Enter")
        player.sees("dialog", "You still have 2 actions")
        player.page.keyboard.down("Enter")
        player.page.keyboard.up("Enter")
    expect(player.page.locator("dialog")).to_be_visible()
    assert moves_made(player) == ["treat blue"] * 2


def test_a_tap_on_a_notice_only_puts_it_away(sit_down):
    player = sit_down(phone=True)
    player.open(pandemic())
    player.page.locator('[data-action="cure"]').tap(force=True)
    player.page.evaluate(LISTEN)
    player.touch(*player.page.evaluate(CENTRE, player.page.wait_for_selector(".toast")))
    assert player.page.evaluate("[pressed, document.querySelector('.toast')]") == [[], None]
