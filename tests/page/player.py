"""Somebody at the page, who makes any move by pointing at things."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from vallum.tables.presenting.presenter import option

AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"
GESTURE_CLOCK = Path(__file__).with_name("gesture_clock.js")
PATIENCE = 45_000  # milliseconds; only a test that fails waits so long
IN_DIALOG = "xpath=self::*[ancestor-or-self::dialog]"
NOT_BEHIND_DIALOG = "xpath=self::*[ancestor-or-self::dialog or not(//dialog)]"
TRAVEL = {"drive", "direct", "charter", "shuttle", "gather", "operations", "march", "sail", "voyage", "transfer"}
ASKED = {
    "discard",
    "pay",
    "relocate",
    "order",
    "start",
    "place",
    "return",
    "choose",
    "remove",
    "pick",
    "send",
    "reinforce",
    "resolve",
}
# A drag from the middle of the map that brings a hidden city nearer, or nothing if it can be tapped.
OUT_OF_VIEW = """(selector) => {
  const target = document.querySelector(selector);
  const middle = (box) => [box.x + box.width / 2, box.y + box.height / 2];
  const map = target.closest(".pan-zoom").getBoundingClientRect();
  const [[x, y], [mapX, mapY]] = [middle(target.getBoundingClientRect()), middle(map)];
  const isHit = document.elementFromPoint(x, y)?.closest(".city") === target.closest(".city");
  if (isHit || Math.hypot(mapX - x, mapY - y) < 20) return null;
  const within = (offset, size) => Math.max(-size / 2 + 5, Math.min(size / 2 - 5, offset));
  return [mapX, mapY, mapX + within(mapX - x, map.width), mapY + within(mapY - y, map.height)];
}"""
# Every rule runs on every element, but axe does not describe the thousands that pass.
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter((fault) => ["serious", "critical"].includes(fault.impact))
  .map((fault) => [fault.id, fault.nodes.slice(0, 3).map((node) => node.target)])"""


def parts_of(game, notation):
    return option(game.rules, game.rules.notation.read(notation))


