"""What every bot needs in order to choose from one seat's view."""

from collections.abc import Callable

from vallum.core.causes import CORE
from vallum.core.errors import VallumError
from vallum.engine.codes import kind_of
from vallum.engine.match import Known, Move, View
from vallum.engine.sampling import known_in


def choose_from_view(view: View, pick: Callable[[Known], int | None]) -> Move | None:
    """`pick` is asked only if the seat must decide or may play in a window, and only for moves that it can finish."""
    known = known_in(view)
    if known.deciding is None:
        raise VallumError(CORE.message("no-choice.over" if known.state.outcome else "no-choice.chance"))
    barred = known.rules.spec.load("hidden_hands").needing_open_hands if any(known.hidden) else ()
    codes = tuple(code for code in known.codes if kind_of(code) not in barred)
    if known.must_move and not codes:
        raise VallumError(CORE.message("no-choice.hidden"))
    if not codes or not (known.must_move or known.at_window):
        return None
    code = pick(known._replace(codes=codes))
    return None if code is None else view.moves[known.codes.index(code)]
