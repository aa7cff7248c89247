"""What the page may send."""

import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model

from vallum.coach.analysis.limits import LEAST_SAMPLES, SAMPLES
from vallum.coach.talk import Reply
from vallum.engine.options import COMMON_OPTIONS, Options
from vallum.engine.registry import every_option
from vallum.i18n.vocabulary import LONGEST_NAME

LONGEST_PLAYER_NAME = 24
MOST_MOVES = 64
MOST_OWN_LINES = 6
MOST_SAMPLES = 4096


def one_line(name: str) -> str:
    """Any script and any emoji, but nothing that could break a line or turn the text around it backwards."""
    kept = (c for c in " ".join(name.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    return "".join(c for c in kept if not ("\u202a" <= c <= "\u202e" or "\u2066" <= c <= "\u2069")).strip()


Word = Annotated[str, Field(max_length=LONGEST_NAME)]
MoveList = Annotated[list[Word], Field(max_length=MOST_MOVES)]
PlayerName = Annotated[str, Field(max_length=LONGEST_PLAYER_NAME), AfterValidator(one_line)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


def _own_fields() -> dict[str, Any]:
    """For the options that the games declare, other than files."""
    fields = {
        "switch": (bool, False),
        "number": (int | None, None),
        "text": (Word | None, None),
        "names": (list[Word] | None, None),
    }
    own = (option for name, option in every_option().items() if name not in COMMON_OPTIONS)
    return {option.name: fields[option.kind] for option in own if option.kind != "file"}


def _file_fields() -> dict[str, Any]:
    """A file is sent in base 64, so that it is decoded as any file is. `built_in` passes over the player's own."""
    fields: dict[str, Any] = {}
    for name in (name for name, option in every_option().items() if option.kind == "file"):
        fields |= {f"{name}_file": (str | None, None), f"built_in_{name}": (bool, False)}
    return fields


class _CommonOptions(Body):
    game: Word
    players: int | None = None
    roles: Annotated[list[Word | None], Field(max_length=5)] | None = None
    """`null` draws that seat's role."""
    bots: Annotated[list[Word | None], Field(max_length=5)] = []
    """By seat: `casual`, `expert`, `master`, or `null` for a person."""
    difficulty: Word | None = None
    first: Word | None = None


class GameOptions(create_model("_OwnOptions", __base__=_CommonOptions, **_own_fields())):  # type: ignore[misc]
    seed: Word | None = None
    """As text, since JavaScript's numbers are too short."""
    private_hands: bool = False
    take_backs: bool = False

    def options(self) -> Options:
        return Options.of(**{name: value for name, value in self if name in every_option()})


class NewTable(create_model("_WithFiles", __base__=GameOptions, **_file_fields())):  # type: ignore[misc]
    names: Annotated[list[PlayerName], Field(max_length=5)] = []  # noqa: RUF012 - Pydantic copies it
    companion: bool = False


class Moment(Body):
    step: Annotated[int, Field(ge=0)]


class Retry(Moment):
    new_deal: bool


class Draft(Body):
    position: dict[str, Any]
    crises_left: Annotated[int, Field(ge=0, le=99)] | None = None
    """Given, it takes the place of the position's piles."""


class FromPosition(Body):
    position: dict[str, Any]
    purpose: Literal["play", "analyse", "companion"]


class Hello(Body):
    """The one message that a WebSocket takes."""

    key: Word | None = None
    after: int | None = None
    page: bool = False
    language: Word | None = None


class Opening(Body):
    open: bool


class Change(Body):
    revision: int


class OnScreen(Change):
    look: Word | None = None
    """The private hand that is on the screen."""


class Answer(OnScreen):
    reply: Reply


class BotMove(OnScreen):
    one_move: bool = False
    """At a real table, a bot otherwise takes its whole turn."""


class Ticks(OnScreen):
    ticked: Annotated[list[int], Field(max_length=1000)]
    """The places of all the instructions that are done."""


class Moves(OnScreen):
    moves: MoveList
    rewind: Annotated[int, Field(ge=0, le=MOST_MOVES)] = 0
    passing: bool = False
    """The page closed a window by itself, so an undo should not stop there."""


class Analyse(Body):
    position: Word | None = None
    """The one that the lines were made for, as an analysis names it."""
    played: MoveList = []
    lines: Annotated[list[MoveList], Field(max_length=MOST_OWN_LINES)] = []
    samples: Annotated[int, Field(ge=LEAST_SAMPLES, le=MOST_SAMPLES)] = SAMPLES


class TriedLine(Change, Moment):
    """The `step` and the `position` are those at which it began."""

    position: Word
    moves: MoveList = []
    rewind: Annotated[int, Field(ge=0, le=MOST_MOVES)] = 0
