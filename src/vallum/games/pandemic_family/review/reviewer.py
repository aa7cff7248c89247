"""Why a turn of a card game is worse than another: the weightiest of the differences between the two.

Every clause is true of the whole turn as it was played. `tests/review_truth/` holds each kind to that.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from vallum.coach.remarks import Remark
from vallum.coach.review.cards import Comparison, Finding, judge
from vallum.coach.review.reviewer import Reviewer
from vallum.coach.review.stretches import Stretch, Verdict
from vallum.games.pandemic_family.review import actions, board, hands, pawns
from vallum.games.pandemic_family.review.contrast import Contrast, Fault, Geography, contrast_of
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset

MOST_REASONS = 2
_WORTH_ADDING = 1.0  # a lighter fault follows only one that is not much weightier


@dataclass(frozen=True)
class CardGameReviewer(Reviewer):
    rules: CardGameRuleset[Any]
    geography: Geography
    own_faults: Callable[[Contrast], Iterable[Fault]] = lambda turn: ()
    is_parallel = True

    def judge(self, work_out: Callable[[Comparison], Finding]) -> Callable[[Stretch], Verdict]:
        return partial(judge, self.rules.name, work_out)

    def reasons(self, stretches: Sequence[Stretch], marked: Stretch, better: Sequence[int]) -> list[Remark]:
        turn = contrast_of(self.rules, self.geography, stretches, marked, better)
        finders = (actions.faults, hands.faults, board.faults, pawns.faults, self.own_faults)
        return _weightiest(fault for find in finders for fault in find(turn))


def _weightiest(faults: Iterable[Fault]) -> list[Remark]:
    first, *others = sorted(faults, key=lambda fault: -fault.weight)
    chosen = [first]
    for fault in others:
        is_new = not any(fault.topics & each.topics or fault.remark.key == each.remark.key for each in chosen)
        if is_new and fault.weight >= min(_WORTH_ADDING, first.weight / 2):
            chosen.append(fault)
    return [fault.remark for fault in chosen[:MOST_REASONS]]