class Player:
    def __init__(self, page, server, phone):
        self.page, self.server, self.phone, self.errors = page, server, phone, []
        self.clicks = 0
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("request", lambda asked: self.is_own(asked.url) or self.errors.append(asked.url))

    def is_own(self, url):
        return url.startswith(self.server.url)

    def expect_refusals(self):
        """Chromium reports every refused request on the console."""
        self.errors[:] = [error for error in self.errors if "Failed to load" not in error and "WebSocket" not in error]

    def visit(self, table):
        self.page.goto(f"{self.server.url}#/table/{table}")
        self.page.locator(f'[data-table="{table}"]').wait_for()
        return table

    def open(self, game):
        return self.visit(self.server.open(game))

    @property
    def table(self):
        return self.page.locator(".table").get_attribute("data-table")

    @property
    def game(self):
        return self.server.stored_game(self.table)

    @property
    def revision(self):
        return int(self.page.locator(".table").get_attribute("data-revision"))

    def settle(self, after):
        self.page.locator(f'.table[data-busy="false"]:not([data-revision="{after}"])').wait_for()

    @contextmanager
    def in_no_time(self):
        """Stop the page's clock, so that what is done meanwhile does not race an animation."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 3600)
        yield
        self.page.clock.resume()

    def find(self, selector):
        """What matches in the open dialog. Only if nothing does, what matches anywhere."""
        inside = self.page.locator(selector).locator(IN_DIALOG)
        return inside.or_(self.page.locator(":root", has_not=inside).locator(selector))

    def click(self, selector):
        """In the dialog while one is open, as nothing behind it can be clicked."""
        target = self.page.locator(selector).locator("visible=true").locator(NOT_BEHIND_DIALOG).first
        self.clicks += 1
        target.tap() if self.phone else target.click()

    @contextmanager
    def in_haste(self, milliseconds=100):
        """After a pause, each gesture seems to the page to come this long after whatever happened before it."""
        self.page.evaluate("(gap) => { letPass(1000); setHaste(gap) }", milliseconds)
        yield
        self.page.evaluate("setHaste(null)")

    def centre(self, selector):
        target = self.find(selector).locator("visible=true").first
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, x, y):
        """Whatever is there."""
        self.page.touchscreen.tap(x, y) if self.phone else self.page.mouse.click(x, y)

    def press(self, name):
        """A button, by its words: in the dialog while one is open. It may be closing, so each try looks again."""
        self.clicks += 1
        scope = self.page.locator("dialog, body:not(:has(dialog))")
        scope.get_by_role("button", name=name, exact=True).click()

    def point_at(self, city):
        """On a phone it may have to be brought into view first."""
        target = f'.city[data-city="{city}"] .target'
        self.page.locator(target).wait_for()
        for _ in range(20):
            if not (shift := self.page.evaluate(OUT_OF_VIEW, target)):
                break
            self.page.mouse.move(*shift[:2])
            self.page.mouse.down()
            self.page.mouse.move(*shift[2:])
            self.page.mouse.up()
        self.click(target)

    def click_city(self, city):
        """Go there by the first way, or choose it, confirming if the page asks."""
        self.page.locator(f'.city.lit[data-city="{city}"]').wait_for()
        before = self.revision
        self.point_at(city)
        confirm = {"journey": ".way", "city": f'.primary[data-choice="{city}"]'}.get(self._question(before))
        if confirm:
            self.click(confirm)

    def sees(self, selector, text):
        expect(self.find(selector).first).to_contain_text(text)

    def serious_faults(self):
        """Of accessibility."""
        if not AXE.exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)("no axe-core: `make page` installs it, with Node")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        return [tuple(fault) for fault in self.page.evaluate(SERIOUS_FAULTS)]

    def make(self, game, notation, following=""):
        """Make a legal move of a game that mirrors the table. The page sends a journey's `pay` along with it."""
        before = self.revision
        if game.name == "rome-must-fall":
            self._with_dice(parts_of(game, notation))
        else:
            fare = following.removeprefix("pay ") if following.startswith("pay ") else ""
            self._with_cards(game, parts_of(game, notation) | {"fare": fare}, before)
        self.settle(before)

    def _with_dice(self, parts):
        verb = parts["verb"]
        if "number" in parts:
            self.click(f'[data-die$="{parts.get("colour", "")} {parts["number"]}"]')
        if verb == "assign":
            self.click(f'[data-tracker="{parts["tracker"]}"] .slot')
        else:
            self.click(f'[data-action="{verb}"], [data-move="{verb}"]')
        if verb == "glory erase":
            self.click(f'[data-choice="{parts["tracker"]}"]')

    def _with_cards(self, game, parts, before):
        verb, position = parts["verb"], game.position()
        if verb in TRAVEL:
            parts.setdefault("seat", position["active"])
            self.point_at(parts["city"])
        elif verb in ("end", "end 3", "done", "continue"):
            self.click(f'[data-move="{verb}"]')
            if verb.startswith("end") and position["actions"]:
                self.press("End turn")
        elif verb.startswith("play"):
            if not self.page.locator(f'[data-event="{verb[5:]}"] >> visible=true').count():
                self.press("Team and log")
            self.click(f'[data-event="{verb[5:]}"]')
        elif verb not in ASKED and position["step"] != "free-battle":
            names = {"build": "station", "give": "share", "take": "share"} if game.spec.base_name == "pandemic" else {}
            self.click(f'[data-action="{({"give": "plot", "take": "plot"} | names).get(verb, verb)}"]')
        while asks := self._question(before):
            self._answer(asks, parts)

    def _question(self, before):
        """What the page asks about this move, if it has not yet sent it."""
        asking = f'.table[data-busy="false"][data-revision="{before}"] .choices[data-asks]'
        return self.page.evaluate("selector => document.querySelector(selector)?.dataset.asks", asking)

    def _answer(self, asks, parts):
        if asks == "city":
            return self.click_city(parts["city"])
        if asks == "journey":
            self._set_company(parts)
            return self.click(f'[data-choice^="{parts["verb"]} {parts["fare"]}"]')
        answers = {
            "event": parts.get("corrupt", "discard" if parts["verb"] == "discard" else "standard"),
            "way": parts["moves"][0],
            "price": "spend",
        }
        return self.click(f'[data-choice="{answers.get(asks) or parts.get(asks, "none")}"]')

    def _set_company(self, parts):
        if self.page.locator(f'.pawns input[value="{parts["seat"]}"]:not(:checked)').count():
            self.click(f'.pawns input[value="{parts["seat"]}"]')
        for tribe in parts.get("band", "").split():
            self.click(f'[data-band="{tribe}"]')
        if self.page.locator(f'.escort input[value="{parts.get("number")}"]:not(:checked)').count():
            self.click(f'.escort input[value="{parts["number"]}"]')
