"""The state of On the Brink, and its own roles, cards, moves and happenings. Their numbers go on from Pandemic's."""

from vallum.games.pandemic.rules import state as pandemic
from vallum.games.pandemic.rules.board import CITIES, COLOURS
from vallum.games.pandemic_family.rules.state import Phase
from vallum.jit.bits import mask_of
from vallum.jit.enums import Enumeration, auto
from vallum.jit.structs import Grid, Row, grid, large_set, large_sets, row, wide_row

PURPLE = COLOURS
DISEASES = COLOURS + 1
PURPLE_CUBES = 12
EVENTS_A_PLAYER = 2


class NewRole(Enumeration):
    ARCHIVIST = max(pandemic.Role) + 1
    CONTAINMENT_SPECIALIST = auto()
    EPIDEMIOLOGIST = auto()
    FIELD_OPERATIVE = auto()
    GENERALIST = auto()
    TROUBLESHOOTER = auto()


class NewEvent(Enumeration):
    BORROWED_TIME = max(pandemic.Event) + 1
    COMMERCIAL_TRAVEL_BAN = auto()
    MOBILE_HOSPITAL = auto()
    NEW_ASSIGNMENT = auto()
    RAPID_VACCINE_DEPLOYMENT = auto()
    RE_EXAMINED_RESEARCH = auto()
    REMOTE_TREATMENT = auto()
    SPECIAL_ORDERS = auto()


class MutationCard(Enumeration):
    """These two are Infection cards."""

    MUTATION_1 = max(NewEvent) + 1
    MUTATION_2 = auto()


class MutationEvent(Enumeration):
    """These three are Player cards, though no hand ever holds one."""

    MUTATION_THREATENS = max(MutationCard) + 1
    MUTATION_SPREADS = auto()
    MUTATION_INTENSIFIES = auto()


class StrainCard(Enumeration):
    """The Epidemics of the Virulent Strain. The first three act once, and the others last."""

    HIDDEN_POCKET = 0
    UNACCEPTABLE_LOSS = auto()
    UNCOUNTED_POPULATIONS = auto()
    CHRONIC_EFFECT = auto()
    COMPLEX_MOLECULAR_STRUCTURE = auto()
    GOVERNMENT_INTERFERENCE = auto()
    RATE_EFFECT = auto()
    SLIPPERY_SLOPE = auto()


class NewVerb(Enumeration):
    """They lie beyond every card, as an Event's number is also its verb."""

    RECOVER = 128
    OBTAIN = auto()
    SAMPLE = auto()
    RELEASE = auto()
    REMOVE = auto()
    DONE = auto()
    RESOLVE = auto()
    VIRULENT = auto()
    STRAIN = auto()


class NewPhase(Enumeration):
    """Each awaits a chance step."""

    LOOK = max(Phase) + 1  # the Troubleshooter's
    VIRULENT = auto()
    STRAIN = auto()
    MUTATE = auto()  # a bottom card, for purple cubes


class Need(Enumeration):
    MOBILE_HOSPITAL = 16
    REMOTE_TREATMENT = auto()
    VACCINATE = auto()
    RESOLVE = auto()


class NewNoted(Enumeration):
    RECOVERED = max(pandemic.Noted) + 1
    CONTAINED = auto()
    SAMPLED = auto()
    SAMPLES_RETURNED = auto()
    CARD_SHOWN = auto()
    LOOKED = auto()
    ACTIONS_GAINED = auto()
    ROLE_CHANGED = auto()
    TRAVEL_BAN_ENDED = auto()
    STRAIN_CARD_TURNED = auto()
    STRAIN_CHOSEN = auto()
    STRAIN_CARD_ACTED = auto()
    STRAIN_CARD_LASTS = auto()
    STRAIN_RETURNED = auto()
    STRAIN_CUBES_LOST = auto()
    CUBE_DOUBLED = auto()
    EXTRA_CARD_EARNED = auto()
    OUTBREAK_DOUBLED = auto()
    MUTATION_DRAWN = auto()
    MUTATION_BEGAN = auto()
    MUTATION_FIZZLED = auto()
    PURPLE_GREW = auto()


class NewPurpose(Enumeration):
    """What the seed is asked for, after the family's purposes. Every seeded deal depends on these numbers."""

    STRAIN_CARDS = 7
    STRAIN = 8


EVERY_ROLE = pandemic.ALL_ROLES | mask_of(NewRole)
NEW_EVENTS = mask_of(NewEvent)
MUTATION_CARDS = mask_of(MutationCard)
MUTATION_EVENTS = mask_of(MutationEvent)
STRAIN_CARDS = mask_of(StrainCard)
_INFECTION_CARDS = CITIES + len(MutationCard.numbers)


class State(pandemic.State):
    hands: Row = large_sets(5)
    unseen: int = large_set()
    undealt: int = large_set()
    unseen_events: int = large_set()
    discard: int = large_set()
    choices: int = large_set()
    stored: int = large_set()
    cubes: Grid = grid(CITIES, DISEASES)
    group_cards: Row = wide_row(_INFECTION_CARDS + 1)
    group_shuffles: Row = row(_INFECTION_CARDS + 1)

    samples: Row = row(DISEASES)  # the Field Operative's
    travel_ban: int  # the seat whose next turn ends it, or NONE
    travel_ban_stored: int  # it was played from the Contingency Planner's card

    # Until the turn ends.
    extra_action: int  # the Generalist's has been given
    mobile_hospital: int
    special_orders: int  # the pawn that may be moved: its seat plus one
    just_cured: int  # as a set, until the next move

    virulent_strain: int
    strain: int  # a colour, or NONE
    strain_card: int  # turned and not yet in effect, or NONE
    strain_cards: int  # those that have taken effect
    strain_cubes_lost: int
    treated: Row = wide_row(COLOURS)  # for each colour, the cities in which it was treated this turn
    extra_card: int  # Rate Effect's has been earned this turn

    mutation: int
    mutations_due: int = large_set()  # drawn, and not yet begun
    mutating: int  # the Mutation card or event that is turning bottom cards
    bottoms_due: int
