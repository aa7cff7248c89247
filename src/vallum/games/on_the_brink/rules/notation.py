"""The names, moves and happenings of On the Brink as text."""

from dataclasses import replace

from vallum.engine.happenings import HappeningReader
from vallum.engine.notation import Form, Notation
from vallum.engine.other_names import OtherNames
from vallum.games.on_the_brink.rules.state import (
    MutationCard,
    MutationEvent,
    NewEvent,
    NewNoted,
    NewRole,
    NewVerb,
    StrainCard,
)
from vallum.games.pandemic.rules import notation as pandemic
from vallum.games.pandemic.rules.board import CITY_IDS, COLOUR_IDS
from vallum.games.pandemic.rules.notation import CITY
from vallum.games.pandemic.rules.state import Action, Event, Role
from vallum.games.pandemic_family.rules.notation import Lexicon
from vallum.games.pandemic_family.rules.state import Happened
from vallum.i18n.vocabulary import SEAT, Vocabulary
from vallum.jit.enums import names_of

COLOUR = Vocabulary("colour", [*COLOUR_IDS, "purple"])
ROLE = Vocabulary("role", names_of(Role, NewRole))
CITY_CARD = Vocabulary("city-card", CITY_IDS)
MUTATION_EVENT = Vocabulary("mutation-event", names_of(MutationEvent))
STRAIN_CARD = Vocabulary("strain-card", names_of(StrainCard))
WITH_SAMPLES = Vocabulary("samples", ["", "samples"])

_HELD = Lexicon.of(CITY, COLOUR, ROLE, CITY_IDS, list(names_of(Event, NewEvent).values()), "epidemic", "infect")
WORDS = replace(
    _HELD,
    threat=Vocabulary("city-card", _HELD.threat.names | names_of(MutationCard)),
    drawn=Vocabulary("card", _HELD.drawn.names | MUTATION_EVENT.names),
)
UNSEEN = Vocabulary("card", WORDS.card.names | MUTATION_EVENT.names)

CATALOGUE = pandemic.CATALOGUE.extended("vallum.games.on_the_brink")

OTHER_NAMES = OtherNames("vallum.games.pandemic", "vallum.games.on_the_brink")
OTHER_NAMES.teach(WORDS.card, WORDS.threat, WORDS.drawn, UNSEEN)

NOTATION = Notation(
    CATALOGUE,
    OTHER_NAMES,
    [
        *pandemic.forms_in(WORDS),
        Form(Action.CURE, "cure", COLOUR, WITH_SAMPLES),
        Form(NewVerb.RECOVER, "recover", CITY_CARD),
        Form(NewVerb.OBTAIN, "obtain", WORDS.card, SEAT),
        Form(NewVerb.SAMPLE, "sample", COLOUR),
        Form(NewVerb.RELEASE, "release", COLOUR),
        Form(NewVerb.REMOVE, "remove", CITY, COLOUR),
        Form(NewVerb.DONE, "done"),
        Form(NewVerb.RESOLVE, "resolve", MUTATION_EVENT),
        Form(NewVerb.VIRULENT, "virulent", STRAIN_CARD),
        Form(NewVerb.STRAIN, "strain", COLOUR),
        Form(NewEvent.BORROWED_TIME, "play borrowed-time"),
        Form(NewEvent.COMMERCIAL_TRAVEL_BAN, "play commercial-travel-ban"),
        Form(NewEvent.MOBILE_HOSPITAL, "play mobile-hospital"),
        Form(NewEvent.NEW_ASSIGNMENT, "play new-assignment", SEAT, ROLE),
        Form(NewEvent.RAPID_VACCINE_DEPLOYMENT, "play rapid-vaccine-deployment"),
        Form(NewEvent.RE_EXAMINED_RESEARCH, "play re-examined-research", SEAT, CITY_CARD),
        Form(NewEvent.REMOTE_TREATMENT, "play remote-treatment"),
        Form(NewEvent.SPECIAL_ORDERS, "play special-orders", SEAT),
    ],
)

HAPPENING_READER = HappeningReader(
    CATALOGUE,
    pandemic.HAPPENING_KINDS | names_of(NewNoted),
    {
        **pandemic.HAPPENING_FIELDS,
        Happened.PASSED: "seat receiver card face_down",
        NewNoted.RECOVERED: "seat card",
        NewNoted.CONTAINED: "seat city colour",
        NewNoted.SAMPLED: "seat colour total",
        NewNoted.SAMPLES_RETURNED: "seat colour count",
        NewNoted.CARD_SHOWN: "seat card",
        NewNoted.LOOKED: "seat card place",
        NewNoted.ACTIONS_GAINED: "seat count",
        NewNoted.ROLE_CHANGED: "seat former role",
        NewNoted.TRAVEL_BAN_ENDED: "rate",
        NewNoted.STRAIN_CARD_TURNED: "strain_card",
        NewNoted.STRAIN_CHOSEN: "colour",
        NewNoted.STRAIN_CARD_ACTED: "strain_card colour",
        NewNoted.STRAIN_CARD_LASTS: "strain_card colour",
        NewNoted.STRAIN_RETURNED: "colour",
        NewNoted.STRAIN_CUBES_LOST: "colour count",
        NewNoted.CUBE_DOUBLED: "city colour",
        NewNoted.EXTRA_CARD_EARNED: "colour",
        NewNoted.OUTBREAK_DOUBLED: "total",
        NewNoted.MUTATION_DRAWN: "seat card",
        NewNoted.MUTATION_BEGAN: "card",
        NewNoted.MUTATION_FIZZLED: "",
        NewNoted.PURPLE_GREW: "city",
    },
    WORDS.happening_fields() | {"former": ROLE, "strain_card": STRAIN_CARD},
)
