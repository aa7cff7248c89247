"""The map and the cards, as tables. A city, its City card and its Infection card have one number."""

import json
from importlib import resources

from vallum.jit.bits import mask_of

DATA = json.loads((resources.files("vallum.games.pandemic") / "board.json").read_text("utf-8"))

CITY_IDS = list(DATA["cities"])
COLOUR_IDS = ["blue", "yellow", "black", "red"]

CITIES = len(CITY_IDS)
COLOURS = len(COLOUR_IDS)
ALL_CITIES = (1 << CITIES) - 1
ALL_COLOURS = (1 << COLOURS) - 1
CUBES_A_COLOUR = 24
ATLANTA = CITY_IDS.index("atlanta")

INFECTION_RATE: tuple[int, ...] = tuple(DATA["infection_rate"])
NEIGHBOURS = tuple(mask_of(map(CITY_IDS.index, city["neighbours"])) for city in DATA["cities"].values())
POPULATION = tuple(city["population"] for city in DATA["cities"].values())
COLOUR_OF = tuple(COLOUR_IDS.index(city["colour"]) for city in DATA["cities"].values())
CITIES_OF = tuple(mask_of(city for city in range(CITIES) if COLOUR_OF[city] == colour) for colour in range(COLOURS))
