"""A line: the moves from a decision as far as the next card or die. And the decisions that a record holds."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from vallum.coach.review.stretches import Stretch
from vallum.core.causes import CORE, at
from vallum.core.errors import OptionError
from vallum.engine.match import Match
from vallum.engine.options import read_count


def detached(game: Match, state: Any = None) -> Match:
    """A position of this game, by default its latest, with no past and no seed, so that no card comes up by itself."""
    return Match(game.rules, (state or game.state).copy(), replace(game.header, every_window=False), 0)


@dataclass(frozen=True)
class Line:
    start: Any
    game: Match
    """It began at `start`, and holds the line's moves as its steps."""

    @classmethod
    def empty(cls, game: Match, start: Any = None) -> Self:
        """From a position of the game, by default its latest."""
        return cls((start or game.state).copy(), detached(game, start))

    @property
    def codes(self) -> tuple[int, ...]:
        return tuple(step.code for step in self.game.steps)

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(map(self.game.rules.notation.write, self.codes))

    @property
    def is_finished(self) -> bool:
        """A card or die is due, or the turn or the game is over."""
        return not self.game.legal_codes or self.game.state.turn != self.start.turn

    def extended(self, codes: Iterable[int]) -> Self:
        """By legal moves, as far as it can go. One that the rules have already made unasked is passed over."""
        line = replace(self, game=self.game.copy())
        for code in codes:
            if not line.is_finished and code in line.game.legal_codes:
                line.game.play_code(code)
        return line

    def as_stretch(self) -> Stretch:
        caused = tuple(each for step in self.game.steps for each in step.caused)
        return Stretch(0, self.start, self.game.state, self.codes, caused, opens_turn=True)


def line_from(game: Match, step: int) -> Line:
    """What was played from one of a game's decisions."""
    line = Line.empty(game, game.state_before(step))
    end = next((n for n in range(step, len(game.steps)) if game.steps[n].seat < 0), len(game.steps))
    return line.extended(made.code for made in game.steps[step:end])


def parts_by_turn(game: Match) -> dict[int, list[int]]:
    """Cards, dice and corrections cut a turn into parts. For each turn, the step at which each of its parts begins.

    Set-up is turn 0, and each of its moves is a part. A decision that is still to be made counts too.
    """
    found: dict[int, list[int]] = {}
    for number in range(len(game.steps) + bool(game.legal_codes)):
        is_made = number < len(game.steps)
        if is_made and game.steps[number].seat < 0:
            continue
        turn = (game.state_before(number) if is_made else game.state).turn
        if not turn or turn not in found or game.steps[number - 1].seat < 0:
            found.setdefault(turn, []).append(number)
    return found


def line_in_turn(game: Match, turn: object, part: object = 1) -> Line:
    """What was played in a part of a turn, which is nothing if the game has only just come to it."""
    parts = parts_by_turn(game)
    if not parts:
        raise OptionError(at("turn", CORE.message("analysis.no-turns")))
    number = read_count("turn", turn, min(parts), max(parts))
    if number not in parts:
        raise OptionError(at("turn", CORE.message("analysis.no-turn", turn=number)))
    step = parts[number][read_count("part", part, 1, len(parts[number])) - 1]
    if step == len(game.steps):
        return Line.empty(game)
    line = line_from(game, step)
    return line if number else Line.empty(game, line.start).extended(line.codes[:1])
