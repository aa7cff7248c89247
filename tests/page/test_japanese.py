"""A walk through every screen in Japanese. Whatever the page writes on the way, however briefly, is read."""

import random

import matches
import pytest
from english import english_in
from friends import gather
from playwright.sync_api import expect

GAMES = ["pandemic", "fall-of-rome", "rome-must-fall"]
COMPILING = 600_000
NAMES = ["Ada", "Bo"]

# Notation is set as code, and keys as keys.
READER = """
const ATTRIBUTES = "aria-label aria-description aria-valuetext aria-roledescription title placeholder alt".split(" ");
window.written = new Set();
function read(node) {
  const isProse = node.nodeType === Node.TEXT_NODE && !node.parentElement?.closest("code, kbd, noscript, style");
  if (isProse) written.add(node.data);
  for (const name of ATTRIBUTES) written.add(node.getAttribute?.(name) ?? "");
  node.childNodes.forEach(read);
}
new MutationObserver((changes) => {
  for (const { type, target, addedNodes } of changes) (type === "childList" ? addedNodes : [target]).forEach(read);
}).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ATTRIBUTES });
"""


class Reader:
    def __init__(self, player):
        self.player, self.page, self.texts = player, player.page, set()
        self.page.add_init_script(READER)

    def _collect(self):
        self.texts |= set(self.page.evaluate("[...(window.written ?? [])]"))

    def english(self, *typed):
        self._collect()
        assert not all(map(str.isascii, self.texts))
        return sorted(text for text in self.texts if english_in(text, [*NAMES, *typed]))

    def go(self, route, landmark):
        self._collect()
        self.page.goto("about:blank")
        self.page.goto(f"{self.player.server.url}#/{route}")
        self.page.locator(landmark).first.wait_for(state="attached")

    def choose_each(self, within):
        """Every radio button but the language's. A choice may bring out further ones."""
        for summary in self.page.locator(f"{within} details:not([open]) > summary >> visible=true").all()[::-1]:
            summary.click()
        radios, seen = self.page.locator(f'{within} [type=radio]:not([value="en"], :disabled)'), set()
        names = "all => all.map(radio => radio.closest('fieldset, [role]')?.firstChild.textContent + radio.value)"
        while fresh := [each for each in enumerate(radios.evaluate_all(names)) if each[1] not in seen]:
            number, name = fresh[-1]
            seen.add(name)
            radios.nth(number).dispatch_event("click")

    def close_dialogs(self):
        while self.page.locator("dialog").count():
            self.choose_each("dialog")
            self.page.keyboard.press("Escape")

    def press_each(self, selector):
        """And look through any dialog that opens."""
        buttons = self.page.locator(f"{selector} >> visible=true")
        buttons.first.wait_for()
        for number in range(buttons.count()):
            if number < buttons.count():
                buttons.nth(number).click(force=True)
                self.close_dialogs()

    def is_refused_a_file(self, contents):
        file = {"name": "あ", "mimeType": "text/plain", "buffer": contents}
        self.page.locator("[type=file]").first.set_input_files(file)
        expect(self.page.locator(".toast")).to_contain_text("あ：")


@pytest.fixture
def reader(sit_down):
    player = sit_down(locale="ja-JP", reduced_motion="reduce")
    yield Reader(player)
    player.expect_refusals()


def played(name, moves):
    game, choices = matches.new_game(name, seed=2), random.Random(1)
    while not game.outcome and (moves := moves - 1) >= 0:
        game.play(choices.choice(game.legal_moves()))
    return game


def test_the_walk_notices_a_word_that_is_there_for_a_moment(reader):
    reader.go("", "[data-game]")
    assert reader.english() == []
    reader.page.evaluate("window.extra = document.body.appendChild(document.createElement('input'))")
    for change in ("append('Text')", "ariaLabel = 'Label'", "title = 'Title'", "placeholder = 'Example'", "remove()"):
        reader.page.evaluate(f"extra.{change}")
    assert reader.english() == ["Example", "Label", "Text", "Title"]


def test_home_and_its_forms(reader, server):
    for name in GAMES:
        server.open(played(name, 999))
        server.new(name)
    reader.go("", "[data-game]")
    reader.press_each("[data-game]")
    reader.is_refused_a_file(b"\n")
    for route in ("table/0", "online/0", "deck/0", "position/0"):
        reader.go(route, ".missing")
    assert reader.english() == []


