"""The types of what the page is sent about Fall of Rome alone."""

from collections.abc import Mapping, Sequence

from vallum.games.pandemic_family.types import CardGameBoard, CardGameFacts


class FallOfRomeFacts(CardGameFacts):
    paths: dict[str, list[list[str]]]
    """Each tribe's migration paths."""
    caput_mundi_crises: Mapping[str, int]
    """Revolts by difficulty, under Roma Caput Mundi."""
    events_in_deck: Mapping[int, int]
    """By the number of players."""
    recruitment: Sequence[int]
    solitaire_roles: list[str]


class FallOfRomeBoard(CardGameBoard):
    legion_supply: int
    top: str | None
    """The top Player card, if it is known."""
