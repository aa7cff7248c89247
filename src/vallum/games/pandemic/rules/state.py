"""Pandemic's state, and its own roles, cards, moves and happenings."""

from vallum.games.pandemic.rules.board import CITIES, COLOURS
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.jit.bits import mask_of
from vallum.jit.enums import Enumeration, auto
from vallum.jit.structs import Grid, grid


class Role(Enumeration):
    CONTINGENCY_PLANNER = 0
    DISPATCHER = auto()
    MEDIC = auto()
    OPERATIONS_EXPERT = auto()
    QUARANTINE_SPECIALIST = auto()
    RESEARCHER = auto()
    SCIENTIST = auto()


class Event(Enumeration):
    """Each has the number of its card, which is also the verb of playing it."""

    AIRLIFT = CITIES
    GOVERNMENT_GRANT = auto()
    FORECAST = auto()
    ONE_QUIET_NIGHT = auto()
    RESILIENT_POPULATION = auto()


class Action(Enumeration):
    """The first four take a city and a pawn: 0 for the active one, else its seat plus one."""

    DRIVE = 32
    DIRECT = auto()
    CHARTER = auto()
    SHUTTLE = auto()
    GATHER = auto()
    OPERATIONS = auto()
    BUILD = auto()
    TREAT = auto()
    CURE = auto()
    PLAN = auto()


class Win(Enumeration):
    CURES = 4


class Noted(Enumeration):
    EVENT_PLAYED = 32
    EVENT_STORED = auto()
    ERADICATED = auto()
    SPARED_BY_ERADICATION = auto()
    SPARED_BY_ROLE = auto()


ALL_ROLES = mask_of(Role)
ALL_EVENTS = mask_of(Event)


class State(CardGameState):
    cubes: Grid = grid(CITIES, COLOURS)
    strict_events: int  # a house rule
    eradicated: int
    stored: int  # the Contingency Planner's Event, as a set
