"""Layout on a laptop and a phone, the keyboard, screen readers and reduced motion."""

import matches
import pytest
from explorer import GAMES
from playwright.sync_api import expect

import vallum
from vallum.engine.registry import rules_of


def crowded(name):
    """A late board: every cube, base and legion out, full hands, and all the pawns in one city."""
    if name == "rome-must-fall":
        lost = {"vandals": 4, "visigoths": 2, "franks": 3, "war-at-sea": 5, "huns": 3, "ostrogoths": 2}
        late = {"turn": 10, "fires": 2, "red_dice": 3, "lost": lost, "abilities": ["salt-mines"]}
        return matches.from_position({"game": name, **late}, seed=1)
    words = rules_of(name).words
    cards, roles = list(words.card.names.values()), list(words.role.names.values())
    if name == "pandemic":
        cities = ["paris", "milan", "essen", "istanbul", "algiers", "cairo", "baghdad", "hong-kong", "taipei", "osaka"]
        cubes = {city: dict.fromkeys(words.colour.names.values(), 3) for city in cities[:4]}
        cubes |= {city: {"black": 3, "red": 3} for city in cities[4:7]} | {city: {"blue": 3} for city in cities[7:]}
        fields, players = {"stations": cities[:6], "outbreaks": 6, "epidemics": 3}, 4
    else:
        cities = ["ravenna", "genua", "aquileia", "mediolanum", "iuvavum", "gesoriacum", "londinium", "lutetia"]
        cubes = {city: dict.fromkeys(words.colour.names.values(), 3) for city in cities[:3]}
        cubes |= {city: {"orange": 2, "white": 3} for city in cities[3:]}
        fields, players = {"forts": cities[:6], "legions": dict.fromkeys(cities, 2), "decline": 6, "revolts": 4}, 5
        roles = roles[5::-1]
    seats = [{"role": roles[n], "city": cities[0], "hand": cards[::-1][n :: players + 3][:7]} for n in range(players)]
    return matches.from_position({"game": name, "seats": seats, "cubes": cubes, **fields}, seed=1)


def boxes(page, selector):
    return page.eval_on_selector_all(
        selector,
        """(found) => found.filter((each) => each.checkVisibility()).map((each) => ({
          ...each.getBoundingClientRect().toJSON(),
          name: `${each.closest('[data-city]')?.dataset.city} ${each.getAttribute('class')} ${each.textContent}`,
        }))""",
    )


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
@pytest.mark.parametrize("name", GAMES)
def test_the_table_fits_its_screen(name, phone, sit_down):
    player = sit_down(phone=phone)
    player.open(crowded(name))
    page, size = player.page, player.page.viewport_size
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
        *size.values()
    ]
    always = ".tool, .dock, .prompt p, .ends button, .hand li, .tray, .track"
    for box in boxes(page, always if phone else f"{always}, .action, .city, .tracker, .colours, .move-box, .log-lines"):
        assert min(box["x"], box["y"], size["width"] - box["right"], size["height"] - box["bottom"]) >= -1, box["name"]
    for box in boxes(page, ".tool, .dock button, .dock input, .slot, .zoom button, .city .target") if phone else []:
        assert min(box["width"], box["height"]) >= 43.5, box["name"]


@pytest.mark.parametrize("size", [(844, 390), (820, 1180), (1024, 768), (1366, 650)], ids=str)
def test_other_screens_keep_the_board_and_the_controls_in_view(size, player):
    player.page.set_viewport_size({"width": size[0], "height": size[1]})
    for name in GAMES:
        player.open(crowded(name))
        (board,), (dock,) = (boxes(player.page, selector) for selector in (".map-area, .sheet", ".dock"))
        assert board["width"] * board["height"] > 0.4 * size[0] * size[1]
        assert min(dock["width"], dock["height"]) > 100
        assert max(dock["right"] - size[0], dock["bottom"] - size[1]) <= 0


