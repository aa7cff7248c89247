"""Both games' maps and cards as public data, from their `board.json`."""

from collections.abc import Iterator, Mapping
from typing import Any

from vallum.core.frozen import FrozenDict
from vallum.engine.components import Card, City, Map
from vallum.games.pandemic_family.rules.notation import Lexicon
from vallum.games.pandemic_family.rules.state import CRISIS
from vallum.i18n.catalogue import Catalogue
from vallum.jit.bits import members


def _city(city: str, facts: Mapping[str, Any]) -> City:
    return City(
        id=city,
        name=facts["name"],
        colours=tuple(facts.get("colours") or [facts["colour"]]),
        neighbours=tuple(facts["neighbours"]),
        is_port=facts.get("port", False),
        population=facts.get("population"),
        latitude=facts["lat"],
        longitude=facts["lon"],
    )


def read_map(data: Mapping[str, Any], words: Lexicon) -> Map:
    cities = {city: _city(city, facts) for city, facts in data["cities"].items()}
    paths = {colour: tuple(map(tuple, tribe["paths"])) for colour, tribe in data.get("tribes", {}).items()}
    return Map(FrozenDict(cities), tuple(words.colour.names.values()), FrozenDict(paths), FrozenDict())


def named_card(catalogue: Catalogue, card: str, deck: str, kind: str, *place: str) -> Card:
    return Card(card, catalogue.entries_in("en")[f"name.{card}"], deck, kind, *place)


def common_cards(board: Map, words: Lexicon, catalogue: Catalogue) -> Iterator[Card]:
    def city_cards(deck: str) -> Iterator[Card]:
        for card in map(words.card.__getitem__, members(words.city_cards)):
            city, _, colour = card.partition("/")
            yield named_card(catalogue, card, deck, "city", city, colour or board.cities[city].colours[0])

    yield from city_cards("player")
    yield from (named_card(catalogue, event, "player", "event") for event in words.event.names.values())
    yield named_card(catalogue, words.drawn[CRISIS], "player", "crisis")
    yield from city_cards("threat")
