"""The bodies of the public routes. The descriptions go into the OpenAPI document."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from vallum.coach.talk import Reply
from vallum.core.causes import CORE
from vallum.tables.requests import Body, Change, GameOptions, PlayerName, Word, one_line
from vallum.tables.room import Pauses

LONGEST_LINE = 500

A_WEEK = 7 * 24 * 3600


def _said(text: str) -> str:
    if not text:
        raise ValueError(CORE.message("invalid.empty"))
    return text


Name = Annotated[PlayerName, AfterValidator(_said)]
Line = Annotated[str, Field(max_length=LONGEST_LINE), AfterValidator(one_line), AfterValidator(_said)]


class NewOnlineTable(GameOptions):
    name: Name
    """The host's, who gets the first seat that is not a bot's."""
    advice_by_invitation: bool = False
    patience: Annotated[float, Field(ge=0, le=A_WEEK)] = 60
    """Seconds until the others may go on without somebody who is waited for out of turn."""
    pace: Annotated[float, Field(ge=0, le=10)] = 1.3
    """Seconds before a bot's move, and before a window closes at which nobody waits.

    With private hands, a window that matters stays open four times as long.
    """


class Joining(Body):
    name: Name


class Seating(Body):
    seat: Word
    to: Word = "me"
    """`me` or `nobody`. The host may also name a person's id, or `casual`, `expert` or `master`."""


class Hosting(Body):
    to: Word = "me"
    """`me`, or from the host another person's id."""


class RolePick(Body):
    seat: Word
    role: Word | None
    """`null` has it drawn."""


class Suggestion(Change):
    moves: Annotated[list[Word], Field(max_length=16)]


class OwnMoves(Change):
    moves: Annotated[list[Word], Field(min_length=1, max_length=64)]


class Answer(Body):
    question: Word
    reply: Reply
    card: Word | None = None
    """Which of the question's `cards` you hand over, if it lists several."""


class Asking(Change):
    seat: Word
    verb: Word | None = None
    """`take`, or `obtain` for the Epidemiologist's power. By default, the first of these that is possible."""


class Holding(Body):
    on: bool = True


class Preferences(Body):
    """What is left out stays as it is."""

    seat: Word | None = None
    """By default, all of yours."""
    pauses: Pauses | None = None
    show_hand: bool | None = None
    always_allow: Annotated[list[Literal["pawn", "card"]], Field(max_length=2)] | None = None


class Saying(Body):
    text: Line


class Ping(Body):
    city: Word


class GoalStated(Body):
    text: Line
    invites: bool = False
    """Whether you ask for advice."""
