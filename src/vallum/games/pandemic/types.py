"""The types of what the page is sent about Pandemic alone."""

from vallum.games.pandemic_family.types import CardGameFacts


class PandemicFacts(CardGameFacts):
    wrapping: list[tuple[str, str]]
    """The routes that cross the edge of the map."""
