"""What an online table keeps beside its game: who has come, and what they are waiting for or have asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeAlias

from vallum.coach.talk import Request

Pauses: TypeAlias = Literal["matters", "all", "none"]


@dataclass(frozen=True)
class Proposal:
    """Something that happens once some other players have agreed."""

    number: int
    kind: Literal["moves", "card", "undo"]
    asker: str
    waiting: tuple[Request, ...]
    moves: tuple[str, ...] = ()
    """When a card is asked for, the moves that would take any card that will do."""


@dataclass(frozen=True)
class Goal:
    turn: int = 0
    text: str = ""
    invites: bool = False


@dataclass(frozen=True)
class Room:
    people: Mapping[str, str]
    """Each one's name, by the id that seats name as their holder."""
    patience: float
    """The seconds for which somebody may keep the others waiting out of turn."""
    pace: float
    by_invitation: bool = False
    lobby: bool = True
    roles: Mapping[str, str] = field(default_factory=dict)
    """Those that were picked in the lobby, by seat."""
    pauses: Mapping[str, Pauses] = field(default_factory=dict)
    shown: tuple[str, ...] = ()
    kept_for: Mapping[str, str] = field(default_factory=dict)
    """By seat, the one holder who may have it back, as they have not chosen to show its private hand."""
    goal: Goal = Goal()
    holding: tuple[str, ...] = ()
    host: str = "host"
    """At first, whoever made the table."""
    next_table: str | None = None
    """The id of the table at which these people play again."""

    # These last until the game moves.
    passed: tuple[str, ...] = ()
    held_since: float = 0
    overruled: bool = False
    proposal: Proposal | None = None
    suggestions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def moved_on(self) -> Self:
        return replace(self, passed=(), held_since=0, overruled=False, proposal=None, suggestions={})

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        proposal = fields["proposal"]
        if proposal and proposal["kind"] == "hints":  # a database of version 3 may hold one; hints now ask nobody
            proposal = None
        if proposal:
            waiting = tuple(Request(**each | {"things": tuple(each["things"])}) for each in proposal["waiting"])
            proposal = Proposal(**proposal | {"waiting": waiting, "moves": tuple(proposal["moves"])})
        lists = {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
        suggestions = {person: tuple(moves) for person, moves in fields["suggestions"].items()}
        fields = fields | lists | {"goal": Goal(**fields["goal"]), "proposal": proposal, "suggestions": suggestions}
        return cls(**fields)
