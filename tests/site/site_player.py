"""Somebody at the static site."""

import matches
from page.player import Player

from vallum.engine.registry import spec_of

PATIENCE = 120_000  # milliseconds; Python takes a while to start on a busy machine


class SitePlayer(Player):
    def __init__(self, page, host, phone):
        super().__init__(page, host, phone)
        page.set_default_timeout(PATIENCE)

    def is_own(self, url):
        return url.startswith((self.server.url, f"blob:{self.server.origin}/"))

    def wait_for_python(self):
        self.page.locator("#before-page").wait_for(state="detached")
        self.page.locator(".site-status.loading").first.wait_for(state="detached")  # an open dialog has one too

    def go(self, route):
        """Without loading the page again, which would start Python again."""
        self.page.evaluate("(route) => { location.hash = `#/${route}` }", route)

    def ask(self, address, body=None):
        """The service, beside the page."""
        self.wait_for_python()
        return self.page.evaluate("([address, body]) => askService(address, body)", [address, body])["answer"]

    def deal(self, spec, **options):
        """Opens a new table of a game or a variant, without the form."""
        switch = dict.fromkeys(spec.chosen_by[:1], True)
        self.visit(self.ask("tables", {"game": spec.base_name, **switch, **options})["id"])

    def see_a_teammate_move(self):
        self.deal(spec_of("pandemic"), seed="1", first="p2", bots=[None, "expert"])
        self.settle(1)

    def fill_form(self, name, seed=None):
        """Of a new game, from the home page."""
        self.click(f'[data-game="{name}"]')
        if seed is not None:
            self.click('details:has([name="seed"]) summary')
            self.find('[name="seed"]').fill(str(seed))

    def start(self, name, seed=None):
        """Returns the same deal as a native game, if it has a seed."""
        self.fill_form(name, seed)
        self.press("Start")
        self.settle(None)
        return None if seed is None else matches.new_game(name, seed=seed)
