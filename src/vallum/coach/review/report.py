"""A whole review: each turn's verdicts, added up."""

import math
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from vallum.coach.remarks import Remark, spoken
from vallum.coach.review.cards import Comparison, Finding
from vallum.coach.review.reviewer import reviewer_of
from vallum.coach.review.stretches import Stretch, Verdict, corrections, stretches
from vallum.coach.searcher import work_out_here
from vallum.engine.match import Match
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import SEAT

MOST_MOMENTS = 3


@dataclass(frozen=True)
class Turn:
    """Its `chance`, less its `loss` and plus its `luck` and what was `corrected`, is the next turn's."""

    judged: list[tuple[Stretch, Verdict]]
    chance_after: float
    corrected: float = 0.0
    """What corrections of the board did to the chance, which is neither play nor luck."""
    reasons: tuple[Remark, ...] = ()
    """Why it is a mistake, the weightiest first."""

    @property
    def first(self) -> Stretch:
        return self.judged[0][0]

    @property
    def number(self) -> int:
        return int(self.first.before.turn)

    @property
    def seat(self) -> str:
        return SEAT[getattr(self.first.before, "active", 0)]

    @property
    def chance(self) -> float:
        return self.judged[0][1].chance

    @property
    def loss(self) -> float:
        return sum(verdict.loss for _, verdict in self.judged)

    @property
    def luck(self) -> float:
        return self.chance_after - self.chance + self.loss - self.corrected

    @property
    def worst(self) -> tuple[Stretch, Verdict]:
        return max(self.judged, key=lambda each: (each[1].is_mistake, each[1].loss))

    @property
    def is_mistake(self) -> bool:
        return self.worst[1].is_mistake

    @property
    def is_idle(self) -> bool:
        return any(verdict.is_mistake and verdict.is_idle for _, verdict in self.judged)


@dataclass(frozen=True)
class Review:
    game: Match
    turns: list[Turn]

    @property
    def moments(self) -> list[Turn]:
        """The mistakes to look at, the costliest first.

        The costliest idle turn always has a place. It is the surest mistake and the easiest to mend, but early in a
        game it costs fewer points than a fine choice near the end.
        """
        mistakes = sorted((turn for turn in self.turns if turn.is_mistake), key=lambda turn: -turn.loss)
        idle = next((place for place, turn in enumerate(mistakes) if turn.is_idle), 0)
        return mistakes[:MOST_MOMENTS] if idle < MOST_MOMENTS else [*mistakes[: MOST_MOMENTS - 1], mistakes[idle]]

    def _turn_as_json(self, turn: Turn, words: Catalogue) -> dict[str, Any]:
        (stretch, verdict), write = turn.worst, self.game.rules.notation.write
        played = [code for each, _ in turn.judged for code in each.codes]
        earlier = [code for each, _ in turn.judged if each.step < stretch.step for code in each.codes]
        return {
            "turn": turn.number,
            "seat": turn.seat,
            "win_chance": turn.chance,
            "loss": turn.loss,
            "error": math.hypot(*(each.error for _, each in turn.judged)),
            "luck": turn.luck,
            "corrected": turn.corrected,
            "mistake": turn.is_mistake,
            "played": list(map(write, played)),
            "best": list(map(write, [*earlier, *verdict.better] if verdict.better else played)),
            "reason": spoken(words, turn.reasons) if turn.is_mistake else None,
        }

    def as_json(self, words: Catalogue) -> dict[str, Any]:
        """`words` must extend to the coach's."""
        outcome = self.game.outcome
        return {
            "game": self.game.name,
            "won": outcome and outcome.won,
            "exact": bool(self.turns) and all(verdict.exact for turn in self.turns for _, verdict in turn.judged),
            "final_chance": self.turns[-1].chance_after if self.turns else None,
            "loss": sum(turn.loss for turn in self.turns),
            "luck": sum(turn.luck for turn in self.turns),
            "corrected": sum(turn.corrected for turn in self.turns),
            "moments": [turn.number for turn in self.moments],
            "turns": [self._turn_as_json(turn, words) for turn in self.turns],
        }


def explained(game: str, turn: Turn) -> Turn:
    """With its reasons, if it is a mistake."""
    if not turn.is_mistake:
        return turn
    (marked, verdict), whole = turn.worst, [stretch for stretch, _ in turn.judged]
    return replace(turn, reasons=tuple(reviewer_of(game).reasons(whole, marked, verdict.better)))


class Reviewing:
    """A review in two parts: what is to be judged, in any order and at any pace, and the sum of the verdicts."""

    def __init__(self, game: Match) -> None:
        self.game, self._played = game, list(stretches(game))
        # A correction before the first turn belongs to no turn.
        self._corrections = [
            pair for pair in corrections(game) if self._played and self._played[0].step <= pair[0].step
        ]
        self.to_judge = [*self._played, *(each for pair in self._corrections for each in pair if not self._ends(each))]

    def _ends(self, stretch: Stretch) -> bool:
        return bool(self.game.outcome and stretch.after.outcome)

    def result(self, verdicts: Iterable[Verdict]) -> Review:
        """From a verdict on each of `to_judge`."""
        game, remaining = self.game, iter(verdicts)
        by_turn: list[list[tuple[Stretch, Verdict]]] = []
        for stretch in self._played:
            by_turn += [[]] if stretch.opens_turn else []
            by_turn[-1].append((stretch, next(remaining)))
        final = [float(game.outcome.won)] if game.outcome else []
        chances = [judged[0][1].chance for judged in by_turn[1:]] + final
        corrected = [0.0] * len(by_turn)
        for pair in self._corrections:
            before, after = (final[0] if self._ends(each) else next(remaining).chance for each in pair)
            corrected[sum(judged[0][0].step <= pair[0].step for judged in by_turn) - 1] += after - before
        turns = [Turn(*parts) for parts in zip(by_turn, chances, corrected, strict=False)]
        return Review(game, [explained(game.name, turn) for turn in turns])


def review(
    game: Match,
    workers: int = 1,
    on_progress: Callable[[int, int], None] = lambda done, of: None,
    work_out: Callable[[Comparison], Finding] = work_out_here,
) -> Review:
    """The result does not depend on the number of workers."""
    reviewing, reviewer, verdicts = Reviewing(game), reviewer_of(game.name), list[Verdict]()
    with ThreadPoolExecutor(workers if reviewer.is_parallel else 1) as pool:
        for verdict in pool.map(reviewer.judge(work_out), reviewing.to_judge):
            verdicts.append(verdict)
            on_progress(len(verdicts), len(reviewing.to_judge))
    return reviewing.result(verdicts)
