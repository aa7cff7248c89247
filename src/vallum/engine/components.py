"""The map and the cards, as public data. Every id is spelled as in the notation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from vallum.engine.options import read_name
from vallum.i18n.vocabulary import Vocabulary


@dataclass(frozen=True)
class City:
    id: str
    name: str
    colours: tuple[str, ...]
    neighbours: tuple[str, ...]
    is_port: bool
    population: int | None
    latitude: float
    longitude: float


@dataclass(frozen=True)
class Card:
    id: str
    name: str
    deck: str
    """`player`, or `threat` for an Infection or Barbarian card."""
    kind: str
    city: str | None = None
    colour: str | None = None


@dataclass(frozen=True)
class Space:
    """A circle or a raid box of a track."""

    name: str
    icon: str | None


@dataclass(frozen=True)
class Track:
    """One enemy of a sheet: its strength in each turn, and the spaces that it takes, in order."""

    id: str
    strengths: tuple[int, ...]
    spaces: tuple[Space, ...]


@dataclass(frozen=True, repr=False)
class Map:
    """What is printed on the board or the sheet. What a game does not have is empty."""

    cities: Mapping[str, City] = field(default_factory=dict)
    colours: tuple[str, ...] = ()
    migration_paths: Mapping[str, tuple[tuple[str, ...], ...]] = field(default_factory=dict)
    """By colour, each from its start."""
    tracks: Mapping[str, Track] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Map of {len(self.cities)} cities>" if self.cities else f"<Map of {len(self.tracks)} tracks>"

    def city(self, name: str) -> City:
        """The name may be spelled as people type it."""
        return self.cities[self._names[read_name("city", self._names, name)]]

    def path(self, origin: str, destination: str) -> tuple[str, ...]:
        """A shortest way along the lines of the map, with both its ends."""
        start, end = self.city(origin).id, self.city(destination).id
        return self._paths[start][end]

    def distance(self, origin: str, destination: str) -> int:
        """The fewest moves along the lines of the map."""
        return len(self.path(origin, destination)) - 1

    @cached_property
    def distances(self) -> tuple[tuple[int, ...], ...]:
        """Between every two cities, in the order of `cities`."""
        return tuple(tuple(len(self._paths[start][end]) - 1 for end in self.cities) for start in self.cities)

    @cached_property
    def _names(self) -> Vocabulary:
        aliases = {city.name: number for number, city in enumerate(self.cities.values())}
        return Vocabulary("city", list(self.cities)).with_aliases(aliases)

    @cached_property
    def _paths(self) -> dict[str, dict[str, tuple[str, ...]]]:
        return {start: self._paths_from(start) for start in self.cities}

    def _paths_from(self, start: str) -> dict[str, tuple[str, ...]]:
        paths: dict[str, tuple[str, ...]] = {start: (start,)}
        queue = [start]
        for city in queue:  # which grows, so the search is breadth first
            for neighbour in self.cities[city].neighbours:
                if neighbour not in paths:
                    paths[neighbour] = (*paths[city], neighbour)
                    queue.append(neighbour)
        return paths
