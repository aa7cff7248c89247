"""Why a line of the log happened, from what its reader may see, and which part of the rules applies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vallum.engine.match import Match, Step
from vallum.i18n.catalogue import Argument, Catalogue


class Why(NamedTuple):
    text: str
    topic: str


Cause = tuple[str, dict[str, Argument]]
"""The name of an explanation, and its arguments."""


@dataclass(frozen=True)
class Explanations:
    """Unless a game knows better, a happening is explained by its kind, or else by the move that was made."""

    topics: Mapping[str, str]
    """The headings of the game's rules, each with the explanations that it is the place to read more of."""

    def topic(self, name: str, args: Mapping[str, Argument]) -> str | None:
        """There is none for a cause that has no explanation."""
        return next((topic for topic, names in self.topics.items() if name in names.split()), None)

    def cause(self, game: Match, history: Sequence[Step], step: int, index: int) -> Cause:
        """`history` is the game's as the reader sees it. Only what is public may be read from the game's states."""
        return history[step].happenings[index].kind, {}

    def cause_by_move(self, history: Sequence[Step], step: int) -> Cause:
        """For a happening whose own cause has no explanation."""
        return "action", {"move": history[step].notation.split()[0]}


def why(game: Match, history: Sequence[Step], step: int, index: int, words: Catalogue) -> Why:
    """`words` must extend to this package."""
    happening = history[step].happenings[index]
    own: Explanations | None = game.spec.load("explanations")
    if own is None:
        return Why(words.tell(happening), "")
    if happening.kind.startswith("corrected"):
        return Why(words.say("why.corrected"), "the-turn")
    name, args = own.cause(game, history, step, index)
    if own.topic(name, args) is None:
        if history[step].is_correction:
            return Why(words.say("why.after-correction"), "the-turn")
        name, args = own.cause_by_move(history, step)
    keys = (f"why.{game.name}.{name}", f"why.{game.spec.base_name}.{name}", f"why.{name}")
    key = next(key for key in keys if key in words.entries)
    return Why(words.say(key, **{**happening.args, **args}), own.topic(name, args) or "")
