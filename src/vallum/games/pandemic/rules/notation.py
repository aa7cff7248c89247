"""Pandemic's names, moves and happenings as text."""

from vallum.engine.happenings import HappeningReader
from vallum.engine.notation import Form, Notation
from vallum.engine.other_names import OtherNames
from vallum.games.pandemic.rules.board import CITY_IDS, COLOUR_IDS, DATA
from vallum.games.pandemic.rules.state import Action, Event, Noted, Role
from vallum.games.pandemic_family.rules.notation import HAPPENINGS, Lexicon
from vallum.games.pandemic_family.rules.state import Happened
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import SEAT, Vocabulary
from vallum.jit.enums import names_of

CITY = Vocabulary("city", CITY_IDS)
COLOUR = Vocabulary("colour", COLOUR_IDS)
ROLE = Vocabulary("role", names_of(Role))
PAWN = Vocabulary("seat", ["", *SEAT.names.values()])
WORDS = Lexicon.of(CITY, COLOUR, ROLE, CITY_IDS, list(names_of(Event).values()), "epidemic", "infect")

CATALOGUE = Catalogue(
    "vallum.games.pandemic_family",
    "vallum.games.pandemic",
    names={city: facts["name"] for city, facts in DATA["cities"].items()},
)

OTHER_NAMES = OtherNames("vallum.games.pandemic")
OTHER_NAMES.teach(CITY, WORDS.card, WORDS.threat, WORDS.drawn)


def forms_in(words: Lexicon) -> list[Form]:
    """Pandemic's moves, with the names of the game or of a variant."""
    return [
        Form(Action.DRIVE, "drive", CITY, PAWN),
        Form(Action.DIRECT, "direct", CITY, PAWN),
        Form(Action.CHARTER, "charter", CITY, PAWN),
        Form(Action.SHUTTLE, "shuttle", CITY, PAWN),
        Form(Action.GATHER, "gather", SEAT, CITY),
        Form(Action.OPERATIONS, "operations", CITY),
        Form(Action.BUILD, "build"),
        Form(Action.TREAT, "treat", words.colour),
        Form(Action.CURE, "cure", words.colour),
        Form(Action.PLAN, "plan", words.event),
        Form(Event.AIRLIFT, "play airlift", SEAT, CITY),
        Form(Event.GOVERNMENT_GRANT, "play government-grant", CITY),
        Form(Event.FORECAST, "play forecast"),
        Form(Event.ONE_QUIET_NIGHT, "play one-quiet-night"),
        Form(Event.RESILIENT_POPULATION, "play resilient-population", CITY),
        *words.forms(),
    ]


HAPPENING_KINDS = names_of(Happened, Noted)
HAPPENING_FIELDS = {
    **HAPPENINGS,
    Noted.EVENT_PLAYED: "seat card",
    Noted.EVENT_STORED: "seat card",
    Noted.ERADICATED: "colour",
    Noted.SPARED_BY_ERADICATION: "city colour",
    Noted.SPARED_BY_ROLE: "city colour role",
}

NOTATION = Notation(CATALOGUE, OTHER_NAMES, forms_in(WORDS))
HAPPENING_READER = HappeningReader(CATALOGUE, HAPPENING_KINDS, HAPPENING_FIELDS, WORDS.happening_fields())