def test_what_the_browser_would_say_by_itself(reader, server):
    page, (host, _) = reader.page, gather(server, start=False)
    reader.go(f"online/{host.table}", "[required]")
    field = page.locator("[required]").first
    field.press("Enter")
    assert field.evaluate("field => field.validationMessage") == "ここに入力してください。"
    field.fill("あ")
    assert field.evaluate("field => field.form.checkValidity()")

    reader.go("", "[data-game]")
    reader.player.click('[data-game="rome-must-fall"]')
    covered = "all => all.map(input => getComputedStyle(input).opacity === '0' && input.title !== '')"
    assert page.locator("[type=file]").evaluate_all(covered) == [True] * 3  # a record, a backup and a sheet
    reader.player.click("dialog summary")
    page.locator("dialog [type=file]").set_input_files({"name": "あ", "mimeType": "text/plain", "buffer": b"{"})
    reader.player.sees("dialog .file-button", "あ")
    for obstacle, words in [
        (lambda: None, "JSON"),
        (lambda: page.route("**/api/tables", lambda route: route.abort()), "応答しません"),
        (lambda: page.evaluate("() => { File.prototype.arrayBuffer = async () => atob('?') }"), "ブラウザー"),
    ]:
        obstacle()
        reader.player.click("dialog form .primary")
        reader.player.sees("dialog .problem", words)
    assert reader.english() == []


@pytest.mark.parametrize("name", GAMES)
def test_a_table_its_dialogs_and_its_editor(reader, server, name):
    game = played(name, 25)
    while game.position()["step"] not in ("actions", "adjust"):
        game.play(game.legal_moves()[-1])
    table = server.open(game)
    reader.go(f"table/{table}", '.table[data-busy="false"]')
    reader.press_each(".table header button")
    reader.go(f"table/{table}", '.table[data-busy="false"]')
    reader.press_each("[data-action]")
    reader.go(f"correct/{table}", "[role=status]")
    reader.go(f"editor/{name}", "[type=file]")
    reader.choose_each("body")
    reader.is_refused_a_file(b'{"game": "pandemic", "seats": [{"role": "x"}]}')
    assert reader.english() == []


@pytest.mark.parametrize("name", GAMES)
def test_the_end_and_the_review(reader, server, name):
    reader.go(f"table/{server.open(played(name, 999))}", ".table")
    reader.player.press("振り返り")
    expect(reader.page.locator(".fault")).not_to_be_empty(timeout=COMPILING)
    reader.press_each("[data-turn]")
    assert reader.english() == []


@pytest.mark.parametrize("name", GAMES)
def test_a_lesson_and_the_rules(reader, name):
    reader.go("", "[data-learn]")
    reader.player.click(f'[data-learn="{name}"]')
    reader.page.locator('.table[data-busy="false"]').wait_for()
    reader.player.click(".table header .lucide-book-open")
    reader.page.locator("[data-section]").first.wait_for()
    assert reader.english() == []


@pytest.mark.parametrize("name", GAMES)
def test_the_companion(reader, server, name):
    reader.go(f"table/{server.new(name, companion=True)}", "[data-pick]")
    for _ in range(3):
        before = reader.player.revision
        reader.player.click("[data-pick]:not(.impossible)")
        reader.player.settle(before)
    reader.press_each(".table header button")
    assert reader.english() == []


def test_the_decks_and_the_sheet_editor(reader):
    for name in GAMES[:2]:
        reader.go(f"deck/{name}", "[data-pick]")
        reader.player.click("[data-pick]:not(.impossible)")
        reader.page.locator('[data-entries="1"]').wait_for()
        reader.choose_each("body")
        reader.press_each("header button")
    reader.go("sheet", "[type=file]")
    reader.is_refused_a_file(b'{"trackers": []}')
    assert reader.english() == []


@pytest.mark.parametrize("name", GAMES[:2])
def test_the_lobby_and_an_online_table(reader, server, name):
    host, guest = gather(server, game=name, start=False)
    reader.go(f"online/{host.table}", "[required]")
    reader.go(f"online/{host.table}/{host.key}", '[data-seat="p2"]')
    guest.does("chat", text="こんにちは")
    host.does("start")
    reader.page.locator('.table[data-busy="false"]').wait_for()
    guest.does("hold")
    reader.press_each(".table header button")
    reader.go("", "[data-game]")
    assert reader.english() == []