def test_the_map_is_pinched_and_panned_without_playing_a_move(sit_down):
    player = sit_down(phone=True)
    player.visit(player.server.new("pandemic", seed="1"))
    touches = player.page.context.new_cdp_session(player.page)

    def gesture(*frames):
        for number, fingers in enumerate([*frames, []]):
            kind = "touchEnd" if not fingers else "touchMove" if number else "touchStart"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        player.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        return boxes(player.page, '[data-city="miami"] .site')[0]

    player.click(".zoom button")
    before = gesture([(5, 300), (50, 300)])
    x, y = 195, 300
    panned = gesture(*([(x - step, y)] for step in range(0, 61, 20)))
    assert before["x"] - panned["x"] == pytest.approx(60, abs=2)
    pinched = gesture(*([(195 - step, 300), (195 + step, 300)] for step in range(40, 81, 10)))
    assert pinched["width"] / before["width"] == pytest.approx(2, abs=0.15)
    assert player.revision == 1


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_is_played_through_the_move_box_and_the_log(name, player):
    table = player.visit(player.server.new(name, seed="3"))
    page, game, bot = player.page, player.server.stored_game(table), vallum.bot("random")
    page.keyboard.press("m")
    while not game.outcome:
        before, move = player.revision, bot.choose(game)
        page.keyboard.insert_text(str(move).title())
        page.keyboard.press("Enter")
        player.settle(before)
        game.play(move)
    assert player.game.record() == game.record()
    log = page.locator('[role="log"] p')
    expect(log).to_have_count(sum(len(step.happenings) for step in game.history))
    expect(log.last).to_have_text(str(game.prompt))


def test_cities_actions_and_dialogs_are_reached_by_keyboard(player):
    seats = [{"role": "medic", "hand": ["tokyo"]}, {"role": "scientist"}]
    player.open(matches.from_position({"game": "pandemic", "seats": seats, "cubes": {"tokyo": {"red": 2}}}, seed=1))
    keyboard = player.page.keyboard

    def use(selector):
        for _ in range(80):
            keyboard.press("Tab")
            if player.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return keyboard.press("Enter")
        return pytest.fail(f"Tab never reached {selector}")

    use('[data-city="tokyo"] .target')
    expect(player.page.locator('[data-choice="drive tokyo"]')).to_be_focused()
    use('[data-choice="direct tokyo"]')
    player.sees(".prompt", "3 actions left")
    use('[data-action="treat"]')
    player.sees(".prompt", "2 actions left")
    keyboard.press("u")
    player.sees(".prompt", "3 actions left")
    use('[data-move="end"]')
    use("dialog .primary")
    player.sees(".prompt", "Scientist has 4 actions left")


@pytest.mark.parametrize(("preference", "moving"), [("reduce", False), ("no-preference", True)])
def test_nothing_moves_for_those_who_ask_for_less_motion(sit_down, preference, moving):
    player = sit_down(speed="normal", reduced_motion=preference)
    player.visit(player.server.new("pandemic", seed="2"))
    player.page.evaluate(
        "for (const kind of ['animationstart', 'transitionrun']) addEventListener(kind, () => { window.moved = true })"
    )
    for move in ("drive miami", "end"):
        player.make(player.game, move)
    assert player.page.evaluate("window.moved === true") == moving


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_axe_finds_nothing_serious(sit_down, phone):
    player = sit_down(phone=phone, reduced_motion="reduce")
    page, found = player.page, []

    def audit(moment):
        found.extend((moment, *fault) for fault in player.serious_faults())

    for name in GAMES:
        player.open(crowded(name))
        audit(name)
        if name != "rome-must-fall":
            for tool in ("Odds", "Discards"):
                player.press(tool)
                audit(f"{name}: {tool}")
            player.press("Close")
        else:
            player.press("Hint")
            page.locator(".after").first.wait_for()
            audit(f"{name}: hints")
        player.press("Settings and help")
        audit(f"{name}: settings")
        player.press("Close")
        player.server.post(player.table, "abandon")
        page.locator(".ending").wait_for()
        audit(f"{name}: the end")
    page.goto(f"{player.server.url}#/sheet")
    page.locator(".solve").wait_for()
    audit("the sheet's form")
    page.goto(player.server.url)
    page.locator(".listed").first.wait_for()
    audit("home")
    for name in GAMES:
        player.click(f'[data-game="{name}"]')
        player.click("dialog summary")
        audit(f"new {name}")
        player.press("Close")
    assert not found, "\n".join(map(str, found))
