"""How likely each Infection or Barbarian card is to be turned in the coming turns.

It follows the deck's groups exactly, up to the first crisis and through the shuffle that this brings. It leaves out a
second crisis, and the cards beneath the shuffled ones.
"""

from vallum.engine.codes import NONE
from vallum.games.pandemic_family.rules.state import CARDS_A_TURN, CRISIS, CardGameState, Phase
from vallum.games.pandemic_family.rules.turn import threat_rate
from vallum.jit.bits import has, members, mix, size
from vallum.jit.decorators import Hook, rule
from vallum.jit.enums import Enumeration, auto
from vallum.jit.structs import RealGrid, RealRow, Row, Struct, real_grid, real_row, row

STEPS = 4
MOST_CARDS = 63


class When(Enumeration):
    NOW = 0
    NEXT = auto()
    LATER = auto()  # the two steps after that, added up


class Lies(Enumeration):
    DISCARDED = 0
    ON_TOP = auto()
    BENEATH = auto()
    AT_BOTTOM = auto()
    REMOVED = auto()


class Threats(Struct):
    key: int  # of the decks that this was worked out for
    odds: RealGrid = real_grid(MOST_CARDS, 3)  # by card and `When`
    lies: Row = row(MOST_CARDS)
    crisis: RealRow = real_row(STEPS)  # that the next crisis comes just before each step
    turned: Row = row(STEPS + 1)  # how many cards are turned before each step, if none comes
    by_step: RealRow = real_row(STEPS)


@Hook
def rate_ahead(state: CardGameState, crises: int, step: int) -> int:
    """How many cards a threat step is expected to turn, the next being step 0."""
    raise NotImplementedError


@rate_ahead.of(CardGameState)
def steady_rate(state: CardGameState, crises: int, step: int) -> int:
    return threat_rate(state, crises)


@rule
def overlap(start: int, end: int, other_start: int, other_end: int) -> int:
    return max(0, min(end, other_end) - max(start, other_start))


@rule
def next_crisis_among(state: CardGameState) -> tuple[int, int]:
    """How many Player cards lie above those that hide the next crisis, and how many those are."""
    if state.top == CRISIS:
        return 0, 1
    above = 0 if state.top == NONE else 1
    for pile in range(state.piles - 1, -1, -1):
        if has(state.crisis_piles, pile):
            return above, state.pile_sizes[pile]
        above += state.pile_sizes[pile]
    return 99, 1


@rule
def weigh_cards(state: CardGameState, threats: Threats, cards: int, depth: int, lies: int) -> None:
    """Give their odds to the cards of a group that lies under `depth` others, or to the discards."""
    if not cards:
        return
    count, calm, discarded = size(cards), 1.0, size(state.threat_discard)
    for step in range(STEPS):
        threats.by_step[step] = 0.0
    for step in range(STEPS):
        before, crisis = threats.turned[step], threats.crisis[step]
        if crisis:
            shuffled = 1.0 if lies == Lies.DISCARDED else overlap(0, before, depth, depth + count) / count
            pool, done = discarded + before + 1, 0
            for later in range(step, STEPS):
                rate = rate_ahead(state, state.crises + 1, later)
                due = rate if later else max(0, rate - state.respite)
                threats.by_step[later] += crisis * shuffled * overlap(done, done + due, 0, pool) / pool
                done += due
        calm -= crisis
        if lies != Lies.DISCARDED:
            threats.by_step[step] += calm * overlap(before, threats.turned[step + 1], depth, depth + count) / count
    for card in members(cards):
        threats.odds[card, When.NOW] = threats.by_step[0]
        threats.odds[card, When.NEXT] = threats.by_step[1]
        threats.odds[card, When.LATER] = threats.by_step[2] + threats.by_step[3]
        threats.lies[card] = lies


@rule
def weigh_threats(state: CardGameState, threats: Threats) -> None:
    above, among = next_crisis_among(state)
    if state.phase != Phase.ACTIONS:
        above += CARDS_A_TURN  # this turn's draw is over
    rates = 0
    for step in range(STEPS):
        rates = rates << 4 | rate_ahead(state, state.crises, step)
    key = mix(state.threat_discard, rates << 32 | above << 24 | among << 16 | state.crises << 8 | state.respite)
    for group in range(state.groups):
        key = mix(key, state.group_cards[group])
    if key == threats.key:
        return
    threats.key = key
    for step in range(STEPS):
        threats.crisis[step] = overlap(CARDS_A_TURN * step, CARDS_A_TURN * (step + 1), above, above + among) / among
        rate = rate_ahead(state, state.crises, step)
        threats.turned[step + 1] = threats.turned[step] + (rate if step else max(0, rate - state.respite))
    for card in members(state.threat_removed | state.revealed):
        threats.odds[card, When.NOW] = threats.odds[card, When.NEXT] = threats.odds[card, When.LATER] = 0.0
        threats.lies[card] = Lies.REMOVED
    weigh_cards(state, threats, state.threat_discard, 0, Lies.DISCARDED)
    depth, rate = 0, rate_ahead(state, state.crises, 1)
    for group in range(state.groups - 1, -1, -1):
        lies = Lies.AT_BOTTOM if group == 0 else Lies.BENEATH if depth >= 2 * rate else Lies.ON_TOP
        weigh_cards(state, threats, state.group_cards[group], depth, lies)
        depth += size(state.group_cards[group])
