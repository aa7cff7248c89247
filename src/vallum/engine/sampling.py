"""Whole games that fit one seat's view."""

from vallum.core.causes import CORE, at
from vallum.core.errors import OptionError
from vallum.engine.chance import seed_key
from vallum.engine.codes import Moves
from vallum.engine.hooks import GameState, list_moves
from vallum.engine.match import Known, Match, View
from vallum.engine.starting import from_state
from vallum.jit.bits import mix
from vallum.jit.structs import leading

_MOST_DEALS = 2000
_DEALING = 0x48  # keeps the hands apart from the deck of the same seed


def known_in(view: View) -> Known:
    known = view._known if isinstance(view, View) else None  # noqa: SLF001 - the one way past the public interface
    if known is None:
        raise OptionError(at("view", CORE.message("view.unusable")))
    return known


def _dealt(known: Known, key: int) -> GameState:
    """It deals until the seat has the moves that it sees. Only a very rare tie for the first turn can defeat it."""
    moves, dealer, playable = Moves(), known.rules.spec.load("hidden_hands"), None
    for attempt in range(_MOST_DEALS):
        state = known.state.copy()
        dealer.deal(state, known.hidden, mix(key, attempt))
        list_moves(state, moves)
        if bool(moves.count) == (known.deciding is not None):
            playable = state
            if {*known.codes} <= {*leading(moves.codes, moves.count)}:
                break
    return playable or state


def sampled_match(known: Known, seed: int) -> Match:
    """The seed deals the hidden hands, and all that is to come. The game is manual until it is handed over."""
    state = _dealt(known, mix(seed_key(seed), _DEALING)) if any(known.hidden) else known.state.copy()
    return from_state(known.rules, state, seed, known.every_window)
