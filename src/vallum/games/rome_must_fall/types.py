"""The types of what the page is sent about Rome Must Fall."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypeAliasType

from vallum.tables.types import GameName, Shape
from vallum.tables.types.presenter import Facts, Option

Aim = TypeAliasType("Aim", Literal["survival", "brilliant"])


class DiceFacts(Facts):
    abilities: list[str]
    fatal_fires: int
    most_cubes: int
    longest_track: int
    path_icons: list[str]
    raid_icons: list[str]
    usual_places: dict[str, list[tuple[float, float]]]
    """For each tracker of the built-in sheet, the latitude and longitude of its circles."""


class Mark(Shape):
    icon: str | None
    name: NotRequired[str]
    lat: NotRequired[float]
    lon: NotRequired[float]


class TrackerState(Shape):
    id: str
    raider: bool
    timeline: list[int]
    marks: list[Mark]
    bonus: int
    strength: int
    holds: Mapping[int, Sequence[float]] | None
    """By die, then by the cubes that may be spent."""


class DicePosition(Shape):
    """The fields of a position, less its sheet."""

    game: GameName
    version: int
    step: str
    turn: int
    cubes: int
    red_dice: int
    fires: int
    lost: dict[str, int]
    abilities: list[str]
    used: list[str]
    dice: dict[str, list[int]]
    rerolling: str | None
    sixes_spent: int
    assigned: dict[str, int]
    resolved: int
    black: int | None
    outcome: NotRequired[str]


class DiceBoard(DicePosition):
    trackers: list[TrackerState]
    red_on: list[str]
    """The trackers whose die is a red one."""
    own_sheet: str | None


class TakeBack(Shape):
    rewind: int
    moves: list[str]


class DiceControls(Shape):
    options: list[Option]
    why: dict[str, str | None]
    """By verb, why it would be refused."""
    take_backs: dict[str, TakeBack]
    """By tracker, the request that lifts its die off."""


class DiceArguments(Shape, total=False):
    """Those of the happenings in the news. Each kind has only some."""

    turn: int
    colour: str
    value: int
    black: int
    count: int
    total: int
    tracker: str
    circle: int
    box: int
    place: str
    ability: str


class Survival(Shape):
    revision: int
    aim: Aim
    exact: bool
    chance: float
    options: dict[str, float]
    """By move."""
    plan: list[Option]


class TrackerFile(Shape):
    id: str
    name: NotRequired[str]
    timeline: list[int]
    path: NotRequired[list[Mark]]
    raids: NotRequired[list[str | None]]


class SheetFile(Shape):
    version: int
    name: str
    trackers: list[TrackerFile]


class SheetFiles(Shape):
    built_in: SheetFile
    own: SheetFile | None
    problem: str | None
    """Why the player's own cannot be read."""


class Unsolved(Shape):
    state: Literal["unsolved", "failed", "not-kept"]
    positions: int


class Solving(Shape):
    state: Literal["solving"]
    positions: int
    progress: float


class Solved(Shape):
    state: Literal["solved"]
    positions: int
    odds: dict[str, dict[str, float]]


class TooLarge(Shape):
    state: Literal["too-large"]
    positions: int
    problem: str


class NoSolver(Shape):
    """The exact solve runs in a process of its own, which a browser cannot start."""

    state: Literal["no-solver"]


SolveStatus = TypeAliasType("SolveStatus", Unsolved | Solving | Solved | TooLarge | NoSolver)
