"""At a real table, by touch: a turn's taps, the instructions on two screens, and a bot's turn."""

from playwright.sync_api import expect
from tap_count import count_taps

from page.test_coach import at_the_table

SEATS = [{"role": "dispatcher", "hand": ["airlift"]}, {"role": "scientist"}]


def real_table(server, **fields):
    position = {"game": "pandemic", "seats": SEATS, "cubes": {"montreal": {"blue": 3}}} | fields
    return server.api.post("positions", json={"position": position, "purpose": "companion"}).json()["id"]


def tap(player, selector):
    before = player.revision
    player.click(selector)
    player.settle(before)


def test_a_turn_takes_the_taps_that_the_benchmark_counts(sit_down):
    player = sit_down(phone=True)
    player.visit(real_table(player.server))
    assert player.serious_faults() == []
    tap(player, '[data-shortcut$="montreal, treat blue, treat blue"]')
    for card in ("paris", "essen", "lima", "tokyo"):
        tap(player, f'[data-pick="{card}"]')
    game = at_the_table(player)
    counted = count_taps(game)
    assert (game.position()["active"], game.position()["cubes"]["montreal"]) == ("p2", {"blue": 1})
    assert player.clicks == counted.entries + counted.moves == 5


def test_an_event_can_still_be_played_before_the_draw(sit_down):
    player = sit_down(phone=True)
    player.visit(real_table(player.server, actions=0))
    player.click("[data-put-off]")
    player.make(at_the_table(player), "play airlift p2 tokyo")
    tap(player, '[data-pick="paris"]')
    assert [step.notation for step in at_the_table(player).history] == ["play airlift p2 tokyo", "end", "draw paris"]


def test_instructions_stay_on_both_screens_until_they_are_ticked_off(sit_down):
    phone, laptop = sit_down(phone=True), sit_down()
    laptop.visit(phone.visit(phone.server.new("pandemic", companion=True)))
    left = laptop.page.locator('.instructions [aria-pressed="false"]')
    for card in ("paris", "lima"):
        tap(phone, f'[data-pick="{card}"]')
    expect(left).to_have_text(["Add 3 blue to Paris.", "Add 3 yellow to Lima."])
    tap(phone, '.instructions li:has-text("Lima") button')
    laptop.page.reload()
    expect(left).to_have_text(["Add 3 blue to Paris."])
    phone.press("Undo")
    expect(left).to_have_text(["Add 3 blue to Paris.", "Take 3 yellow off Lima."])
    laptop.press("All done")
    phone.sees(".instructions", "Your board is up to date")
    phone.press("Show again")
    expect(left).to_have_count(2)


def test_a_bot_waits_for_one_tap_while_a_person_holds_an_event(sit_down):
    player = sit_down(phone=True)
    table = player.server.new("pandemic", companion=True, roles=["medic", "scientist"], bots=["casual"], first="p1")
    while entry := player.server.scene(table)["entry"]:
        player.server.play(table, *entry[-1 if len(entry) % 2 else 0]["moves"])
    player.visit(table)
    tap(player, "[data-bot-turn]")
    after = player.server.scene(table)
    assert after["bots"]["asking"] or after["entry"]


def test_a_long_list_of_instructions_leaves_a_phone_its_map_and_can_be_expanded(sit_down):
    player = sit_down(phone=True)
    server = player.server
    table = server.new("pandemic", companion=True)
    while entry := server.scene(table)["entry"]:
        server.play(table, *entry[0]["moves"])
    player.visit(table)
    rows = player.page.locator(".instructions li")
    expect(rows).to_have_count(9)
    assert player.page.locator(".map-area").bounding_box()["height"] >= 260
    expect(rows.last).to_be_in_viewport(ratio=0.9)
    expect(rows.first).not_to_be_in_viewport()
    player.press("Show more")
    expect(rows.first).to_be_in_viewport(ratio=0.9)
