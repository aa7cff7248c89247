"""Correcting the board of a game in progress, as one more step of that game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Generic

from vallum.core.errors import PositionError
from vallum.engine.codes import Journal
from vallum.engine.differences import Line, Tracks
from vallum.engine.happenings import Happening
from vallum.engine.match import Match
from vallum.engine.record import write_correction
from vallum.engine.ruleset import Position, S


class Corrector(ABC, Generic[S]):
    """What a game provides so that its board can be corrected."""

    fixed: tuple[str, ...] = ()
    """The fields that no correction may change, besides those of every game."""
    tracks = Tracks()

    @abstractmethod
    def board(self, state: S) -> Position:
        """All that a correction may change, as a position from which a game could start."""

    @abstractmethod
    def corrected(self, earlier: S, edited: Mapping[str, Any]) -> S:
        """A new state, with the edited board and the course of the earlier turn."""

    @abstractmethod
    def settle(self, state: S, journal: Journal) -> None:
        """Do what follows unasked from the new board."""

    @abstractmethod
    def differences(self, before: Position, after: Position) -> Iterable[Line]:
        """Those that `tracks` does not tell."""


def _corrector(game: Match) -> Corrector[Any]:
    corrector: Corrector[Any] | None = game.spec.load("correcting")
    if corrector is None:
        raise PositionError(game.rules.catalogue.message("lacks.corrections"))
    return corrector


def board_of(game: Match) -> Position:
    return _corrector(game).board(game.state)


def correct(game: Match, fields: Mapping[str, Any]) -> tuple[Happening, ...]:
    """Give some fields of the board new values, and keep the course of the turn. A refusal changes nothing."""
    rules, corrector, before = game.rules, _corrector(game), board_of(game)
    if game.outcome or not game.state.turn:
        raise PositionError(
            rules.catalogue.message("refused.game-over" if game.outcome else "uncorrectable.setting-up")
        )
    for name in ("game", "version", "step", "rules", *game.spec.chosen_by, *corrector.fixed):
        if fields.get(name, before.get(name)) != before.get(name):
            raise PositionError(rules.catalogue.message("uncorrectable.other-game"))
    edited, journal = {**before, **fields}, Journal()
    journal.on = True
    state = corrector.corrected(game.state, edited)
    after = corrector.board(state)
    changed = {name: value for name, value in after.items() if value != before.get(name)}
    if not changed:
        return ()
    corrector.settle(state, journal)
    lines = (*corrector.differences(before, after), *corrector.tracks.differences(before, after))
    tell = rules.happening_reader.happening
    changes = (tell(f"corrected-{kind.replace('_', '-')}", args) for kind, args in lines)
    told = (tell("corrected", {}), *changes, *rules.happenings(state, journal))
    return game.correct(write_correction(changed), state, told)
