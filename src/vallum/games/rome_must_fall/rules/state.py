"""Rome Must Fall's state and words. The sheet is part of the state, so that any sheet runs on the same rules."""

from vallum.engine.hooks import GameState
from vallum.jit.bits import mask_of
from vallum.jit.enums import Enumeration, auto
from vallum.jit.structs import Grid, Row, grid, row

TURNS = 12
DICE = 6
TRACKERS = 6
MOST_RED_DICE = 3
MOST_CUBES = 5
FATAL_FIRES = 4
BRILLIANT_FIRES = 1  # at most
LONGEST_TRACK = 20


class Tracker(Enumeration):
    VANDALS = 0
    VISIGOTHS = auto()
    FRANKS = auto()
    WAR_AT_SEA = auto()
    HUNS = auto()
    OSTROGOTHS = auto()


class Colour(Enumeration):
    WHITE = 0
    RED = auto()
    BLACK = auto()


SIDES = (6, 3, 3)  # by colour: a red or black die is halved


class Ability(Enumeration):
    SALT_MINES = 0
    ROMAN_OFFENSIVE = auto()
    GRAIN_PRODUCTION = auto()
    MANPOWER_POOL = auto()


class Icon(Enumeration):
    """An ability's icon is `ABILITY` plus the ability, and a tribe's +1 is `BONUS` plus its tracker."""

    NONE = 0
    FIRE = auto()
    ROME = auto()
    RED_CUBE = auto()
    RED_DIE = auto()
    ABILITY = 8
    BONUS = 16


class Phase(Enumeration):
    ROLL = 0
    ADJUST = auto()
    REROLL = auto()
    GLORY = auto()
    ASSIGN = auto()
    ATTACK = auto()
    HOLD = auto()


class Verb(Enumeration):
    ROLL = 1
    REROLL = auto()
    RAISE = auto()
    GLORY_CUBE = auto()
    GLORY_RESTORE = auto()
    GLORY_ERASE = auto()
    ASSIGN = auto()
    END = auto()
    HOLD = auto()
    YIELD = auto()


class Ending(Enumeration):
    BRILLIANT = 1
    SURVIVED = auto()
    FALLEN = auto()


class Happened(Enumeration):
    TURN_BEGAN = 1
    DIE_ROLLED = auto()
    DIE_PICKED_UP = auto()
    DIE_RAISED = auto()
    CUBE_GAINED = auto()
    CUBE_LOST = auto()
    CUBES_SPENT = auto()
    DIE_RESTORED = auto()
    DIE_REDDENED = auto()
    CIRCLE_ERASED = auto()
    DIE_ASSIGNED = auto()
    ATTACKED = auto()
    HELD = auto()
    CIRCLE_LOST = auto()
    RAID_LOST = auto()
    OVERRUN = auto()
    FIRE_LIT = auto()
    ABILITY_LOST = auto()
    STRENGTHENED = auto()


ALL_ABILITIES = mask_of(Ability)
RAIDERS = mask_of([Tracker.WAR_AT_SEA, Tracker.HUNS])
TRIBES = mask_of(Tracker) & ~RAIDERS


class State(GameState):
    # The sheet.
    order: Row = row(TRACKERS)
    timelines: Grid = grid(TRACKERS, TURNS)
    track_lengths: Row = row(TRACKERS)
    icons: Grid = grid(TRACKERS, LONGEST_TRACK)

    cubes: int
    red_dice: int
    fires: int
    abilities: int
    lost: Row = row(TRACKERS)

    # This turn.
    phase: int
    rolled: int
    dice: Grid = grid(2, 7)  # how many unassigned dice show each value, by colour
    used: int  # the abilities spent
    rerolling: int  # the colour of the die picked up
    sixes_spent: int
    assigned: Row = row(TRACKERS)
    resolved: int
    black: int
