"""Each game's board as lines of text. A board is drawn from a position, and needs no colour."""

from typing import Protocol

from vallum.cli.words import words_for
from vallum.engine.match import Match
from vallum.engine.odds import Odds
from vallum.engine.ruleset import Position


class Board(Protocol):
    def draw(self, position: Position) -> list[str]: ...
    def map(self, position: Position) -> list[str]: ...
    def piles(self, position: Position) -> list[str]: ...
    def odds(self, odds: Odds, position: Position) -> list[str]: ...


def board_of(game: Match) -> Board:
    board: Board = game.spec.load("terminal")(words_for(game.rules))
    return board
