"""The map, the tribes and the cards, as tables. A City card and the Barbarian card like it have one number."""

import json
from importlib import resources
from itertools import combinations_with_replacement, pairwise

from vallum.engine.codes import NONE
from vallum.jit.bits import has, mask_of

DATA = json.loads((resources.files("vallum.games.fall_of_rome") / "board.json").read_text("utf-8"))
_CITIES = list(DATA["cities"].values())
_TRIBES = list(DATA["tribes"].values())

CITY_IDS = list(DATA["cities"])
TRIBE_IDS = list(DATA["tribes"])
CARD_IDS = [f"{city}/{colour}" for city, facts in DATA["cities"].items() for colour in facts["colours"]]

CITIES = len(CITY_IDS)
TRIBES = len(TRIBE_IDS)
CARDS = len(CARD_IDS)
ALL_CITIES = (1 << CITIES) - 1
ALL_TRIBES = (1 << TRIBES) - 1
CITY_CARDS = (1 << CARDS) - 1
LEGIONS = 16
ROMA = CITY_IDS.index("roma")

INVASION_RATE: tuple[int, ...] = tuple(DATA["invasion_rate"])
RECRUITMENT_RATE = tuple(DATA["recruitment_rate"])

NEIGHBOURS = tuple(mask_of(map(CITY_IDS.index, city["neighbours"])) for city in _CITIES)
PORTS = mask_of(city for city in range(CITIES) if _CITIES[city]["port"])
DAYS = tuple(city["days"] for city in _CITIES)

TRIBE_CUBES = tuple(tribe["cubes"] for tribe in _TRIBES)
ALLIANCE_PRICE: tuple[int, ...] = tuple(tribe["alliance_cost"] for tribe in _TRIBES)

CITY_OF = tuple(CITY_IDS.index(card.partition("/")[0]) for card in CARD_IDS)
TRIBE_OF = tuple(TRIBE_IDS.index(card.partition("/")[2]) for card in CARD_IDS)
CARDS_OF_CITY = tuple(mask_of(card for card in range(CARDS) if CITY_OF[card] == city) for city in range(CITIES))
CARDS_OF_TRIBE = tuple(mask_of(card for card in range(CARDS) if TRIBE_OF[card] == tribe) for tribe in range(TRIBES))
CITIES_OF_TRIBE = tuple(mask_of(CITY_OF[card] for card in range(CARDS) if has(cards, card)) for cards in CARDS_OF_TRIBE)
CARDS_IN_COLOURS_OF = tuple(sum(cards for cards in CARDS_OF_TRIBE if cards & own) for own in CARDS_OF_CITY)

_STEPS = {
    f"{city}/{colour}": f"{before}/{colour}"
    for colour, tribe in DATA["tribes"].items()
    for path in tribe["paths"]
    for before, city in pairwise(path)
}
CARD_BEFORE = tuple(CARD_IDS.index(_STEPS[card]) if card in _STEPS else NONE for card in CARD_IDS)
"""One step back along the card's migration path."""
PATH_STARTS = mask_of(card for card in range(CARDS) if CARD_BEFORE[card] == NONE)

ESCORT_LIMIT = 3

# A band is a choice of barbarians for the Regina to lead. Band 0 is empty, and sets of bands are masks.
BANDS = [band for count in range(ESCORT_LIMIT + 1) for band in combinations_with_replacement(sorted(TRIBE_IDS), count)]
BAND_CUBES = tuple(tuple(band.count(tribe) for tribe in TRIBE_IDS) for band in BANDS)
BANDS_UP_TO = tuple(mask_of(n for n, band in enumerate(BANDS) if len(band) <= most) for most in range(4))
BANDS_WITH_AT_MOST = tuple(
    tuple(mask_of(n for n, band in enumerate(BANDS) if band.count(tribe) <= most) for most in range(4))
    for tribe in TRIBE_IDS
)
