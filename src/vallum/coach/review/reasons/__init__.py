"""Why a turn of a card game is worse than another: the weightiest of the differences between the two.

Every clause is true of the whole turn as it was played. `tests/review_truth/` holds each kind to that.
"""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from vallum.coach.remarks import Remark
from vallum.coach.review.reasons import actions, board, hands, legions, pawns
from vallum.coach.review.reasons.contrast import Contrast, Fault, contrast_of
from vallum.coach.review.stretches import Stretch
from vallum.engine.registry import rules_of
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset

MOST_REASONS = 2
_WORTH_ADDING = 1.0  # a lighter fault follows only one that is not much weightier


def _faults(turn: Contrast) -> Iterator[Fault]:
    for module in (actions, hands, board, pawns, *([legions] if turn.has_legions else [])):
        yield from module.faults(turn)


def card_reasons(game: str, stretches: Sequence[Stretch], marked: Stretch, better: Sequence[int]) -> list[Remark]:
    """`stretches` are the whole turn, and `better` is what should have been played in place of the marked one."""
    turn = contrast_of(cast(CardGameRuleset[Any], rules_of(game)), stretches, marked, better)
    first, *others = sorted(_faults(turn), key=lambda fault: -fault.weight)
    chosen = [first]
    for fault in others:
        is_new = not any(fault.topics & each.topics or fault.remark.key == each.remark.key for each in chosen)
        if is_new and fault.weight >= min(_WORTH_ADDING, first.weight / 2):
            chosen.append(fault)
    return [fault.remark for fault in chosen[:MOST_REASONS]]
