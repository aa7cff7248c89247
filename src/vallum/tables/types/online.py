"""What is sent about an online table. The docstrings of the public answers go into the OpenAPI document."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NotRequired

from vallum.tables.room import Pauses
from vallum.tables.types import GameName, Shape
from vallum.tables.types.scene import (
    Board,
    Controls,
    GameOutcome,
    Identity,
    NewsItem,
    RequestKind,
    Status,
    Summary,
    TableScene,
    TableSettings,
)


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
    kind: RequestKind
    asker: str
    seat: str
    """Who is to answer."""
    text: str | None
    """For those two alone."""
    cards: list[str] | None
    """If you are asked for a card from your private hand: those that you could hand over. With none, a yes is a no."""


class SuggestionView(Shape):
    by: str
    moves: Sequence[str]
    text: str
    city: str | None
    """The city that the last move names."""


class GoalView(Shape):
    text: str
    invites: bool
    """Whether its player asks for advice."""


class RoomView(Shape):
    you: str | None
    host: str
    """The id of the person who starts and ends the game, and gives seats away."""
    next_table: str | None
    """Once somebody has asked to play again: the table to which `follow` gives you a key."""
    lobby: bool
    people: Mapping[str, str]
    """Names, by id."""
    seats: list[SeatView]
    waiting_for: Sequence[str]
    holding: Sequence[str]
    patience_left: float | None
    countdown: float | None
    """With private hands, the seconds from the last move after which this window closes unless somebody holds on."""
    passed: Sequence[str]
    """The seats that have nothing to play at this window."""
    questions: list[Question]
    suggestions: list[SuggestionView]
    advice_by_invitation: bool
    goal: GoalView | None


class Scene(Shape):
    """In the lobby it ends with `room`. Fields that are not listed here may change."""

    id: str
    game: GameName
    status: Status
    revision: int
    """Goes up when the game moves. A move names the one that it answers."""
    edition: int
    """Goes up with every change, so of two scenes the one with the higher is newer."""
    room: RoomView
    prompt: NotRequired[str]
    outcome: NotRequired[GameOutcome | None]
    seed: NotRequired[str | None]
    """Once the game is over."""
    position: NotRequired[dict[str, Any]]
    """As `Game.view` gives it."""
    moves: NotRequired[list[str]]
    """Your legal moves."""
    news_from: NotRequired[int]
    """The step at which `news` begins. Drop any that you have from there on, as it was taken back."""
    news: NotRequired[list[NewsItem]]
    """Happenings: each has its `kind`, arguments, `step` and `text`."""


# The rest is for the page alone.


class RoomPart(Shape):
    edition: int
    room: RoomView


class LobbyScene(Identity, RoomPart):
    settings: TableSettings
    summary: Summary


class OnlineTableScene(TableScene[Board, Controls], RoomPart, Generic[Board, Controls]):
    """Once the cards are dealt."""


class Here(Shape):
    people: list[str]
    watchers: int


class Ping(Shape):
    name: str
    city: str


class Link(Shape):
    """With its QR code, which is the path of an SVG."""

    url: str
    size: int
    path: str


class Takeover(Shape):
    seconds: float | None
    """Until the reader may become the host, if they may."""


class Reach(Shape):
    host: bool
    """Whether this browser is the server's host."""
    shared: str | None
    """The address that others can use."""
    door: bool
    """Whether the page can open the server to its network, and close it."""
    bots: Sequence[str]
    """Those of the host's own making, for tables on one screen."""
