"""The daily deal, and links that carry a deal or a game."""

from typing import Literal

from typing_extensions import TypeAliasType

from vallum.tables.types import GameName, Shape
from vallum.tables.types.scene import Summary

DailyState = TypeAliasType("DailyState", Literal["playing", "won", "lost", "abandoned"])


class DailyBot(Shape):
    level: str
    turn: int
    won: bool | None
    """`null` while it is still playing."""
    progress: float


class DailyResult(Shape):
    table: str | None
    """`null` once the game has been deleted."""
    state: DailyState
    turn: int
    hints: int
    undos: int
    seen: bool
    bot: DailyBot | None


class DailyDeal(Shape):
    game: GameName
    day: str
    difficulty: str
    roles: list[str]
    streak: int
    result: DailyResult | None


class TableLinks(Shape):
    """Each is the text that follows `#/link/`."""

    deal: str | None
    game: str | None


class LinkContents(Shape):
    summary: Summary
    own_sheet: bool
    from_position: bool
    has_deal: bool
    has_game: bool
    is_daily: bool
    """Whether it is the daily deal of the reader's date, which they have yet to finish."""
