"""The ways in which a battle's dice can fall, whatever their order."""

from collections import Counter
from itertools import product

from vallum.bots.search import hooks
from vallum.engine.codes import Journal
from vallum.games.fall_of_rome.rules.battle import DIE, MOST_DICE, show_face
from vallum.games.fall_of_rome.rules.state import Need, State

_WAYS = [
    (faces, count / len(DIE) ** dice)
    for dice in range(1, MOST_DICE + 1)
    for faces, count in Counter(tuple(sorted(roll)) for roll in product(DIE, repeat=dice)).items()
]
FACES = tuple((*faces, 0, 0)[:MOST_DICE] for faces, _ in _WAYS)
CHANCES: tuple[float, ...] = tuple(chance for _, chance in _WAYS)
FIRST_WAY = tuple(sum(len(faces) < dice for faces, _ in _WAYS) for dice in range(MOST_DICE + 2))


@hooks.throws.of(State)
def throws(state: State) -> int:
    return FIRST_WAY[state.owed + 1] - FIRST_WAY[state.owed] if state.task == Need.ROLL and not state.outcome else 0


@hooks.throw.of(State)
def throw(state: State, journal: Journal, way: int) -> float:
    dice = state.owed
    for die in range(dice):
        show_face(state, journal, FACES[FIRST_WAY[dice] + way][die])
    return CHANCES[FIRST_WAY[dice] + way]


@hooks.forget_dice.of(State)
def forget_dice(state: State) -> None:
    state.dice_rolled = 0
