"""A guided first game: a position, a seed whose cards and dice tell the story, and the moves of each beat.

It is an ordinary game, so how far somebody has got is just how many moves have been made.
"""

import json
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

from vallum.core.errors import VallumError
from vallum.engine.codes import NONE
from vallum.engine.match import Match
from vallum.engine.registry import spec_of
from vallum.engine.starting import from_position
from vallum.i18n.catalogue import Catalogue

WORDS = Catalogue(__name__)


@dataclass(frozen=True)
class Tutorial:
    name: str
    """Its game's, or for a lesson its switch's."""
    seed: int
    position: dict[str, Any]
    beats: list[list[str]]

    def start(self) -> Match:
        return from_position(self.position, seed=self.seed)

    def place(self, game: Match) -> tuple[int, list[str]]:
        """The beat, from 1, and the moves that it still wants. After the last, there is one more without moves."""
        made = sum(step.seat != NONE for step in game.steps)
        for beat, moves in enumerate(self.beats, start=1):
            if made < len(moves):
                return beat, moves[made:]
            made -= len(moves)
        return len(self.beats) + 1, []

    def vet(self, game: Match, typed: str) -> str:
        """Any move but the lesson's gets a nudge."""
        (beat, wanted), notation = self.place(game), game.rules.notation
        if wanted and notation.write(notation.read(typed)) != wanted[0]:
            raise VallumError(WORDS.say("nudge", task=self.say(beat, "task")))
        return typed

    def say(self, beat: int, part: str) -> str:
        """Its `idea`, or its `task`."""
        return WORDS.say(f"{self.name}.{beat}.{part}")


@cache
def tutorial_of(game: str, lesson: str | None = None) -> Tutorial:
    spec = spec_of(game)
    if lesson is not None and lesson not in spec.lessons:
        raise VallumError(WORDS.say("no-lesson", typed=lesson))
    file = f"lessons/{lesson}.json" if lesson else spec.tutorial
    if file is None:
        raise VallumError(WORDS.say("none"))
    return Tutorial(lesson or game, **json.loads((resources.files(spec.package) / file).read_text("utf-8")))


def tutorial_behind(game: Match) -> Tutorial:
    """Of a game that was begun as one. A lesson's position has its own switch on, and no other lesson's."""
    position = game.header.position or {}
    return tutorial_of(game.name, next((key for key in game.spec.lessons if position.get(key.replace("-", "_"))), None))
