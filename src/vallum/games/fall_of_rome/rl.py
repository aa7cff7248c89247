"""Fall of Rome for a learner."""

from vallum.engine.codes import NONE
from vallum.engine.coding import Coding, observe, progress, put_set
from vallum.games.fall_of_rome.rules.board import (
    ALLIANCE_PRICE,
    BANDS,
    CARDS,
    CARDS_OF_TRIBE,
    CITIES,
    ESCORT_LIMIT,
    LEGIONS,
    PORTS,
    TRIBES,
)
from vallum.games.fall_of_rome.rules.ruleset import RULES
from vallum.games.fall_of_rome.rules.state import ALL_EVENTS, Action, Event, Free, State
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
from vallum.jit.bits import has, size
from vallum.jit.structs import Row

_OF_CITY_CARDS = (Verb.GIVE, Verb.TAKE, Verb.PAY, Action.TRADE, Action.DEPOSIT, Action.WITHDRAW, Free.PICK)

_TOP_REVOLT = 63  # its place in the observation, after the other cards


class Places(CardGamePlaces):
    legions: int
    treasury: int
    top: int
    unseen_events: int
    caput_mundi: int
    chosen_dice: int
    battle: int


@observe.of(State)
def observe_rome(state: State, at: Places, out: Row, seen: int) -> None:
    observe_table(state, at, out)
    hidden = observe_seats(state, at, out, seen)
    for city in range(CITIES):
        out[at.legions + city] = state.legions[city]
    put_set(out, at.treasury, state.treasury)
    if state.top != NONE:
        out[at.top + min(state.top, _TOP_REVOLT)] = 1
    out[at.unseen_events] = state.hidden_events + size((hidden | state.unseen) & ALL_EVENTS)
    out[at.caput_mundi], out[at.chosen_dice] = state.barred != 0, state.alea
    out[at.battle], out[at.battle + 1] = state.hits, state.losses
    out[at.battle + 2], out[at.battle + 3] = state.specials, state.toll


@progress.of(State)
def roman_progress(state: State) -> float:
    total = track_progress(state)
    for tribe in range(TRIBES):
        total += set_progress(state, tribe, CARDS_OF_TRIBE[tribe], ALLIANCE_PRICE[tribe])
    return total


def _wanted(verb: int, first: int, second: int, third: int) -> bool:
    if verb in (Action.SAIL, Action.VOYAGE) and not has(PORTS, first):
        return False
    if verb in (Action.MARCH, Action.SAIL):
        return second + len(BANDS[third]) <= ESCORT_LIMIT
    return _is_seated(verb, first, second, third) and (verb not in _OF_CITY_CARDS or first < CARDS)


_at, _is_seated = Places(), seated(RULES)
_FIELDS = {
    **card_game_fields(RULES, _at),
    "legions": ((CITIES,), LEGIONS),
    "treasury": ((CARDS,), 1),
    "top": ((_TOP_REVOLT + 1,), 1),
    "unseen_events": ((), len(Event.numbers)),
    "caput_mundi": ((), 1),
    "chosen_dice": ((), 2),
    "battle": ((4,), 6),
}
CODING = Coding(RULES, _FIELDS, _at, (*CHANCE_VERBS, Free.ROLL), range(ESCORT_LIMIT + 1), _wanted)
