"""The page's `Player`, through WebDriver: the browser itself makes each press, at a point of the screen."""

from page.player import GESTURE_CLOCK, OUT_OF_VIEW, Player
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

from browsers.drivers import resize, save_picture

PATIENCE = 90
WATCH = """
window.problems = [];
addEventListener("error", (event) => problems.push(event.message ?? `${event.target.outerHTML} did not load`), true);
addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => problems.push(`${event.violatedDirective} was violated`));
console.error = (...parts) => problems.push(parts.join(" "));
"""
# The middle of the first match that is uncovered, if it was there at the last look too. The clock then moves on, as
# if the player had taken time to see it.
AIM = """
const [selector, words] = arguments;
for (const target of document.querySelectorAll(selector)) {
  if (words && (target.ariaLabel ?? target.textContent).trim() !== words) continue;
  if (!target.closest(".pan-zoom")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = target.getBoundingClientRect();
  const point = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  if (!(target.closest(".city") ?? target).contains(document.elementFromPoint(...point))) continue;
  const isAtRest = target.aimedAt === String(point);
  target.aimedAt = String(point);
  letPass(1000);
  return isAtRest && point;
}
"""
IS_DRAWN = """
const isOver = (each) => each.playState !== "running" || each.effect.getTiming().iterations === Infinity;
return [...document.images].every((image) => image.complete) && document.getAnimations().every(isOver);
"""


class Visitor(Player):
    def __init__(self, driver, server, size, pictures):
        self.driver, self.server, self.pictures = driver, server, pictures
        # WebKitGTK's driver has no finger.
        self.pointer = "touch" if size[0] < size[1] and driver.name == "firefox" else "mouse"
        driver.get(f"{server.url}credits.txt")
        self.run("localStorage.clear(); localStorage['vallum.speed'] = 'fast'; localStorage['vallum.pauses'] = 'all'")
        resize(driver, *size)
        driver.get(server.url)
        self.run(WATCH + GESTURE_CLOCK.read_text("utf-8"))
        self.until("return innerWidth === arguments[0]", size[0])

    def reload(self):
        """As a player does. Firefox's driver would make it a hard reload, which passes the service worker by."""
        self.run("setTimeout(() => location.reload())")
        self.until("return !window.problems && document.readyState === 'complete'")
        self.run(WATCH + GESTURE_CLOCK.read_text("utf-8"))

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, script, *arguments):
        wait = WebDriverWait(self.driver, PATIENCE, poll_frequency=0.1)
        return wait.until(lambda _: self.run(script, *arguments), f"waited for {arguments}")

    def wait_for(self, selector):
        self.until("return document.querySelector(arguments[0]) !== null", selector)

    def sees(self, selector, text):
        self.until("return document.querySelector(arguments[0])?.textContent.includes(arguments[1])", selector, text)

    def data(self, selector, name):
        return self.run("return document.querySelector(arguments[0])?.dataset[arguments[1]]", selector, name)

    def go(self, route):
        """Without loading the page again, so that errors are still noted."""
        self.run("location.hash = arguments[0]", route)

    def photograph(self, name):
        self.until(IS_DRAWN)
        save_picture(self.driver, f"{self.pictures}-{name}.png")

    @property
    def errors(self):
        return self.run("return problems")

    @property
    def fits(self):
        return self.run("return document.documentElement.scrollWidth <= innerWidth")

    @property
    def table(self):
        return self.data(".table", "table")

    @property
    def revision(self):
        return int(self.data(".table", "revision"))

    def settle(self, after):
        self.wait_for(f'.table[data-busy="false"]:not([data-revision="{after}"])')

    def stroke(self, start, end=None):
        actions = ActionBuilder(self.driver, mouse=PointerInput(self.pointer, self.pointer), duration=0)
        actions.pointer_action.move_to_location(*start).pointer_down()
        if end:
            actions.pointer_action.move_to_location(*end)
        actions.pointer_action.pointer_up()
        actions.perform()

    def aim(self, selector, words=None):
        return self.until(AIM, selector, words)

    def click(self, selector, words=None):
        self.stroke(self.aim(selector, words))

    def press(self, name):
        self.click("button", name)

    def point_at(self, city):
        target = f'.city[data-city="{city}"] .target'
        if shift := self.run(f"return ({OUT_OF_VIEW})(arguments[0])", target):
            self.stroke(shift[:2], shift[2:])
        self.click(target)

    def _question(self, before):
        return self.data(f'.table[data-busy="false"][data-revision="{before}"] .choices[data-asks]', "asks")

    def _set_company(self, parts):
        """These games take no legions along."""
