"""Roma Caput Mundi: its difficulties, and what it keeps out of Roma.

Revision 1 of the rules had only the ban on legions, with the usual Revolts and fort. Its games are still played so.
"""

from vallum.games.fall_of_rome.rules.board import ROMA
from vallum.games.fall_of_rome.rules.state import State
from vallum.jit.bits import bit

PRINTED_SINCE = 2  # the revision that brought the printed rules
REVOLTS = {"introductory": 4, "standard": 5, "heroic": 6, "legendary": 7}


def close_roma(state: State, revision: int) -> None:
    state.barred = bit(ROMA)
    state.barbarians_barred = bit(ROMA) if revision >= PRINTED_SINCE else 0
