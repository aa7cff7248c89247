"""The first half of a turn: the roll, abilities, Glory and assignment."""

from vallum.engine.codes import Journal, Moves, note, offer, offer_each, pack
from vallum.games.rome_must_fall.rules.state import (
    DICE,
    MOST_CUBES,
    TRACKERS,
    TRIBES,
    Ability,
    Colour,
    Happened,
    Phase,
    State,
    Verb,
)
from vallum.jit.bits import bit, has, members
from vallum.jit.decorators import rule

SIX = 6


@rule
def colour_to_roll(state: State) -> int:
    if state.phase == Phase.ROLL:
        return Colour.WHITE if state.rolled < DICE - state.red_dice else Colour.RED
    return state.rerolling if state.phase == Phase.REROLL else Colour.BLACK


@rule
def gain_cube(state: State, journal: Journal) -> None:
    if state.cubes < MOST_CUBES:
        state.cubes += 1
        note(journal, Happened.CUBE_GAINED, state.cubes)


@rule
def roll(state: State, journal: Journal, colour: int, value: int) -> None:
    state.dice[colour, value] += 1
    note(journal, Happened.DIE_ROLLED, colour, value)
    if state.phase == Phase.ROLL:
        state.rolled += 1
        if state.rolled < DICE:
            return
        if has(state.abilities, Ability.MANPOWER_POOL):
            gain_cube(state, journal)
    state.rerolling = 0
    state.phase = Phase.ADJUST


@rule
def values_showing(state: State, colour: int) -> int:
    values = 0
    for value in range(1, SIX + 1):
        values |= (state.dice[colour, value] > 0) << value
    return values


@rule
def unassigned_values(state: State) -> int:
    return values_showing(state, Colour.WHITE) | values_showing(state, Colour.RED)


@rule
def is_ready(state: State, ability: int) -> bool:
    return has(state.abilities & ~state.used, ability)


@rule
def unspent_sixes(state: State) -> int:
    return state.dice[Colour.WHITE, SIX] - state.sixes_spent


@rule
def glory_price(verb: int) -> int:
    return 1 if verb == Verb.GLORY_CUBE else 2


@rule
def offer_roman_moves(state: State, moves: Moves) -> None:
    if state.phase == Phase.ADJUST:
        for colour in range(Colour.BLACK):
            if is_ready(state, Ability.GRAIN_PRODUCTION):
                offer_each(moves, pack(Verb.REROLL, colour), values_showing(state, colour), 2)
            if is_ready(state, Ability.SALT_MINES):
                offer_each(moves, pack(Verb.RAISE, colour), values_showing(state, colour) & ~bit(SIX), 2)
    if state.phase != Phase.ASSIGN:
        offer_glory(state, moves)
    values = unassigned_values(state)
    for tracker in range(TRACKERS):
        if not state.assigned[tracker]:
            offer_each(moves, pack(Verb.ASSIGN, tracker), values, 2)
    if not values:
        offer(moves, Verb.END)


@rule
def offer_glory(state: State, moves: Moves) -> None:
    sixes = unspent_sixes(state)
    if sixes >= glory_price(Verb.GLORY_CUBE) and state.cubes < MOST_CUBES:
        offer(moves, Verb.GLORY_CUBE)
    if sixes >= glory_price(Verb.GLORY_RESTORE) and state.red_dice:
        offer(moves, Verb.GLORY_RESTORE)
    if sixes >= glory_price(Verb.GLORY_ERASE) and has(state.abilities, Ability.ROMAN_OFFENSIVE):
        for tribe in members(TRIBES):
            if state.lost[tribe]:
                offer(moves, pack(Verb.GLORY_ERASE, tribe))


@rule
def pick_up(state: State, journal: Journal, colour: int, value: int) -> None:
    state.used |= bit(Ability.GRAIN_PRODUCTION)
    state.dice[colour, value] -= 1
    state.rerolling = colour
    state.phase = Phase.REROLL
    note(journal, Happened.DIE_PICKED_UP, colour, value)


@rule
def raise_die(state: State, journal: Journal, colour: int, value: int) -> None:
    state.used |= bit(Ability.SALT_MINES)
    state.dice[colour, value] -= 1
    state.dice[colour, value + 1] += 1
    note(journal, Happened.DIE_RAISED, colour, value + 1)


@rule
def claim_glory(state: State, journal: Journal, verb: int, tribe: int) -> None:
    state.phase = Phase.GLORY
    state.sixes_spent += glory_price(verb)
    if verb == Verb.GLORY_CUBE:
        gain_cube(state, journal)
    elif verb == Verb.GLORY_RESTORE:
        state.red_dice -= 1
        note(journal, Happened.DIE_RESTORED, state.red_dice)
    else:
        note(journal, Happened.CIRCLE_ERASED, tribe, state.lost[tribe])
        state.lost[tribe] -= 1


@rule
def colour_assigned(state: State, value: int) -> int:
    """Once dice are being assigned only their values matter, so either colour will do."""
    return Colour.RED if state.dice[Colour.RED, value] else Colour.WHITE


@rule
def assign(state: State, journal: Journal, tracker: int, value: int) -> None:
    state.dice[colour_assigned(state, value), value] -= 1
    state.assigned[tracker] = value
    state.phase = Phase.ASSIGN
    state.used = state.sixes_spent = 0
    note(journal, Happened.DIE_ASSIGNED, tracker, value)
