"""Rome Must Fall's names, moves and happenings as text."""

from vallum.engine.happenings import HappeningReader
from vallum.engine.notation import Form, Notation
from vallum.engine.other_names import OtherNames
from vallum.games.rome_must_fall.rules.state import TRIBES, Ability, Colour, Happened, Icon, Phase, Tracker, Verb
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import NUMBER, Vocabulary
from vallum.jit.bits import members
from vallum.jit.enums import names_of

TRACKER = Vocabulary("tracker", names_of(Tracker))
COLOUR = Vocabulary("colour", names_of(Colour))
ABILITY = Vocabulary("ability", names_of(Ability))
STEP = Vocabulary("step", names_of(Phase))
PATH_ICON = Vocabulary(
    "icon",
    {icon: name for icon, name in names_of(Icon).items() if icon < Icon.ABILITY}
    | {Icon.ABILITY + ability: name for ability, name in ABILITY.names.items()},
).with_aliases({"": Icon.NONE})
RAID_ICON = Vocabulary(
    "raid-icon",
    {icon: PATH_ICON[icon] for icon in (Icon.NONE, Icon.RED_DIE)}
    | {Icon.BONUS + tribe: f"{TRACKER[tribe]}+1" for tribe in members(TRIBES)},
).with_aliases({"": Icon.NONE})

CATALOGUE = Catalogue("vallum.games.rome_must_fall")

OTHER_NAMES = OtherNames("vallum.games.rome_must_fall")
OTHER_NAMES.teach(TRACKER)

NOTATION = Notation(
    CATALOGUE,
    OTHER_NAMES,
    [
        Form(Verb.REROLL, "reroll", COLOUR, NUMBER, names="colour value"),
        Form(Verb.RAISE, "raise", COLOUR, NUMBER, names="colour value"),
        Form(Verb.GLORY_CUBE, "glory cube", names="reward"),
        Form(Verb.GLORY_RESTORE, "glory restore", names="reward"),
        Form(Verb.GLORY_ERASE, "glory erase", TRACKER, names="reward tracker"),
        Form(Verb.ASSIGN, "assign", TRACKER, NUMBER, names="tracker value"),
        Form(Verb.END, "end"),
        Form(Verb.HOLD, "hold"),
        Form(Verb.YIELD, "yield"),
        Form(Verb.ROLL, "roll", COLOUR, NUMBER, names="colour value"),
    ],
)

HAPPENING_READER = HappeningReader(
    CATALOGUE,
    names_of(Happened),
    {
        Happened.TURN_BEGAN: "turn",
        Happened.DIE_ROLLED: "colour value",
        Happened.DIE_PICKED_UP: "colour value",
        Happened.DIE_RAISED: "colour value",
        Happened.CUBE_GAINED: "total",
        Happened.CUBE_LOST: "total",
        Happened.CUBES_SPENT: "count total",
        Happened.DIE_RESTORED: "total",
        Happened.DIE_REDDENED: "total",
        Happened.CIRCLE_ERASED: "tracker circle",
        Happened.DIE_ASSIGNED: "tracker value",
        Happened.ATTACKED: "tracker black total value",
        Happened.HELD: "tracker",
        Happened.CIRCLE_LOST: "tracker circle",
        Happened.RAID_LOST: "tracker box",
        Happened.OVERRUN: "tracker",
        Happened.FIRE_LIT: "total",
        Happened.ABILITY_LOST: "ability",
        Happened.STRENGTHENED: "tracker total",
    },
    {"colour": COLOUR, "tracker": TRACKER, "ability": ABILITY},
)
