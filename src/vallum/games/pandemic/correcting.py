"""Correcting Pandemic's board."""

from vallum.engine.differences import Tracks
from vallum.games.pandemic.rules.ruleset import RULES
from vallum.games.pandemic_family.correcting import CardGameCorrector

CORRECTOR = CardGameCorrector(
    RULES,
    Tracks(
        numbers=("turn", "actions", "outbreaks", "epidemics"),
        flags=("power_used", "quiet_night"),
        sets=("stations", "cured", "eradicated"),
        seats=("active",),
    ),
)
