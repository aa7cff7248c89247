"""Battles: the dice, the legions lost, the barbarians removed, and each role's special face."""

from vallum.engine.chance import below, key_for
from vallum.engine.codes import Journal, Moves, note, offer, pack, unpack
from vallum.games.fall_of_rome.rules.board import PORTS, TRIBES
from vallum.games.fall_of_rome.rules.forces import (
    add_legions,
    barbarians_in,
    close_move,
    lose_legions,
    remove_barbarians,
)
from vallum.games.fall_of_rome.rules.state import Alea, Event, Face, Free, Need, Noted, Role, State
from vallum.games.pandemic_family.rules.pieces import here, is_role
from vallum.games.pandemic_family.rules.state import Purpose
from vallum.games.pandemic_family.rules.tasks import ask
from vallum.jit.bits import has
from vallum.jit.decorators import rule

MOST_DICE = 3
DIE = (Face.LEGION, Face.BARBARIAN, Face.BARBARIAN, Face.BOTH, Face.ROUT, Face.SPECIAL)
FACE_CHANCES = tuple(DIE.count(face) / len(DIE) for face in Face)
# By face; what a special face does depends on the role.
FACE_HITS = (0, 1, 1, 2, 0)
FACE_LOSSES = (1, 0, 1, 1, 0)


@rule
def most_dice(state: State) -> int:
    return min(MOST_DICE, state.legions[here(state)]) if barbarians_in(state, here(state)) else 0


@rule
def seeded_face(state: State, seed: int) -> int:
    return DIE[below(key_for(seed, Purpose.DICE, state.turn << 8 | state.dice_rolled), len(DIE))]


@rule
def begin_battle(state: State, journal: Journal, dice: int) -> None:
    note(journal, Noted.BATTLE_BEGAN, state.active, here(state), dice)
    ask(state, Need.CHOOSE if state.alea else Need.ROLL, 0, dice)
    state.may_stop = False
    if state.alea == Alea.NEXT_BATTLE:
        state.alea = Alea.NONE


@rule
def special_hits(state: State) -> int:
    if is_role(state, Role.MAGISTER_MILITUM):
        return 2
    if is_role(state, Role.PRAEFECTUS_FABRUM) and has(state.bases, here(state)):
        return 2
    if is_role(state, Role.PRAEFECTUS_CLASSIS) and has(PORTS, here(state)):
        return 1
    return 1 if is_role(state, Role.MERCATOR) else 0


@rule
def special_losses(state: State) -> int:
    return 1 if is_role(state, Role.MERCATOR) or is_role(state, Role.VESTALIS) else 0


@rule
def legions_lost(state: State) -> int:
    verb, corrupt, _, _ = unpack(state.pending)
    if verb == Event.VENI_VIDI_VICI and corrupt:
        return 0
    losses = state.losses + state.specials * special_losses(state) - is_role(state, Role.MAGISTER_MILITUM)
    return max(0, min(losses, state.legions[here(state)]))


@rule
def show_face(state: State, journal: Journal, face: int) -> None:
    """One die, rolled or chosen. After the last, all count together."""
    note(journal, Noted.DIE_ROLLED if state.task == Need.ROLL else Noted.DIE_CHOSEN, face)
    state.dice_rolled += state.task == Need.ROLL
    state.hits += FACE_HITS[face]
    state.losses += FACE_LOSSES[face]
    state.specials += face == Face.SPECIAL
    state.owed -= 1
    if not state.owed:
        lost = legions_lost(state)
        if lost:
            lose_legions(state, journal, here(state), lost, Noted.LEGIONS_REMOVED)
        state.hits += state.specials * special_hits(state)
        fight_on(state, journal)


@rule
def fight_on(state: State, journal: Journal) -> None:
    """Ask for the next barbarian to remove, or end the battle."""
    barbarians = barbarians_in(state, here(state))
    if barbarians and state.hits:
        ask(state, Need.HITS, 0, state.hits)
    elif barbarians and state.specials and is_role(state, Role.REGINA_FOEDERATA):
        ask(state, Need.REGINA_HIT, 0, state.specials)
    else:
        if is_role(state, Role.CONSUL):
            add_legions(state, journal, here(state), state.specials)
        close_move(state)


@rule
def offer_hits(state: State, moves: Moves) -> None:
    city = here(state)
    for tribe in range(TRIBES):
        if state.cubes[city, tribe]:
            offer(moves, pack(Free.REMOVE, city, tribe))
            if state.hits >= barbarians_in(state, city):
                return  # every cube will go, so the engine removes them unasked


@rule
def land_hit(state: State, journal: Journal, tribe: int) -> None:
    remove_barbarians(state, journal, here(state), tribe, 1)
    state.toll += 1
    if state.task == Need.HITS:
        state.hits -= 1
    else:
        state.specials -= 1
        add_legions(state, journal, here(state), 1)
    fight_on(state, journal)
