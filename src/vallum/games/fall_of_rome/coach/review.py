"""Reviewing Fall of Rome."""

from vallum.games.fall_of_rome.coach import legions
from vallum.games.fall_of_rome.rules.board import NEIGHBOURS, PORTS
from vallum.games.fall_of_rome.rules.ruleset import RULES
from vallum.games.fall_of_rome.rules.state import Role
from vallum.games.pandemic_family.review.contrast import Geography
from vallum.games.pandemic_family.review.reviewer import CardGameReviewer
from vallum.games.pandemic_family.rules.state import CardGameState


def _free_voyages(state: CardGameState, seat: int) -> int:
    return PORTS if state.roles[seat] == Role.PRAEFECTUS_CLASSIS else 0


REVIEWER = CardGameReviewer(RULES, Geography(NEIGHBOURS, _free_voyages, settles_at_bases=False), legions.faults)
