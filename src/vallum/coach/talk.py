"""What has been said between the bots and the people at one table."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from vallum.i18n.catalogue import Catalogue

Reply = Literal["yes", "no", "always"]
WHOLE_TURN = "turn"
"""As the thing of a request, it stands for all of that kind until the turn ends."""


@dataclass(frozen=True)
class Request:
    """A seat asks a person for leave: to move their pawn to a city, say, or to pass some cards with them."""

    asker: str
    seat: str
    kind: Literal["pawn", "card", "role", "undo"]
    key: str  # of the question, in the coach's catalogue or the game's
    things: tuple[str, ...]

    def question(self, words: Catalogue) -> str:
        return words.say(self.key, asker=self.asker, seat=self.seat, things=self.things)

    @property
    def subject(self) -> str:
        return f"{self.seat} {self.kind}"

    @property
    def can_be_always_allowed(self) -> bool:
        return self.kind in ("pawn", "card")

    @property
    def grants(self) -> tuple[str, ...]:
        return tuple(f"{self.subject} {thing}" for thing in self.things)


@dataclass(frozen=True)
class Talk:
    always: tuple[str, ...] = ()
    """The subjects that need no asking."""
    turn: int = 0
    refused: tuple[str, ...] = ()
    granted: tuple[str, ...] = ()
    """These two last for that turn."""
    asking: Request | None = None
    passed: bool = False
    """The bots have no Event for this window."""
    lent: bool = False
    """A person began a bot's move, such as its Event, and will finish it."""
    speaker: str | None = None
    intent: tuple[Any, ...] = ()
    shallow: bool = False

    def in_turn(self, turn: int) -> Self:
        return self if turn == self.turn else replace(self, turn=turn, refused=(), granted=())

    def allows(self, request: Request) -> bool:
        is_open = request.subject in self.always or f"{request.subject} {WHOLE_TURN}" in self.granted
        return is_open or set(request.grants) <= set(self.granted)

    def answered(self, request: Request, reply: Reply) -> Self:
        if reply == "no":
            return replace(self, asking=None, refused=(*self.refused, request.subject))
        always = (*self.always, request.subject) if reply == "always" and request.can_be_always_allowed else self.always
        return replace(self, asking=None, always=always, granted=self.granted + request.grants)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        def frozen(values: dict[str, Any]) -> dict[str, Any]:
            return {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}

        asking = fields.get("asking")
        # A database of version 3 may allow hints to use a hand, which they now never do.
        fields = fields | {"always": [each for each in fields.get("always", ()) if not each.endswith(" hints")]}
        return cls(**frozen(fields | {"asking": asking and Request(**frozen(asking))}))
