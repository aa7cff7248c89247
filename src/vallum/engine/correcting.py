"""Correcting the board of a game in progress, as one more step of that game."""

from collections.abc import Mapping
from typing import Any

from vallum.core.errors import PositionError
from vallum.engine.codes import Journal
from vallum.engine.differences import differences
from vallum.engine.happenings import Happening
from vallum.engine.match import Match
from vallum.engine.record import write_correction
from vallum.engine.ruleset import Position
from vallum.games.pandemic_family import correcting
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.rome_must_fall import correcting as dice


def board_of(game: Match) -> Position:
    """All that a correction may change, as a position from which a game could start."""
    return _board(game, game.state)


def _board(game: Match, state: Any) -> Position:
    rules = game.rules
    return correcting.board(rules, state) if isinstance(rules, CardGameRuleset) else dice.board(state)


def correct(game: Match, fields: Mapping[str, Any]) -> tuple[Happening, ...]:
    """Give some fields of the board new values, and keep the course of the turn. A refusal changes nothing."""
    rules, before = game.rules, board_of(game)
    if game.outcome or not game.state.turn:
        raise PositionError(
            rules.catalogue.message("refused.game-over" if game.outcome else "uncorrectable.setting-up")
        )
    for name in ("game", "version", "step", "sheet", "rules"):
        if fields.get(name, before.get(name)) != before.get(name):
            raise PositionError(rules.catalogue.message("uncorrectable.other-game"))
    edited, journal = {**before, **fields}, Journal()
    journal.on = True
    earlier: Any = game.state
    if isinstance(rules, CardGameRuleset):
        state, settle = correcting.corrected(rules, earlier, edited), correcting.settle
    else:
        state, settle = dice.corrected(earlier, edited), dice.settle
    after = _board(game, state)
    changed = {name: value for name, value in after.items() if value != before.get(name)}
    if not changed:
        return ()
    settle(state, journal)
    told = (*differences(rules, before, after), *rules.happenings(state, journal))
    return game.correct(write_correction(changed), state, told)
