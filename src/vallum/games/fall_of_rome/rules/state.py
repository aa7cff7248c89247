"""Fall of Rome's state, and its own roles, cards, moves and happenings."""

from vallum.games.fall_of_rome.rules.board import CARDS, CITIES, TRIBES
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.jit.bits import mask_of
from vallum.jit.enums import Enumeration, auto
from vallum.jit.structs import Grid, Row, grid, row


class Role(Enumeration):
    CONSUL = 0
    MAGISTER_MILITUM = auto()
    MERCATOR = auto()
    PRAEFECTUS_CLASSIS = auto()
    PRAEFECTUS_FABRUM = auto()
    REGINA_FOEDERATA = auto()
    VESTALIS = auto()


class Action(Enumeration):
    """The first four take a city, a number of legions and a band."""

    MARCH = 32
    SAIL = auto()
    VOYAGE = auto()
    TRANSFER = auto()
    FORTIFY = auto()
    RECRUIT = auto()
    BATTLE = auto()
    ALLY = auto()
    ENLIST = auto()
    MUSTER = auto()
    TRADE = auto()
    LEVY = auto()
    BUILD = auto()
    DEPOSIT = auto()
    WITHDRAW = auto()


class Event(Enumeration):
    """Each has the number of its card, which is also the verb of playing it: then come `corrupt` and a city."""

    ABUNDANS_CAUTELA_NON_NOCET = CARDS
    ALEA_IACTA_EST = auto()
    AUDENTES_FORTUNA_IUVAT = auto()
    CARPE_DIEM = auto()
    DO_UT_DES = auto()
    FESTINA_LENTE = auto()
    HIC_MANEBIMUS_OPTIME = auto()
    HOMO_FABER_FORTUNAE_SUAE = auto()
    MELIUS_CAVERE_QUAM_PAVERE = auto()
    MORS_TUA_VITA_MEA = auto()
    MORTUI_NON_MORDENT = auto()
    SI_VIS_PACEM_PARA_BELLUM = auto()
    VAE_VICTIS = auto()
    VENI_VIDI_VICI = auto()


class Free(Enumeration):
    """The verbs that cost no action."""

    END_THREE = 64
    CONSULT = auto()
    PLACE = auto()
    RETURN = auto()
    ROLL = auto()
    CHOOSE = auto()
    REMOVE = auto()
    PICK = auto()
    SEND = auto()
    REINFORCE = auto()
    DONE = auto()


class Need(Enumeration):
    """Fall of Rome's own tasks."""

    DRAW_EVENT = 16
    ROLL = auto()
    CHOOSE = auto()
    HITS = auto()
    REGINA_HIT = auto()
    REMOVE = auto()
    SWAP = auto()
    SWAP_WITH = auto()
    RECOVER = auto()
    BANISH = auto()
    SEND = auto()
    REINFORCE = auto()
    FREE_BATTLE = auto()


class Face(Enumeration):
    LEGION = 0
    BARBARIAN = auto()
    BOTH = auto()
    ROUT = auto()
    SPECIAL = auto()


class Alea(Enumeration):
    """For how many of this turn's battles the faces are chosen."""

    NONE = 0
    NEXT_BATTLE = auto()
    ALL_BATTLES = auto()


class Ending(Enumeration):
    PEACE = 4
    ROMA = auto()


class Noted(Enumeration):
    EVENT_PLAYED = 32
    CORRUPT_EVENT_PLAYED = auto()
    PAWN_PLACED = auto()
    LEGIONS_ADDED = auto()
    LEGIONS_REMOVED = auto()
    LEGIONS_MOVED = auto()
    CUBES_MOVED = auto()
    FELL_BACK = auto()
    DEFENDED = auto()
    AMBUSHED = auto()
    BATTLE_BEGAN = auto()
    DIE_ROLLED = auto()
    DIE_CHOSEN = auto()
    DEPOSITED = auto()
    WITHDRAWN = auto()
    RETURNED = auto()
    RECOVERED = auto()
    ACTIONS_GAINED = auto()
    TURNED_AWAY = auto()


ALL_ROLES = mask_of(Role)
ALL_EVENTS = mask_of(Event)
SOLITAIRE_ROLES = ALL_ROLES & ~(1 << Role.MERCATOR)
SOLITAIRE_EVENTS = ALL_EVENTS & ~(1 << Event.DO_UT_DES)


class State(CardGameState):
    cubes: Grid = grid(CITIES, TRIBES)
    legions: Row = row(CITIES)
    legion_supply: int
    barred: int  # the cities that no legion may enter: Roma, under Caput Mundi
    barbarians_barred: int  # those that turn each barbarian into Decline: the same, but none in revision 1
    treasury: int

    alea: int
    toll: int  # barbarians removed by the battle just fought, for Vae Victis
    dice_rolled: int  # this turn, to tell the seed's dice apart
    drawn: int  # the Vestalis's three cards; in set-up, the cards that have placed a pawn
    returning: int  # one of the cards being drawn must go back

    # More of an unfinished move.
    may_stop: int
    tribes: int  # those that the next removal may name
    picked: int  # Do Ut Des's first card
    hits: int
    losses: int
    specials: int
