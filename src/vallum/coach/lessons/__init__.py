"""A guided first game: a position, a seed whose cards and dice tell the story, and the moves of each beat.

It is an ordinary game, so how far somebody has got is just how many moves have been made.
"""

import json
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

from vallum.core.codes import NONE
from vallum.core.errors import VallumError
from vallum.core.game import Game
from vallum.core.text import Catalogue
from vallum.games.starting import from_position

WORDS = Catalogue(__name__)


@dataclass(frozen=True)
class Lesson:
    game: str
    seed: int
    position: dict[str, Any]
    beats: list[list[str]]

    def start(self) -> Game:
        return from_position(self.position, seed=self.seed)

    def next_move(self, game: Game) -> tuple[int, str | None]:
        """The beat, from 1, and the move that it wants. After the last, there is one more without a move."""
        script = [(beat, move) for beat, moves in enumerate(self.beats, start=1) for move in moves]
        made = sum(step.seat != NONE for step in game._steps)
        return script[made] if made < len(script) else (len(self.beats) + 1, None)

    def vet(self, game: Game, typed: str) -> str:
        """Any move but the lesson's gets a nudge."""
        (beat, wanted), notation = self.next_move(game), game._rules.notation
        if notation.write(notation.read(typed)) != wanted:
            raise VallumError(WORDS.say("nudge", task=self.say(beat, "task")))
        return typed

    def say(self, beat: int, part: str) -> str:
        """Its `idea`, or its `task`."""
        return WORDS.say(f"{self.game}.{beat}.{part}")


@cache
def lesson_of(game: str) -> Lesson:
    return Lesson(game, **json.loads((resources.files(__name__) / f"{game}.json").read_text("utf-8")))
