"""Why a line of the log happened, from what its reader may see, and which part of the rules applies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vallum.engine.match import Step
from vallum.engine.registry import spec_of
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

    def cause(self, history: Sequence[Step], step: int, index: int) -> Cause:
        return history[step].happenings[index].kind, {}

    def cause_by_move(self, history: Sequence[Step], step: int) -> Cause:
        """For a happening whose own cause has no explanation."""
        return "action", {"move": history[step].notation.split()[0]}


def why(game: str, history: Sequence[Step], step: int, index: int, words: Catalogue) -> Why:
    """`words` must extend to this package."""
    happening = history[step].happenings[index]
    own: Explanations | None = spec_of(game).load("explanations")
    if own is None:
        return Why(words.tell(happening), "")
    if happening.kind.startswith("corrected"):
        return Why(words.say("why.corrected"), "the-turn")
    topics, (name, args) = own.topics, own.cause(history, step, index)
    if not any(name in names.split() for names in topics.values()):
        if history[step].is_correction:
            return Why(words.say("why.after-correction"), "the-turn")
        name, args = own.cause_by_move(history, step)
    key = next(key for key in (f"why.{game}.{name}", f"why.{name}") if key in words.entries)
    return Why(
        words.say(key, **{**happening.args, **args}), next(topic for topic in topics if name in topics[topic].split())
    )
