"""What the analysis sends."""

from typing import Literal, NotRequired

from vallum.tables.types import Shape
from vallum.tables.types.advice import HintView
from vallum.tables.types.presenter import Option


class LineView(Shape):
    """The fields of `AnalysedLine`, and what draws it."""

    number: int
    source: Literal["search", "played", "own"]
    win_chance: float
    low: float | None
    high: float | None
    difference: float
    difference_low: float | None
    difference_high: float | None
    verdict: Literal["best", "equal", "close", "slightly-lower", "lower", "slightly-higher", "higher"]
    same_as: int | None
    moves: list[str]
    given: int
    after_dice: list[str]
    summary: str
    reason: str | None
    hint: NotRequired[HintView]
    """In a game with cards."""
    plan: NotRequired[list[Option]]
    """In a game with dice."""


class AnalysisView(Shape):
    revision: int
    position: str
    """It is the same whenever the board is, so the player's lines can be kept with it."""
    step: int
    method: Literal["sampled", "exact", "estimated"]
    samples: int
    untrained: bool
    lines: list[LineView]


class AnalysisWaits(Shape):
    compiling: bool


class LineSoFar(Shape):
    """A line that the player is making on the board."""

    moves: list[str]
    finished: bool
    """Its last move would show a card or die, or end the turn or the game."""
    rewind: int
    """How many steps of it are on the board."""


class AnalysisOpened(Shape):
    """A new table at a moment of a finished game."""

    id: str
    position: str
    played: list[str]
