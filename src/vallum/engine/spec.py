"""What a game says of itself. Reading it is quick, because each part of the game is imported only when it is used."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.util import resolve_name as absolute_name
from pkgutil import resolve_name
from typing import Any, Literal

from vallum.engine.options import Options, OptionSpec

Adapter = Literal[
    "rules",  # a `Ruleset`, and the only one that a game must have
    "correcting",  # a `Corrector`
    "hidden_hands",  # a `HiddenHands`, without which no game can be sampled from a view of a game with cards
    "deck",  # a class of `Deck`, where the family's cannot follow this game's threat cards
    "presenter",  # a class of `Presenter`
    "terminal",  # a class of `Board`
    "terminal_words",  # a package whose `locales` add to those of the terminal
    "hints",  # a class that gives the terminal's hints, where the search does not
    "commands",  # the functions that are its own subcommands of `vallum`
    "routes",  # a module with its own `routes`, which the server and the browser both serve
    "service",  # a class of which a server keeps one for those routes, and closes it at the end
    "file",  # a function from a server's folder, and the bytes sent if any, to the data of its option that is a file
    "keep_file",  # a function that makes the bytes of such a file the player's own, in a server's folder
    "rl",  # a `Coding`
    "network",  # a `Network`
    "search",  # a `Tuning` of the shared search
    "bot",  # a function from a level and a file of weights to a strategy, in a game without the search
    "training",  # the function that `vallum train` runs, in a game without the search
    "solver",  # a function that solves a state's game on so many cores, and shows its progress
    "review",  # a `Reviewer`
    "analysis",  # an `Analyst`, in a game without the search
    "explanations",  # an `Explanations`
]


@dataclass(frozen=True, kw_only=True)
class DailySetup:
    """What a game's daily deals are drawn from. It must never change, whatever is added to the game."""

    players: int
    difficulty: str
    roles: tuple[str, ...] = ()
    turns: int
    """About the most that such a game lasts, for a bar of progress."""


@dataclass(frozen=True, eq=False, kw_only=True)
class GameSpec:
    name: str
    title: str
    summary: str
    """A line for somebody who is choosing a game in the terminal."""
    package: str
    """It holds the game's data files, and the adapters whose names begin with a dot."""
    adapters: Mapping[Adapter, str] = field(repr=False)
    """Each as `module:name`, or just `module`."""
    players: range = range(1, 2)
    options: tuple[OptionSpec, ...] = ()
    revisions: range = range(1, 2)
    """The revisions of the rules that it can replay. A new one is added whenever an old record might play otherwise."""
    tutorial: str | None = None
    """The name of a file in the package."""
    lessons: tuple[str, ...] = ()
    """The switches that have a short tutorial of their own, each in the package's `lessons/KEY.json`."""
    environment: str | None = None
    """Its id in Gymnasium."""
    daily: DailySetup | None = None

    variant_of: str | None = None
    """The game of which this is a variant. A variant has its own state and rules, and a switch of its own name."""

    has_cards: bool = False
    """It is of the Pandemic family: its state is a `CardGameState`, with hands, Events and a threat deck."""
    has_search: bool = False
    """Its bots use the shared search, so they can also take seats beside people."""
    has_online_play: bool = False
    has_private_hands: bool = False
    """Its rulebook keeps hands private, and its bots and hints can do without seeing them."""
    has_solver: bool = False

    @property
    def base_name(self) -> str:
        """The name that records, positions and `Game` give. A variant goes by its game's."""
        return self.variant_of or self.name

    @property
    def chosen_by(self) -> tuple[str, ...]:
        """A variant's own switch, and then those that imply it."""
        own = self.name.replace("-", "_")
        return (own, *(each.name for each in self.options if own in each.implies)) if self.variant_of else ()

    @property
    def revision(self) -> int:
        """The one that new games follow."""
        return self.revisions[-1]

    def takes(self, option: str) -> bool:
        return any(each.name == option for each in self.options)

    def chosen(self, options: Options) -> dict[str, Any]:
        """Those of its own options that are given, in the order of its declaration. A file is too long to list."""
        given = options.given()
        own = (each.name for each in self.options if each.name in options.own and each.kind != "file")
        return {name: given[name] for name in own if name in given}

    def load(self, adapter: Adapter, default: Any = None) -> Any:
        """Import an adapter, or give the default if the game has none."""
        return _imported(self.adapters[adapter], self.package) if adapter in self.adapters else default


@cache
def _imported(reference: str, package: str) -> Any:
    module, _, name = reference.partition(":")
    return resolve_name(f"{absolute_name(module, package)}:{name}")
