"""The presenter of a game that brings none: its position as it is, and its legal moves in a list."""

from collections.abc import Sequence
from typing import Any

from vallum.engine.match import Match
from vallum.engine.ruleset import Position, Ruleset
from vallum.i18n.catalogue import Catalogue
from vallum.tables.presenting.presenter import Presenter, option
from vallum.tables.types.presenter import GamePart


class PlainPresenter(Presenter):
    def __init__(self, rules: Ruleset[Any]) -> None:
        self.rules = rules

    def board(self, game: Match, position: Position) -> GamePart:
        return position

    def controls(self, game: Match, moves: Sequence[int], open_seats: int, words: Catalogue) -> GamePart:
        return {"options": [option(self.rules, move) for move in moves]}
