"""Pandemic for a learner."""

from vallum.engine.coding import Coding, observe, progress, put_set
from vallum.games.pandemic.rules.board import CITIES, CITIES_OF, COLOURS
from vallum.games.pandemic.rules.ruleset import RULES
from vallum.games.pandemic.rules.state import Event, State
from vallum.games.pandemic_family.rl import (
    CHANCE_VERBS,
    CardGamePlaces,
    card_game_fields,
    observe_seats,
    observe_table,
    seated,
    set_progress,
    track_progress,
)
from vallum.games.pandemic_family.rules.state import Verb
from vallum.jit.structs import Row

USUAL_PRICE = 5


class Places(CardGamePlaces):
    eradicated: int
    stored: int


@observe.of(State)
def observe_pandemic(state: State, at: Places, out: Row, seen: int) -> None:
    observe_table(state, at, out)
    observe_seats(state, at, out, seen)
    put_set(out, at.eradicated, state.eradicated)
    put_set(out, at.stored, state.stored >> CITIES)


@progress.of(State)
def pandemic_progress(state: State) -> float:
    total = track_progress(state)
    for colour in range(COLOURS):
        total += set_progress(state, colour, CITIES_OF[colour], USUAL_PRICE)
    return total


def _wanted(verb: int, first: int, second: int, third: int) -> bool:
    return _is_seated(verb, first, second, third) and (verb not in (Verb.GIVE, Verb.TAKE, Verb.PAY) or first < CITIES)


_at, _is_seated = Places(), seated(RULES)
_FIELDS = {**card_game_fields(RULES, _at), "eradicated": ((COLOURS,), 1), "stored": ((len(Event.numbers),), 1)}
CODING = Coding(RULES, _FIELDS, _at, CHANCE_VERBS, (), _wanted)
