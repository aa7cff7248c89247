"""The bodies of the public routes, and the shapes of their answers. The descriptions go into the OpenAPI document."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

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


class Shape(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class Refusal(Shape):
    error: str


class Admission(Shape):
    id: str
    """The table's."""
    person: str
    key: str
    """Send it as `Authorization: Bearer KEY`."""


class ChatLine(Shape):
    number: int
    name: str | None
    """`null` for the table's own notices."""
    text: str


class SeatView(Shape):
    seat: str
    person: str | None
    bot: str | None
    role: str | None
    pauses: Pauses
    kept_for: str | None
    """With private hands, the only one who may have this seat back from a bot, or take it while it is free."""
    shows_hand: bool
    always_allow: list[str]


class Question(Shape):
    id: str
    kind: Literal["pawn", "card", "undo"]
    asker: str
    seat: str
    """Who is to answer."""
    text: str | None
    """For those two alone."""
    cards: list[str] | None
    """If you are asked for a card from your private hand: those that you could hand over. With none, a yes is a no."""


class SuggestionView(Shape):
    by: str
    moves: list[str]
    text: str


class RoomView(Shape):
    you: str | None
    host: str
    """The id of the person who starts and ends the game, and gives seats away."""
    next_table: str | None
    """Once somebody has asked to play again: the table to which `follow` gives you a key."""
    lobby: bool
    people: dict[str, str]
    """Names, by id."""
    seats: list[SeatView]
    waiting_for: list[str]
    holding: list[str]
    patience_left: float | None
    countdown: float | None
    """With private hands, the seconds from the last move after which this window closes unless somebody holds on."""
    passed: list[str]
    """The seats that have nothing to play at this window."""
    questions: list[Question]
    suggestions: list[SuggestionView]
    advice_by_invitation: bool
    goal: GoalStated | None


class Scene(Shape):
    """In the lobby it ends with `room`. Fields that are not listed here may change."""

    id: str
    game: str
    status: Literal["playing", "finished", "abandoned"]
    revision: int
    """Goes up when the game moves. A move names the one that it answers."""
    edition: int
    """Goes up with every change, so of two scenes the one with the higher is newer."""
    room: RoomView
    prompt: str = ""
    outcome: dict[str, Any] | None = None
    seed: str | None = None
    """Once the game is over."""
    position: dict[str, Any] = Field(default_factory=dict)
    """As `Game.view` gives it."""
    moves: list[str] = Field(default_factory=list)
    """Your legal moves."""
    news_from: int = 0
    """The step at which `news` begins. Drop any that you have from there on, as it was taken back."""
    news: list[dict[str, Any]] = Field(default_factory=list)
    """Happenings: each has its `kind`, arguments, `step` and `text`."""
