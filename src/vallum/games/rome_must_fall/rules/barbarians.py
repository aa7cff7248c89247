"""The second half of a turn: each tracker attacks, and Rome holds or pays."""

from vallum.engine.codes import Journal, note
from vallum.engine.hooks import finish
from vallum.games.rome_must_fall.rules.state import (
    BRILLIANT_FIRES,
    FATAL_FIRES,
    MOST_RED_DICE,
    RAIDERS,
    TRACKERS,
    TURNS,
    Ending,
    Happened,
    Icon,
    Phase,
    State,
)
from vallum.jit.bits import bit, has, members
from vallum.jit.decorators import rule

FIRES_OF_ROME = 3


@rule
def attacker(state: State) -> int:
    return state.order[state.resolved]


@rule
def raid_bonus(state: State, tracker: int) -> int:
    bonus = 0
    for raider in members(RAIDERS):
        for box in range(state.lost[raider]):
            bonus += state.icons[raider, box] == Icon.BONUS + tracker
    return bonus


@rule
def strength(state: State, tracker: int) -> int:
    """A tracker's attack this turn, before the black die."""
    return state.timelines[tracker, state.turn - 1] + raid_bonus(state, tracker)


@rule
def cubes_needed(state: State, tracker: int, die: int, black: int) -> int:
    """Rome loses ties."""
    return max(0, strength(state, tracker) + black + 1 - die)


@rule
def shortfall(state: State) -> int:
    return cubes_needed(state, attacker(state), state.assigned[attacker(state)], state.black)


@rule
def attack(state: State, journal: Journal, black: int) -> None:
    tracker = attacker(state)
    state.black = black
    note(journal, Happened.ATTACKED, tracker, black, strength(state, tracker) + black, state.assigned[tracker])
    if not shortfall(state):
        hold(state, journal)
    elif shortfall(state) <= state.cubes:
        state.phase = Phase.HOLD
    else:
        give_way(state, journal)


@rule
def hold(state: State, journal: Journal) -> None:
    cubes = shortfall(state)
    if cubes:
        state.cubes -= cubes
        note(journal, Happened.CUBES_SPENT, cubes, state.cubes)
    note(journal, Happened.HELD, attacker(state))
    next_attack(state, journal)


@rule
def give_way(state: State, journal: Journal) -> None:
    tracker = attacker(state)
    mark = state.lost[tracker]
    if mark < state.track_lengths[tracker]:
        state.lost[tracker] += 1
        note(journal, Happened.RAID_LOST if has(RAIDERS, tracker) else Happened.CIRCLE_LOST, tracker, mark + 1)
        suffer(state, journal, state.icons[tracker, mark])
    else:
        note(journal, Happened.OVERRUN, tracker)
        suffer(state, journal, Icon.NONE if has(RAIDERS, tracker) else Icon.FIRE)
    if not state.outcome:
        next_attack(state, journal)


@rule
def suffer(state: State, journal: Journal, icon: int) -> None:
    if icon == Icon.FIRE or icon == Icon.ROME:
        state.fires = min(FATAL_FIRES, state.fires + (FIRES_OF_ROME if icon == Icon.ROME else 1))
        note(journal, Happened.FIRE_LIT, state.fires)
        if state.fires == FATAL_FIRES:
            finish(state, Ending.FALLEN)
    elif icon == Icon.RED_CUBE and state.cubes:
        state.cubes -= 1
        note(journal, Happened.CUBE_LOST, state.cubes)
    elif icon == Icon.RED_CUBE or icon == Icon.RED_DIE:
        if state.red_dice < MOST_RED_DICE:
            state.red_dice += 1
            note(journal, Happened.DIE_REDDENED, state.red_dice)
    elif icon >= Icon.BONUS:
        note(journal, Happened.STRENGTHENED, icon - Icon.BONUS, raid_bonus(state, icon - Icon.BONUS))
    elif icon >= Icon.ABILITY and has(state.abilities, icon - Icon.ABILITY):
        state.abilities &= ~bit(icon - Icon.ABILITY)
        note(journal, Happened.ABILITY_LOST, icon - Icon.ABILITY)


@rule
def next_attack(state: State, journal: Journal) -> None:
    state.black = 0
    state.phase = Phase.ATTACK
    state.resolved += 1
    if state.resolved < TRACKERS:
        return
    state.phase = Phase.ROLL
    state.resolved = state.rolled = 0
    for tracker in range(TRACKERS):
        state.assigned[tracker] = 0
    if state.turn == TURNS:
        finish(state, Ending.BRILLIANT if state.fires <= BRILLIANT_FIRES else Ending.SURVIVED)
    else:
        state.turn += 1
        note(journal, Happened.TURN_BEGAN, state.turn)
