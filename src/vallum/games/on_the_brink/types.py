"""The types of what the page is sent about On the Brink alone."""

from collections.abc import Mapping

from vallum.games.pandemic.types import PandemicFacts
from vallum.games.pandemic_family.types import CardGameBoard
from vallum.tables.types import Shape


class BrinkFacts(PandemicFacts):
    events_in_deck: Mapping[int, int]
    """By the number of players."""


class StrainState(Shape):
    colour: str | None
    """`null` until the first Epidemic."""
    lasting: list[str]
    """The cards that are in force."""
    spent: list[str]
    """Those that acted once."""
    cubes_lost: int


class BrinkBoard(CardGameBoard):
    strain: StrainState | None
    """`null` without that challenge."""
    samples: dict[str, int] | None
    """`null` without a Field Operative."""
    effect_seats: dict[str, str]
    """The seat whose turn ends the Commercial Travel Ban, and the one that Special Orders may move."""


class BrinkArguments(Shape, total=False):
    """Those that only its happenings have."""

    strain_card: str
    former: str
    face_down: int
