"""A battle's outcomes, found by fighting it with every roll."""

from collections import Counter
from itertools import product

from vallum.engine.codes import Journal, Moves, unpack
from vallum.engine.odds import BattleOdds
from vallum.games.fall_of_rome.rules.battle import DIE, begin_battle, land_hit, most_dice, offer_hits, show_face
from vallum.games.fall_of_rome.rules.forces import barbarians_in
from vallum.games.fall_of_rome.rules.state import Need, State
from vallum.games.pandemic_family.rules.pieces import here
from vallum.games.pandemic_family.rules.state import Phase, Task


def _outcomes(state: State, dice: int) -> tuple[BattleOdds, ...]:
    city, journal, moves = here(state), Journal(), Moves()
    ways: Counter[tuple[int, int]] = Counter()
    for faces, count in Counter(tuple(sorted(roll)) for roll in product(DIE, repeat=dice)).items():
        after = state.copy()
        begin_battle(after, journal, dice)
        for face in faces:
            show_face(after, journal, face)
        while after.task:  # which colours fall changes neither number
            moves.count = 0
            offer_hits(after, moves)
            land_hit(after, journal, unpack(moves.codes[0])[2])
        ways[barbarians_in(state, city) - barbarians_in(after, city), after.legions[city]] += count
    return tuple(BattleOdds(count / ways.total(), *result) for result, count in sorted(ways.items(), reverse=True))


def battle_odds(state: State) -> dict[int, tuple[BattleOdds, ...]]:
    if state.phase != Phase.ACTIONS or state.task not in (Task.NONE, Need.FREE_BATTLE):
        return {}
    return {dice: _outcomes(state, dice) for dice in range(1, most_dice(state) + 1)}
