"""Judging a stretch of Rome Must Fall: exactly where the cache has the solution, and else by the estimate."""

from collections.abc import Sequence
from contextlib import suppress

from vallum.coach.remarks import Remark
from vallum.coach.review.reviewer import Reviewer
from vallum.coach.review.stretches import Stretch, Verdict
from vallum.engine.match import Match
from vallum.games.rome_must_fall.bot.estimate import shipped_estimate
from vallum.games.rome_must_fall.bot.strategies import Strategy, exactly
from vallum.games.rome_must_fall.coach.reasons import dice_reasons
from vallum.games.rome_must_fall.coach.survival import best_moves, is_solved
from vallum.games.rome_must_fall.solver.solution import UnsolvedError

LEAST_EXACT_LOSS = 0.005
ESTIMATES_ERROR = 0.01
_ROUNDING = 1e-6


def _judge(strategy: Strategy, stretch: Stretch, error: float) -> Verdict:
    lookahead, exact = strategy.lookahead(stretch.before), not error
    chance = lookahead.chance(stretch.before)
    loss = chance - lookahead.chance(stretch.after)
    if loss < _ROUNDING:
        return Verdict(chance, exact=exact)
    better = best_moves(strategy, stretch.before)
    is_mistake = loss >= max(LEAST_EXACT_LOSS, 3 * error)
    return Verdict(chance, loss, error, is_mistake, exact, tuple(better))


class DiceJudge:
    def __init__(self) -> None:
        self._exact, self._estimated = Strategy(exactly), Strategy(shipped_estimate())

    def __call__(self, stretch: Stretch) -> Verdict:
        with suppress(UnsolvedError):
            return _judge(self._exact, stretch, 0.0)
        return _judge(self._estimated, stretch, ESTIMATES_ERROR)


class DiceReviewer(Reviewer):
    def is_exact(self, game: Match) -> bool:
        return is_solved(game)

    def judge(self, work_out: object) -> DiceJudge:
        return DiceJudge()

    def reasons(self, stretches: Sequence[Stretch], marked: Stretch, better: Sequence[int]) -> list[Remark]:
        return dice_reasons(stretches, marked, better)


REVIEWER = DiceReviewer()
