"""The table of routes. All are private: they change together with the page."""

from vallum.engine.registry import specs
from vallum.service.routes import (
    analysis,
    backups,
    coach,
    corrections,
    daily,
    decks,
    links,
    lists,
    one_screen,
    tutorials,
)
from vallum.service.routing import Route


def all_routes() -> list[Route]:
    """Those of the games too. A variant may name its game's again."""
    of_games = dict.fromkeys(module for spec in specs() if (module := spec.load("routes")))
    modules = [one_screen, *of_games, coach, analysis, corrections, tutorials, decks, lists, daily, links, backups]
    return [route for module in modules for route in module.routes]
