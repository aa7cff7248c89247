"""Rome Must Fall from one step to the next: the answers to the engine's hooks."""

from vallum.engine import hooks
from vallum.engine.chance import below, key_for
from vallum.engine.codes import Chances, Journal, Moves, offer, offer_chance, pack, unpack
from vallum.games.rome_must_fall.rules.barbarians import attack, attacker, give_way, hold
from vallum.games.rome_must_fall.rules.romans import (
    assign,
    claim_glory,
    colour_to_roll,
    offer_roman_moves,
    pick_up,
    raise_die,
    roll,
    unassigned_values,
)
from vallum.games.rome_must_fall.rules.state import SIDES, TRACKERS, Colour, Phase, State, Verb
from vallum.jit.bits import mix


@hooks.draw_roles.of(State)
def draw_roles(state: State, seed: int) -> None:
    """The game has no roles."""


@hooks.is_automatic.of(State)
def is_automatic(state: State, move: int) -> bool:
    return False


@hooks.awaits_chance.of(State)
def awaits_chance(state: State) -> bool:
    return state.phase == Phase.ROLL or state.phase == Phase.REROLL or state.phase == Phase.ATTACK


@hooks.seeded_chance.of(State)
def seeded_chance(state: State, seed: int) -> int:
    """Every die has six sides and is halved afterwards, so a die that turns red keeps its luck."""
    die = attacker(state) if state.phase == Phase.ATTACK else state.rolled
    pips = below(key_for(seed, state.phase, state.turn << 8 | die), 6) + 1
    colour = colour_to_roll(state)
    return pack(Verb.ROLL, colour, pips if colour == Colour.WHITE else (pips + 1) // 2)


@hooks.offer_chances.of(State)
def offer_chances(state: State, chances: Chances) -> None:
    colour = colour_to_roll(state)
    for value in range(SIDES[colour]):
        offer_chance(chances, pack(Verb.ROLL, colour, value + 1), 1 / SIDES[colour])


@hooks.offer_moves.of(State)
def offer_moves(state: State, moves: Moves) -> None:
    if state.phase == Phase.HOLD:
        offer(moves, Verb.HOLD)
        offer(moves, Verb.YIELD)
    else:
        offer_roman_moves(state, moves)


@hooks.apply.of(State)
def apply(state: State, journal: Journal, move: int) -> None:
    verb, first, value, _ = unpack(move)
    if verb == Verb.ROLL and first == Colour.BLACK:
        attack(state, journal, value)
    elif verb == Verb.ROLL:
        roll(state, journal, first, value)
    elif verb == Verb.ASSIGN:
        assign(state, journal, first, value)
    elif verb == Verb.END:
        state.phase = Phase.ATTACK
    elif verb == Verb.HOLD:
        hold(state, journal)
    elif verb == Verb.YIELD:
        give_way(state, journal)
    elif verb == Verb.REROLL:
        pick_up(state, journal, first, value)
    elif verb == Verb.RAISE:
        raise_die(state, journal, first, value)
    else:
        claim_glory(state, journal, verb, first)


@hooks.fingerprint.of(State)
def fingerprint(state: State) -> int:
    board = 0
    for tracker in range(TRACKERS):
        board = board << 8 | state.lost[tracker] << 3 | state.assigned[tracker]
    moment = pack(state.turn, state.phase, state.used, state.sixes_spent) | state.resolved << 32
    return mix(mix(moment, board), pack(unassigned_values(state), state.cubes, state.black))
