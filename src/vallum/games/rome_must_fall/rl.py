"""Rome Must Fall for a learner."""

from vallum.engine.coding import Coding, observe, progress, put_set
from vallum.games.rome_must_fall.rules.barbarians import attacker, shortfall, strength
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.state import (
    DICE,
    FATAL_FIRES,
    LONGEST_TRACK,
    MOST_CUBES,
    MOST_RED_DICE,
    TRACKERS,
    TRIBES,
    TURNS,
    Ability,
    Colour,
    Icon,
    Phase,
    State,
    Verb,
)
from vallum.jit.bits import has, size
from vallum.jit.structs import Row, Struct

FACES = 6
STRONGEST = 9
# What a loss would cost: nothing, a fire, Roma, a cube, a red die, one of four abilities, a bonus.
ABILITY_STAKE = 5
BONUS_STAKE = 9


class Places(Struct):
    turn: int
    phase: int
    cubes: int
    red_dice: int
    fires: int
    abilities: int
    used: int
    sixes_spent: int
    dice: int
    lost: int
    strength: int
    next_strength: int
    stake: int
    assigned: int
    attacker: int
    shortfall: int


@observe.of(State)
def observe_sheet(state: State, at: Places, out: Row, seen: int) -> None:
    out[at.turn], out[at.cubes], out[at.red_dice], out[at.fires] = state.turn, state.cubes, state.red_dice, state.fires
    out[at.phase + state.phase], out[at.sixes_spent] = 1, state.sixes_spent
    put_set(out, at.abilities, state.abilities)
    put_set(out, at.used, state.used)
    for face in range(FACES):
        out[at.dice + face] = state.dice[Colour.WHITE, face + 1]
        out[at.dice + FACES + face] = state.dice[Colour.RED, face + 1]
    for tracker in range(TRACKERS):
        mark = out[at.lost + tracker] = state.lost[tracker]
        out[at.strength + tracker * (STRONGEST + 1) + min(STRONGEST, strength(state, tracker))] = 1
        out[at.next_strength + tracker] = state.timelines[tracker, state.turn] if state.turn < TURNS else 0
        icon = Icon.FIRE if has(TRIBES, tracker) else Icon.NONE
        if mark < state.track_lengths[tracker]:
            icon = state.icons[tracker, mark]
        stake = (
            BONUS_STAKE if icon >= Icon.BONUS else icon - Icon.ABILITY + ABILITY_STAKE if icon >= Icon.ABILITY else icon
        )
        out[at.stake + tracker * (BONUS_STAKE + 1) + stake] = 1
        if state.assigned[tracker]:
            out[at.assigned + tracker * FACES + state.assigned[tracker] - 1] = 1
    if state.phase == Phase.HOLD:
        out[at.attacker + attacker(state)], out[at.shortfall] = 1, shortfall(state)


@progress.of(State)
def sheet_progress(state: State) -> float:
    total = 0.15 * state.turn + 0.015 * state.cubes + 0.06 * size(state.abilities) - 0.03 * state.red_dice
    for tracker in range(TRACKERS):
        total -= 0.04 * state.lost[tracker]
    return total - 0.06 * state.fires


def _wanted(verb: int, first: int, second: int, third: int) -> bool:
    if verb in (Verb.REROLL, Verb.RAISE):
        return first != Colour.BLACK
    return verb != Verb.GLORY_ERASE or has(TRIBES, first)


_FIELDS = {
    "turn": ((), TURNS),
    "phase": ((len(Phase.numbers),), 1),
    "cubes": ((), MOST_CUBES),
    "red_dice": ((), MOST_RED_DICE),
    "fires": ((), FATAL_FIRES),
    "abilities": ((len(Ability.numbers),), 1),
    "used": ((len(Ability.numbers),), 1),
    "sixes_spent": ((), DICE),
    "dice": ((2, FACES), DICE),
    "lost": ((TRACKERS,), LONGEST_TRACK),
    "strength": ((TRACKERS, STRONGEST + 1), 1),
    "next_strength": ((TRACKERS,), STRONGEST),
    "stake": ((TRACKERS, BONUS_STAKE + 1), 1),
    "assigned": ((TRACKERS, FACES), 1),
    "attacker": ((TRACKERS,), 1),
    "shortfall": ((), MOST_CUBES),
}
CODING = Coding(RULES, _FIELDS, Places(), (Verb.ROLL,), range(1, FACES + 1), _wanted)
