"""A scene: all that the page is sent about a table."""

from typing import Generic, Literal, NotRequired

from pydantic import ConfigDict, with_config
from typing_extensions import TypeAliasType, TypeVar

from vallum.tables.types import GameName, Shape
from vallum.tables.types.companion import CompanionPart
from vallum.tables.types.presenter import GamePart, Option

Board = TypeVar("Board", default=GamePart)
Controls = TypeVar("Controls", default=GamePart)

Status = TypeAliasType("Status", Literal["playing", "finished", "abandoned"])
RequestKind = TypeAliasType("RequestKind", Literal["pawn", "card", "role", "undo"])


class TableSettings(Shape):
    private_hands: bool
    take_backs: bool
    companion: bool


class Summary(Shape):
    """It is stored, so the fields that early releases lacked are optional."""

    game: GameName
    turn: int
    difficulty: str | None
    roles: list[str]
    won: bool | None
    reason: str | None
    taken_back: bool
    imported: bool
    options: NotRequired[dict[str, bool | int | str | list[str]]]
    """Those of the game's own options that were given, other than files."""
    bots: NotRequired[int]
    online: NotRequired[bool]
    lobby: NotRequired[bool]
    host_knows_deal: NotRequired[bool]
    companion: NotRequired[bool]
    practice: NotRequired[Literal["retry", "play", "analyse", "lesson"]]
    source: NotRequired[Literal["link", "bot"]]
    """It was opened from a link, or is a bot's game of a daily deal."""
    daily: NotRequired[str]
    """The date whose daily deal this is. Only such a game has the two fields below."""
    advised_turns: NotRequired[list[int]]
    undos: NotRequired[int]


class GameOutcome(Shape):
    won: bool
    reason: str


@with_config(ConfigDict(extra="allow"))
class NewsItem(Shape):
    """A happening. Its other fields are the arguments of its kind."""

    kind: str
    step: int
    text: str


class NewsPart(Shape):
    news_from: int
    news: list[NewsItem]


class Identity(Shape):
    id: str
    game: GameName
    revision: int
    status: Status


class Heading(Identity):
    seed: str | None
    prompt: str
    outcome: GameOutcome | None


class BotQuestion(Shape):
    seat: str
    kind: RequestKind
    text: str


class BotTalk(Shape):
    levels: dict[str, str]
    due: str | None
    """The bot that has something to decide. On one screen, it waits until the page asks."""
    speaker: str | None
    intent: str
    shallow: bool
    lent: NotRequired[bool]
    """On one screen: a person began a bot's move, and is to finish it."""
    asking: NotRequired[BotQuestion | None]
    """On one screen. Online, it is among the room's questions."""
    always: NotRequired[bool]
    """On one screen: whether the bots have leave to do something without asking."""


class Beat(Shape):
    """Where a tutorial stands. After the last beat there is an idea, but no task."""

    beat: int
    beats: int
    idea: str
    task: str | None
    moves: list[Option]
    """Those of this beat that are still to be made."""


class ReplayStop(Shape):
    stop: int
    stops: int
    previous_step: int
    caption: str | None


class AdviceState(Shape):
    may_suggest: bool
    suggesting: bool
    uninvited: bool


class TableScene(Heading, NewsPart, CompanionPart, Generic[Board, Controls]):
    settings: TableSettings
    summary: Summary
    names: dict[str, str]
    board: Board
    controls: Controls | None
    deciding: str | None
    undo: Literal["free", "take-back"] | None
    bots: BotTalk | None
    follows_on: bool
    """Whether the news is just what happened since the revision before."""
    lesson: NotRequired[Beat]
    looking: NotRequired[str | None]
    """On one screen, the private hand that was asked for and is still shown."""
    advice: NotRequired[AdviceState]
    """Only online."""
    moment: NotRequired[int]
    """The step of an earlier position that is on show."""
    replay: NotRequired[ReplayStop]
