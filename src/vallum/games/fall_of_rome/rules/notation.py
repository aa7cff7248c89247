"""Fall of Rome's names, moves and happenings as text."""

from itertools import permutations

from vallum.engine.happenings import HappeningReader
from vallum.engine.notation import Form, Notation
from vallum.engine.other_names import OtherNames
from vallum.games.fall_of_rome.rules.board import BANDS, CARD_IDS, CITY_IDS, DATA, TRIBE_IDS
from vallum.games.fall_of_rome.rules.events import CITY_EVENTS
from vallum.games.fall_of_rome.rules.state import Action, Alea, Event, Face, Free, Noted, Role
from vallum.games.pandemic_family.rules.notation import HAPPENINGS, Lexicon
from vallum.games.pandemic_family.rules.state import Happened
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import NUMBER, SEAT, Vocabulary
from vallum.jit.bits import has
from vallum.jit.enums import names_of

CITY = Vocabulary("city", CITY_IDS)
TRIBE = Vocabulary("colour", TRIBE_IDS)
ROLE = Vocabulary("role", names_of(Role))
EVENT = Vocabulary("event", names_of(Event))
FACE = Vocabulary("face", names_of(Face))
ALEA = Vocabulary("effect", names_of(Alea))
BAND = Vocabulary("barbarians", map(" ".join, BANDS)).with_aliases(
    {" ".join(order): number for number, band in enumerate(BANDS) for order in permutations(band)}
)
CORRUPT = Vocabulary("corrupt", ["", "corrupt"])
FREE = Vocabulary("free", ["", "free"])
TREASURY = Vocabulary("treasury", ["treasury"])
WORDS = Lexicon.of(CITY, TRIBE, ROLE, CARD_IDS, list(EVENT.names.values()), "revolt", "invade")

_CITY_NAMES = {city: facts["name"] for city, facts in DATA["cities"].items()}
_CARD_NAMES = {card: _CITY_NAMES[card.partition("/")[0]] + card[card.index("/") :] for card in CARD_IDS}
CATALOGUE = Catalogue("vallum.games.pandemic_family", "vallum.games.fall_of_rome", names=_CITY_NAMES | _CARD_NAMES)

OTHER_NAMES = OtherNames("vallum.games.fall_of_rome")
OTHER_NAMES.teach(CITY, TRIBE, EVENT, WORDS.card, WORDS.threat, WORDS.drawn)

NOTATION = Notation(
    CATALOGUE,
    OTHER_NAMES,
    [
        Form(Action.MARCH, "march", CITY, NUMBER, BAND),
        Form(Action.SAIL, "sail", CITY, NUMBER, BAND),
        Form(Action.VOYAGE, "voyage", CITY, NUMBER),
        Form(Action.TRANSFER, "transfer", CITY, NUMBER),
        Form(Action.FORTIFY, "fortify"),
        Form(Action.RECRUIT, "recruit"),
        Form(Action.BATTLE, "battle", NUMBER),
        Form(Action.ALLY, "ally", TRIBE),
        Form(Action.ENLIST, "enlist", TRIBE, NUMBER, FREE),
        Form(Action.MUSTER, "muster", CITY),
        Form(Action.TRADE, "trade", WORDS.card, SEAT),
        Form(Action.LEVY, "levy", NUMBER),
        Form(Action.BUILD, "build"),
        *WORDS.forms(),
        Form(Action.DEPOSIT, "give", WORDS.card, TREASURY, names="card seat"),
        Form(Action.WITHDRAW, "take", WORDS.card, TREASURY, names="card seat"),
        *(
            Form(event, f"play {name}", CORRUPT, *([CITY] if has(CITY_EVENTS, event) else []))
            for event, name in EVENT.names.items()
        ),
        Form(Free.END_THREE, "end 3", names="count"),
        Form(Free.CONSULT, "consult"),
        Form(Free.PLACE, "place", CITY),
        Form(Free.RETURN, "return", WORDS.drawn),
        Form(Free.ROLL, "roll", FACE),
        Form(Free.CHOOSE, "choose", FACE),
        Form(Free.REMOVE, "remove", CITY, TRIBE),
        Form(Free.PICK, "pick", WORDS.card),
        Form(Free.SEND, "send", SEAT, NUMBER),
        Form(Free.REINFORCE, "reinforce", CITY, NUMBER),
        Form(Free.DONE, "done"),
    ],
)

HAPPENING_READER = HappeningReader(
    CATALOGUE,
    names_of(Happened, Noted),
    {
        **HAPPENINGS,
        Happened.DEALT_TO_SHARE: "card",
        Noted.EVENT_PLAYED: "seat card",
        Noted.CORRUPT_EVENT_PLAYED: "seat card total",
        Noted.PAWN_PLACED: "seat city",
        Noted.LEGIONS_ADDED: "city count",
        Noted.LEGIONS_REMOVED: "city count",
        Noted.LEGIONS_MOVED: "origin city count",
        Noted.CUBES_MOVED: "origin city colour count",
        Noted.FELL_BACK: "origin city colour",
        Noted.DEFENDED: "city count",
        Noted.AMBUSHED: "city count",
        Noted.BATTLE_BEGAN: "seat city count",
        Noted.DIE_ROLLED: "face",
        Noted.DIE_CHOSEN: "face",
        Noted.DEPOSITED: "card",
        Noted.WITHDRAWN: "card",
        Noted.RETURNED: "seat card",
        Noted.RECOVERED: "seat card",
        Noted.ACTIONS_GAINED: "seat count",
        Noted.TURNED_AWAY: "city colour total",
    },
    {**WORDS.happening_fields(), "face": FACE},
)
