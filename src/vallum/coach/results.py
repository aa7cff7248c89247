"""What `hint`, `analyse` and `review` return. Each list holds flat rows, which make a data frame as they are."""

from dataclasses import dataclass
from typing import Literal

Source = Literal["search", "played", "own"]
Verdict = Literal["best", "equal", "close", "slightly-lower", "lower", "slightly-higher", "higher"]


@dataclass(frozen=True)
class Hint:
    """One way to go on, as far as the next card or die."""

    number: int
    win_chance: float
    moves: tuple[str, ...]
    after_dice: tuple[str, ...]
    """What would probably follow a battle with which the moves end."""
    summary: str


@dataclass(frozen=True)
class AnalysedLine:
    """One way to go on, with its score. The bounds are of 95% intervals, and `None` for an estimate."""

    number: int
    source: Source
    win_chance: float
    low: float | None
    high: float | None
    difference: float
    """Its chance less that of the line whose verdict is `best`."""
    difference_low: float | None
    difference_high: float | None
    verdict: Verdict
    same_as: int | None
    """The number of an earlier line that leads to the same position."""
    moves: tuple[str, ...]
    given: int
    """How many of the moves were given or played. The search added the rest."""
    after_dice: tuple[str, ...]
    summary: str
    reason: str | None
    """If it scored lower than the best line, the likeliest cause."""


@dataclass(frozen=True)
class Analysis:
    game: str
    turn: int
    seat: str
    method: Literal["sampled", "exact", "estimated"]
    samples: int
    ahead: int
    """How many turns each sample was played on. Both are 0 unless the method is `sampled`."""
    untrained: bool
    """The bots were not trained on the game's house rules, so the chances are only a rough guide."""
    lines: list[AnalysedLine]

    @property
    def best(self) -> AnalysedLine:
        return next(line for line in self.lines if line.verdict == "best")


@dataclass(frozen=True)
class ReviewedTurn:
    """The next turn's chance is `win_chance - loss + luck + corrected`."""

    turn: int
    seat: str
    win_chance: float
    loss: float
    error: float
    """The standard error of the loss."""
    luck: float
    corrected: float
    mistake: bool
    played: tuple[str, ...]
    best: tuple[str, ...]
    reason: str | None


@dataclass(frozen=True)
class Review:
    game: str
    won: bool | None
    exact: bool
    final_chance: float | None
    loss: float
    luck: float
    corrected: float
    moments: tuple[int, ...]
    """The turns to look at, the costliest first."""
    turns: list[ReviewedTurn]
