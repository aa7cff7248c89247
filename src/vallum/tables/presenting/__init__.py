"""For each game, what the page needs so that it can do without the rules."""

from functools import cache
from importlib import import_module

from vallum.tables.presenting.presenter import Presenter


@cache
def presenter_of(game: str) -> Presenter:
    presenter: Presenter = import_module(f"vallum.games.{game.replace('-', '_')}.presenter").GamePresenter()
    return presenter
