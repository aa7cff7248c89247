"""Each game's board as lines of text. A board is drawn from a position, and needs no colour."""

from typing import Protocol

from vallum.cli.words import columns, words_for
from vallum.engine.match import Match
from vallum.engine.odds import Odds
from vallum.engine.ruleset import Position, position_lines
from vallum.i18n.catalogue import Catalogue


class Board(Protocol):
    def draw(self, position: Position) -> list[str]: ...
    def map(self, position: Position) -> list[str]: ...
    def piles(self, position: Position) -> list[str]: ...
    def odds(self, odds: Odds, position: Position) -> list[str]: ...


class PlainBoard:
    """For a game that brings none: the fields of its position."""

    def __init__(self, words: Catalogue) -> None:
        self._words = words

    def draw(self, position: Position) -> list[str]:
        return [self._words.say("title"), *columns(position_lines(position))]

    map = piles = draw

    def odds(self, odds: Odds, position: Position) -> list[str]:
        return [self._words.say("session.no-odds")]


def board_of(game: Match) -> Board:
    board: Board = game.spec.load("terminal", PlainBoard)(words_for(game.rules))
    return board
