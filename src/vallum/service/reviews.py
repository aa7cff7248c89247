"""Reviews as the page wants them."""

from collections.abc import Hashable
from typing import Protocol, cast

from vallum.coach.hints import Hint
from vallum.coach.remarks import spoken, summary
from vallum.coach.review.report import Review, Turn
from vallum.coach.review.reviewer import reviewer_of
from vallum.coach.review.stretches import follows_seed
from vallum.tables.advice import shown_hint
from vallum.tables.presenting.presenter import option
from vallum.tables.scene import words_of
from vallum.tables.table import Table
from vallum.tables.types.advice import BetterPlay, ReviewProgress, ReviewView


class Reviews(Protocol):
    async def ask(self, table: Table) -> ReviewView | ReviewProgress:
        """The review if it is ready, and else how far it has got. The first asking starts it."""


def review_key(table: Table) -> Hashable:
    """A review is up to date for as long as this is the same. It refuses a game that is not over."""
    game = table.require_over().game
    return table.stored.id, table.stored.revision, reviewer_of(game.name).is_exact(game)


def _better(table: Table, turn: Turn) -> BetterPlay:
    (stretch, verdict), rules = turn.worst, table.game.rules
    found: BetterPlay = {"first_step": turn.first.step, "step": stretch.step if turn.is_mistake else turn.first.step}
    if not turn.is_mistake:
        return found
    found["reasons"] = [spoken(words_of(table), [reason]) for reason in turn.reasons]
    if verdict.plan is None:
        return found | {"plan": [option(rules, code) for code in verdict.better]}
    hint = Hint(verdict.plan, summary(rules, verdict.plan))
    return found | {"hint": shown_hint(table, hint, rules.write_position(stretch.before))}


def shown_review(table: Table, found: Review) -> ReviewView:
    shown = found.as_json(words_of(table))
    turns = [fields | _better(table, turn) for fields, turn in zip(shown["turns"], found.turns, strict=True)]
    return cast(ReviewView, shown | {"turns": turns, "same_deal": follows_seed(table.game)})
