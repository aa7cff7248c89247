"""Pandemic, Pandemic: Fall of Rome and Rome Must Fall. Unofficial.

The names below are the whole public interface; every submodule but `vallum.fast` and `vallum.rl` is private.
"""

__version__ = "0.1.0"

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from vallum import games as games  # which registers them
from vallum.api import from_position, from_view, load, loads, new_game
from vallum.bots import Bot, SearchBot, bot
from vallum.coach.api import analyse, hint, review
from vallum.coach.results import AnalysedLine, Analysis, Hint, Review, ReviewedTurn
from vallum.core.errors import (
    BotError,
    DemonstrationsError,
    IllegalMoveError,
    MalformedMoveError,
    OptionError,
    PositionError,
    RecordError,
    SheetError,
    UntrainedWarning,
    VallumError,
    WeightsError,
)
from vallum.engine.components import Card, City, Map, Space, Track
from vallum.engine.game import Game
from vallum.engine.happenings import Happening
from vallum.engine.match import Move, Outcome, Step, View
from vallum.engine.odds import BattleOdds, CardOdds, Effect, Odds
from vallum.i18n.catalogue import Message
from vallum.server.notebook import show

__all__ = [
    "AnalysedLine",
    "Analysis",
    "BattleOdds",
    "Bot",
    "BotError",
    "Card",
    "CardOdds",
    "City",
    "Comparison",
    "DemonstrationsError",
    "Effect",
    "Game",
    "GameRow",
    "Happening",
    "Hint",
    "IllegalMoveError",
    "MalformedMoveError",
    "Map",
    "Message",
    "Move",
    "Odds",
    "OptionError",
    "Outcome",
    "PositionError",
    "RecordError",
    "Review",
    "ReviewedTurn",
    "SearchBot",
    "SettingResult",
    "SheetError",
    "SideResult",
    "Simulation",
    "Space",
    "Step",
    "Track",
    "UntrainedWarning",
    "VallumError",
    "View",
    "WeightsError",
    "analyse",
    "bot",
    "compare",
    "from_position",
    "from_view",
    "hint",
    "load",
    "loads",
    "new_game",
    "review",
    "show",
    "simulate",
]

if TYPE_CHECKING:
    from vallum import fast as fast
    from vallum.lab.api import compare, simulate
    from vallum.lab.results import Comparison, GameRow, SettingResult, SideResult, Simulation
else:

    def __getattr__(name):
        """These are slow to import, and the static site has none of them, so they wait until they are asked for."""
        if name == "fast":
            return _import_module("vallum.fast")
        if name in ("compare", "simulate"):
            return getattr(_import_module("vallum.lab.api"), name)
        if name in ("Comparison", "GameRow", "SettingResult", "SideResult", "Simulation"):
            return getattr(_import_module("vallum.lab.results"), name)
        raise AttributeError(f"module 'vallum' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
