"""The house rules that both games have: the hand limit, and the choice of Events."""

from typing import Any

from vallum.core.causes import CORE, at, given
from vallum.core.errors import OptionError
from vallum.engine.options import NO_NAMES, read_name
from vallum.games.pandemic_family.rules.notation import Lexicon
from vallum.games.pandemic_family.rules.state import HAND_LIMIT, CardGameState
from vallum.i18n.vocabulary import LONGEST_NAME, squash
from vallum.jit.bits import bit, has


def read_events(names: object, words: Lexicon) -> int:
    if not isinstance(names, list | tuple | set | frozenset):
        raise OptionError(at("events", CORE.message("value.not-list", value=given(names))))
    if len(names) == 1 and squash(str(*names)[:LONGEST_NAME]) == NO_NAMES:
        return 0
    events = 0
    for name in names:
        event = read_name("events", words.event, name)
        if has(events, event):
            raise OptionError(at("events", CORE.message("value.listed-twice", name=words.event[event])))
        events |= bit(event)
    return events


def write_house_rules(state: CardGameState, words: Lexicon) -> dict[str, Any]:
    """Those that differ from the printed rules, as options and positions name them."""
    limit = {"hand_limit": HAND_LIMIT + state.hand_limit_change} if state.hand_limit_change else {}
    return limit | ({"events": words.event.listed(state.chosen_events)} if state.events_are_chosen else {})
