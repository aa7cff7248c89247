"""On the Brink for the page."""

from vallum.games.on_the_brink.rules.ruleset import RULES
from vallum.games.pandemic.presenter import GamePresenter
from vallum.games.pandemic.rules.board import ALL_CITIES, CITIES_OF


class BrinkPresenter(GamePresenter):
    rules = RULES
    suits = (*CITIES_OF, ALL_CITIES)
