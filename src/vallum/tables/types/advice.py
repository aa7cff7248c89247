"""What the coach sends: hints, the team's chances, and the review."""

from typing import NotRequired

from vallum.tables.types import GameName, Shape
from vallum.tables.types.presenter import Option


class HintMark(Shape):
    """An arrow if it has an origin, and else a mark on the city."""

    city: str
    origin: NotRequired[str]


class HintStep(Shape):
    moves: list[str]
    text: str
    marks: list[HintMark]


class HintView(Shape):
    chance: float
    summary: str
    steps: list[HintStep]
    after_dice: list[str]


class Advice(Shape):
    revision: int
    shallow: bool
    untrained: bool
    """The bots were not trained on this game's house rules."""


class Hints(Advice):
    hints: list[HintView]


class TeamChance(Advice):
    chance: float


class Explanation(Shape):
    """Why a line of the log happened."""

    text: str
    topic: str


class BetterPlay(Shape):
    first_step: int
    step: int
    """Where the turn's mistake began, or else the turn did."""
    reasons: NotRequired[list[str]]
    """Of a mistake, the weightiest first."""
    hint: NotRequired[HintView]
    """The better line, in a game with cards."""
    plan: NotRequired[list[Option]]
    """The better line, in a game with dice."""


class ReviewedTurn(BetterPlay):
    turn: int
    seat: str
    win_chance: float
    loss: float
    error: float
    luck: float
    corrected: float
    mistake: bool
    played: list[str]
    best: list[str]
    reason: str | None


class ReviewView(Shape):
    game: GameName
    won: bool | None
    exact: bool
    untrained: bool
    same_deal: bool
    final_chance: float | None
    loss: float
    luck: float
    corrected: float
    moments: list[int]
    turns: list[ReviewedTurn]


class ReviewProgress(Shape):
    progress: float
    compiling: bool
