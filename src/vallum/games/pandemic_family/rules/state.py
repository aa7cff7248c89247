"""The state and the words that both Pandemic games have."""

from vallum.engine.hooks import GameState
from vallum.jit.enums import Enumeration, auto
from vallum.jit.structs import Grid, Row, grid, row, wide_row

ACTIONS_A_TURN = 4
CARDS_A_TURN = 2
HAND_LIMIT = 7
CUBE_LIMIT = 3
BASE_LIMIT = 6
FATAL_DAMAGE = 8
OPENING_CARDS = 9
PREVIEW_CARDS = 6
MOST_PILES = 16

CRISIS = 127  # a card's number, though it is never in a set of cards
WHOLE_STEP = 9  # a respite longer than any threat step


class Phase(Enumeration):
    OPENING = 0
    DEAL = auto()
    PLACE = auto()
    START = auto()
    ACTIONS = auto()
    DRAW = auto()
    RETURN = auto()
    BOTTOM = auto()
    BEFORE_INTENSIFY = auto()
    BETWEEN_CRISES = auto()
    BEFORE_CARDS = auto()
    TURN_CARD = auto()
    BETWEEN_CARDS = auto()


class Task(Enumeration):
    """What an unfinished move still needs. A game's own tasks start at 16."""

    NONE = 0
    PAY = auto()
    RELOCATE = auto()
    REVEAL = auto()
    ORDER = auto()


class Verb(Enumeration):
    """The moves of both games. A game's own start at 32."""

    END = 1
    CONTINUE = auto()
    DISCARD = auto()
    GIVE = auto()
    TAKE = auto()
    PAY = auto()
    RELOCATE = auto()
    ORDER = auto()
    START = auto()
    DEAL = auto()
    DRAW = auto()
    TURN = auto()
    BOTTOM = auto()
    REVEAL = auto()


class Loss(Enumeration):
    """The endings of both games. A game's own start at 4."""

    CUBES = 1
    CARDS = auto()
    DAMAGE = auto()


class Happened(Enumeration):
    """What the journal notes in both games. A game's own kinds start at 32."""

    TURN_BEGAN = 1
    ACTIONS_ENDED = auto()
    PAWN_MOVED = auto()
    DEALT = auto()
    DREW = auto()
    DISCARDED = auto()
    PASSED = auto()
    BASE_ADDED = auto()
    BASE_REMOVED = auto()
    CUBE_ADDED = auto()
    CUBES_REMOVED = auto()
    CRISIS_DRAWN = auto()
    CRISIS_BEGAN = auto()
    BOTTOM_TURNED = auto()
    INTENSIFIED = auto()
    RESTOCKED = auto()
    CARD_TURNED = auto()
    STEP_SHORTENED = auto()
    OVERFLOWED = auto()
    SPILLED = auto()
    REVEALED = auto()
    PUT_BACK = auto()
    BANISHED = auto()
    SETTLED = auto()
    DEALT_TO_SHARE = auto()


class CardGameState(GameState):
    """Sets of cards, cities and colours are bit masks. Each game sizes `cubes` for its own board.

    A game with more than 63 Player cards declares its sets of those again, as large sets.
    """

    seats: int
    roles: Row = row(5)
    pawns: Row = row(5)
    hands: Row = wide_row(5)
    solitaire: int

    # House rules.
    hand_limit_change: int
    events_are_chosen: int
    chosen_events: int

    cubes: Grid = grid(1, 1)  # by city and colour
    present: Row = wide_row(5)  # for each colour, the cities that hold it
    supply: Row = row(5)
    bases: int
    settled: int
    damage: int
    crises: int  # begun so far: the rate marker's space

    phase: int
    active: int
    first_is_fixed: int
    actions: int
    power_used: int  # the active role's once-a-turn power
    due: int  # cards still to come in this phase
    crises_due: int  # drawn, and not yet begun
    respite: int  # how many cards fewer the next threat step turns

    # An unfinished move. All are zero between moves, so that equal positions have equal bytes.
    task: int
    pending: int
    mover: int
    owed: int  # steps left
    choices: int  # the cards or cities that the next step may name
    ordered: int  # revealed cards already put back

    # The Player deck: one pool of unseen cards, cut into piles. The bottom pile is number 0.
    unseen: int
    undealt: int  # the cards that set-up mixes in only after the deal
    hidden_events: int  # how many unidentified Events are mixed in
    unseen_events: int  # what they may be
    top: int  # a known card above the piles, or NONE
    piles: int
    pile_sizes: Row = row(MOST_PILES)
    crisis_piles: int  # the piles that still hold their crisis
    discard: int

    # The threat deck: a stack of groups, each in unknown order. The bottom group is number 0.
    groups: int
    group_cards: Row = wide_row(49)
    group_shuffles: Row = row(49)  # which shuffle made each group
    shuffles: int
    threat_discard: int
    threat_removed: int
    revealed: int  # taken off the top by an Event, and not yet put back


class Purpose(Enumeration):
    """What the seed is asked for. Every seeded deal depends on these numbers."""

    ROLES = 1
    PLAYER_CARDS = 2
    CRISIS_PLACE = 3
    EVENT_PLACE = 4
    THREAT_CARDS = 5
    DICE = 6
