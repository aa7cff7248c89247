"""Reviewing Pandemic."""

from vallum.games.pandemic.rules.board import NEIGHBOURS
from vallum.games.pandemic.rules.ruleset import RULES
from vallum.games.pandemic_family.review.contrast import Geography
from vallum.games.pandemic_family.review.reviewer import CardGameReviewer

REVIEWER = CardGameReviewer(RULES, Geography(NEIGHBOURS, lambda state, seat: state.bases, settles_at_bases=True))
