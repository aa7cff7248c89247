"""What a game provides so that it can be reviewed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from vallum.coach.remarks import Remark
from vallum.coach.review.cards import Comparison, Finding
from vallum.coach.review.stretches import Stretch, Verdict
from vallum.core.causes import CORE
from vallum.core.errors import VallumError
from vallum.engine.match import Match
from vallum.engine.registry import spec_of


class Reviewer(ABC):
    is_parallel = False
    """Whether several threads may judge at once."""

    def is_exact(self, game: Match) -> bool:
        """Whether a solution is at hand. Once there is one, an earlier review is out of date."""
        return False

    @abstractmethod
    def judge(self, work_out: Callable[[Comparison], Finding]) -> Callable[[Stretch], Verdict]:
        """A judge for one review. `work_out` runs the search, in a game that has it."""

    @abstractmethod
    def reasons(self, stretches: Sequence[Stretch], marked: Stretch, better: Sequence[int]) -> list[Remark]:
        """`stretches` are the whole turn, and `better` is what should have been played in place of the marked one."""


def reviewer_of(game: str) -> Reviewer:
    reviewer: Reviewer | None = spec_of(game).load("review")
    if reviewer is None:
        raise VallumError(CORE.message("lacks.review"))
    return reviewer
