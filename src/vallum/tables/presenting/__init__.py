"""For each game, what the page needs so that it can do without the rules."""

from functools import cache

from vallum.engine.registry import rules_of, spec_of
from vallum.tables.presenting.plain import PlainPresenter
from vallum.tables.presenting.presenter import Presenter


@cache
def presenter_of(game: str) -> Presenter:
    own = spec_of(game).load("presenter")
    presenter: Presenter = own() if own else PlainPresenter(rules_of(game))
    return presenter
