"""What `simulate` and `compare` return. Each list in a result goes into a data frame as it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, make_dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

R = TypeVar("R", bound="_TableRow")


@dataclass(frozen=True)
class _TableRow:
    """Beyond the fields that its class declares, it has those of its run: the options given, and the game's counts."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __reduce__(self) -> tuple[Any, ...]:
        declared = next(kind for kind in type(self).__mro__ if globals().get(kind.__name__) is kind)
        return table_row, (declared, vars(self))


@cache
def _with_fields(kind: type, names: tuple[str, ...]) -> type:
    return make_dataclass(kind.__name__, names, bases=(kind,), frozen=True) if names else kind


def table_row(kind: type[R], cells: Mapping[str, Any]) -> R:
    further = tuple(name for name in cells if name not in kind.__dataclass_fields__)
    row: R = _with_fields(cast(type, kind), further)(**cells)
    return row


@dataclass(frozen=True)
class GameRow(_TableRow):
    """One game, with the columns of a file of rows."""

    game: str
    difficulty: str | None
    players: int
    team: str
    number: int
    seed: int
    roles: str
    won: bool
    reason: str
    turns: int
    decisions: int
    bot: str
    version: str
    rules: int
    bot_version: str
    setting: str


@dataclass(frozen=True)
class SettingResult(_TableRow):
    """The games of one setting. `low` and `high` bound the win rate, and each ending has a count, as `by_cubes`."""

    difficulty: str | None
    players: int
    team: str
    games: int
    wins: int
    win_rate: float
    low: float
    high: float
    decisions: int
    turns: int


@dataclass(frozen=True)
class SideResult(_TableRow):
    """One side against the first, which has `None` for a difference. In one setting, it also has that one's columns."""

    side: str
    label: str
    bot: str
    bot_version: str
    games: int
    wins: int
    win_rate: float
    won_alone: int
    """The deals that it won and the first side lost. For the first side, those that it won and the second lost."""
    difference: float | None
    """The first side's win rate less this one's."""
    error: float | None
    """One standard error of the difference."""
    low: float | None
    high: float | None


@dataclass(frozen=True, kw_only=True)
class Simulation:
    game: str
    bot: str
    version: str
    rules: int
    bot_version: str
    seed: int
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    reasons: dict[str, int]
    decisions: int
    turns: int
    workers: int
    seconds: float
    ms_per_turn: float
    resumed: int
    suite: str | None
    settings: list[SettingResult] = field(repr=False)
    rows: list[GameRow] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """`difference`, `interval` and `stronger` are of the first two sides. `games` counts those of each side."""

    game: str
    version: str
    rules: int
    seed: int
    games: int
    difference: float
    interval: tuple[float, float]
    stronger: str | None
    stopped_early: bool
    seconds: float
    resumed: int
    suite: str | None
    sides: list[SideResult]
    settings: list[SideResult] = field(repr=False)
    rows: list[GameRow] = field(repr=False)


def ending_column(reason: str) -> str:
    return f"by_{reason.replace('-', '_')}"


def setting_of(row: SettingResult | SideResult) -> dict[str, Any]:
    """The columns that say which setting a result is of."""
    figures = {each.name for kind in (SettingResult, SideResult) for each in fields(kind)}
    figures -= {"difficulty", "players", "team"}
    return {name: value for name, value in vars(row).items() if name not in figures and not name.startswith("by_")}
