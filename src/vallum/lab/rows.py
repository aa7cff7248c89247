"""What a run leaves on the disk: a row for each game, from which it can be resumed, and the games' records."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from vallum.core.errors import OptionError, RecordError
from vallum.core.files import FilePath, shown, typed_path, write_file
from vallum.engine.chance import seed_key
from vallum.engine.options import COMMON_OPTIONS
from vallum.engine.registry import rules_of, spec_of
from vallum.i18n.quoting import quoted
from vallum.lab.jobs import BLANKS_DRAWN, Batch, Job, Row, versions
from vallum.lab.playouts import game_seed
from vallum.lab.results import GameRow, table_row
from vallum.lab.row_files import FORMATS, NEEDED, RowFile, RowTable, UnreadableError, ascii_cell
from vallum.lab.settings import ALWAYS_DESCRIBED, Setting, closeness_columns

MOST_IN_MEMORY = 1_000_000  # rows
# Format 1 hashes these names whatever the game, so they stay. Any other option counts only where it is given.
_IN_EVERY_KEY = (*COMMON_OPTIONS, "caput_mundi", "sheet")
_GROUPED = re.compile(r"([1-9]\d{0,2}([,.'\s])\d{3}(?:\2\d{3}){0,3})(?:(?!\2)[.,]0*)?")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as problem:
        raise OptionError(f"{shown(path)}: cannot be used: {getattr(problem, 'strerror', None) or problem}") from None


def _whole(fields: Mapping[str, Any], name: str) -> int:
    """A spreadsheet may have written 1 as 1.0, 1,00 or 1E+00, and 1234 as 1,234. It takes 1.000 for 1."""
    text = str(fields[name]).strip()
    if re.fullmatch(r"\+?\d([.,]\d+)?[eE]\+?0?\d", text):
        text = f"{Decimal(text.replace(',', '.')):f}"
    if not (found := re.fullmatch(r"\+?(\d{1,15})(?:[.,]0*)?", text) or _GROUPED.fullmatch(text)):
        raise ValueError(f"{name}: must be a whole number, not {quoted(fields[name])}")
    return int(re.sub(r"\D", "", found[1]))


@dataclass(frozen=True)
class Keeping:
    """What is kept of each game of a run."""

    rows: FilePath | None = None
    resume: bool = False
    records: FilePath | None = None
    in_memory: bool = False

    @property
    def wants_rows(self) -> bool:
        return self.in_memory or self.rows is not None


@dataclass
class _Played:
    """The games of one setting that a file has. A spreadsheet may have sorted them."""

    job: Job
    batch: Batch = field(default_factory=Batch)
    unbroken: int = 0
    """How many of the first games are there."""
    later: set[int] = field(default_factory=set)
    wins: set[int] = field(default_factory=set)
    """The numbers of the games that were won, which only a comparison needs."""

    def has(self, number: int) -> bool:
        return number in self.later or number in self.job.setting.numbers[: self.unbroken]

    def add(self, row: Row) -> None:
        numbers = self.job.setting.numbers
        if row.number not in numbers or self.has(row.number):
            raise ValueError(f"game {row.number} is {'there twice' if row.number in numbers else 'past --games'}")
        self.batch.count(row)
        self.later.add(row.number)
        if row.won and self.job.side:
            self.wins.add(row.number)
        while self.later and numbers[self.unbroken] in self.later:
            self.later.remove(numbers[self.unbroken])
            self.unbroken += 1


class Logbook:
    """Rows are written in order and flushed, so a run that is killed loses at most the end of one line."""

    def __init__(self, jobs: Sequence[Job], keeping: Keeping) -> None:
        if keeping.resume and keeping.rows is None:
            raise OptionError("resume: give the file of --rows to go on from")
        if keeping.in_memory and sum(len(job.setting.numbers) for job in jobs) > MOST_IN_MEMORY:
            raise OptionError(f"games: at most {MOST_IN_MEMORY:,} rows are kept in memory, so add keep_rows=False")
        self._about = {
            (game, lineup): {"bot": lineup.name, **versions(game, lineup)}
            for game, lineup in dict.fromkeys((job.game, job.lineup) for job in jobs)
        }
        self._keys = [self._key(job) for job in jobs]
        self._done = {self._keys[job.place]: _Played(job) for job in jobs}
        self._counts = closeness_columns(job.setting for job in jobs)
        self._counts += [BLANKS_DRAWN] * any(job.setting.blank for job in jobs)
        self._kept: dict[str, list[Row]] | None = {key: [] for key in self._done} if keeping.in_memory else None
        self._names_differ = len({self._record_name(job) for job in jobs}) == len(jobs)
        self._file: RowFile | None = None
        rows, self._records = (None if name is None else typed_path(name) for name in (keeping.rows, keeping.records))
        is_ours = rows and rows.suffix.lower() in (".csv", ".tsv", ".jsonl")
        if rows and not is_ours and not (keeping.resume and os.path.isfile(rows)):  # noqa: PTH113 - Path.is_file raises for a long name
            raise OptionError(f"rows: the name must end in .csv, .tsv or .jsonl, not {quoted(rows.name)}")
        if self._records:
            with _explained(self._records):
                self._records.mkdir(parents=True, exist_ok=True)
        if rows:
            with _explained(rows):
                self._open(rows, jobs[0], resume=keeping.resume)

    def _open(self, path: Path, example: Job, *, resume: bool) -> None:
        if path.exists() and path.stat().st_size and not resume:
            raise OptionError(f"{shown(path)} is already there: add --resume, or give another name")
        path.touch()
        columns = ["format", *self._cells(example, Row(0, 0, (), False, "", 0, 0, {}))]
        numbers = ("number", "turns", "decisions", *self._counts)
        try:
            self._file = RowFile(path) if path.suffix.lower() == ".jsonl" else RowTable(path, columns, numbers)
            self._read(self._file)
        except OptionError as problem:
            raise OptionError(f"{shown(path)}: {problem}") from None

    def about(self, jobs: Sequence[Job]) -> dict[str, Any]:
        """The bots and versions of some jobs. A variant has its own weights, and so its own version of a bot."""
        every = [self._about[job.game, job.lineup] for job in jobs]
        return every[0] | {"bot_version": "/".join(dict.fromkeys(each["bot_version"] for each in every))}

    def _key(self, job: Job) -> str:
        """All that decides a game but its number. It begins with a letter, so that spreadsheets leave it alone."""
        about, setting = self._about[job.game, job.lineup], job.setting
        revision = rules_of(job.game).last_changed(setting.options)
        run = [job.game, about["bot"], about["bot_version"], revision, setting.seed, setting.bots_vary]
        values, given = setting.options.by_name(), setting.options.given()
        declared = (option.name for option in spec_of(job.game).options if option.name in given)
        options = {name: values.get(name) for name in (*_IN_EVERY_KEY, *declared)}
        start = setting.start and setting.start.record
        of_run = {"side": job.side, "position": start, "private_hands": setting.private_hands, "blank": setting.blank}
        options |= {name: value for name, value in of_run.items() if value}
        return "s" + hashlib.sha256(json.dumps([*run, options]).encode()).hexdigest()[:12]

    def earlier(self, job: Job) -> Batch:
        """The totals of the games that the file had."""
        found = self._done[self._keys[job.place]].batch
        return replace(found, reasons=found.reasons.copy())

    def earlier_wins(self, job: Job, numbers: range) -> list[bool]:
        """Of those of these games that the file had, which are the first."""
        played = self._done[self._keys[job.place]]
        return [number in played.wins for number in numbers if played.has(number)]

    def _difference(self, fields: Mapping[str, Any]) -> str:
        """Why a row is not of this run."""
        every, bot = list(self._about.values()), fields.get("bot")
        if not (fitting := [each for each in every if bot in (None, "", each["bot"], ascii_cell(each["bot"]))]):
            return f"it is of the bot {quoted(bot)}, not {quoted(every[0]['bot'])}"
        revision, versions = fitting[0]["rules"], [each["bot_version"] for each in fitting]
        if fields.get("rules") and _whole(fields, "rules") != revision:
            return f"it follows revision {_whole(fields, 'rules')} of the rules, and this run {revision}"
        if fields.get("bot_version") not in (None, "", *versions):
            return f"the bot has changed, from version {quoted(fields['bot_version'])} to {quoted(versions[0])}"
        return "it is of a run with other options"

    def _count(self, fields: Mapping[str, Any]) -> None:
        if missing := [name for name in NEEDED if fields.get(name) in (None, "")]:
            raise UnreadableError(f"it has no '{missing[0]}'")
        if _whole(fields, "format") not in FORMATS:
            raise ValueError(f"its format is {quoted(fields['format'])}, and this Vallum reads up to {FORMATS[-1]}")
        if (key := str(fields["setting"]).strip().lower()) not in self._done:
            if any(whole.startswith(key) for whole in self._done):
                raise UnreadableError("its setting is cut short")
            raise ValueError(f"{self._difference(fields)}, so give this run another file")
        played, number = self._done[key], _whole(fields, "number")
        if played.has(number) and (grouped := _GROUPED.fullmatch(str(fields["number"]))):  # so 1,000 is not 1
            number = int(re.sub(r"\D", "", grouped[1]))
        rules = rules_of(played.job.game)
        try:
            reason = rules.reasons.read(fields["reason"])
        except ValueError as problem:
            raise UnreadableError(str(problem)) from None
        length = _whole(fields, "turns"), _whole(fields, "decisions")
        played.add(row := Row(number, 0, (), reason in rules.winning_reasons, rules.reasons[reason], *length, {}))
        if self._kept is not None:
            self._kept[key].append(self._completed(row, played.job.setting, fields))

    def _completed(self, row: Row, setting: Setting, fields: Mapping[str, Any]) -> Row:
        """A spreadsheet rounds seeds, and a file may lack the counts."""
        game, counts = setting.new_game(game_seed(seed_key(setting.seed), row.number)), dict[str, int | None]()
        for name in self._counts:
            counts[name] = None
            with suppress(KeyError, ValueError):
                counts[name] = _whole(fields, name)
        return row._replace(seed=game.seed, roles=tuple(game.rules.roles(game.state) or ()), counts=counts)

    def _read(self, file: RowFile) -> None:
        is_cut = False
        try:
            for fields in file.rows():
                self._count(fields)
        except ValueError as problem:
            if not (is_cut := isinstance(problem, UnreadableError) and file.may_be_cut):
                raise OptionError(f"line {file.line}: {problem}") from None
        for played in self._done.values():
            if played.later:
                lacking = played.job.setting.numbers[played.unbroken]
                raise OptionError(f"game {lacking} is missing, though game {min(played.later)} of its setting is there")
        if is_cut:
            file.drop_last_row()
        file.add([])

    def _cells(self, job: Job, row: Row) -> dict[str, Any]:
        """The key comes last, so that a line which was cut short never passes for a whole one."""
        facts = {**row._asdict(), "roles": "+".join(row.roles)}
        del facts["counts"], facts["record"]
        counts = {name: row.counts.get(name, 0 if name == BLANKS_DRAWN else None) for name in self._counts}
        side, about = {"side": job.side, "label": job.label} if job.side else {}, self._about[job.game, job.lineup]
        return {
            "game": job.game,
            **side,
            **job.setting.described,
            **facts,
            **counts,
            **about,
            "setting": self._keys[job.place],
        }

    @staticmethod
    def _record_name(job: Job) -> str:
        parts = (job.game, job.side, *(job.setting.described[name] for name in ALWAYS_DESCRIBED))
        return "-".join(str(part) for part in parts if part)

    def write(self, job: Job, rows: Sequence[Row]) -> None:
        if self._records:
            name = self._record_name(job) + ("" if self._names_differ else f"-{self._keys[job.place]}")
            for row in rows:
                write_file(self._records / f"{name}-{row.number}.txt", row.record or "", RecordError)
        if self._file:
            with _explained(self._file.path):
                self._file.add([{"format": FORMATS[-1], **self._cells(job, row)} for row in rows])
        if self._kept is not None:
            self._kept[self._keys[job.place]] += [row._replace(record=None) for row in rows]

    def table(self, most: int | None = None) -> list[GameRow]:
        """The rows that were kept in memory, setting by setting, and at `most` so many of each."""
        return [
            table_row(GameRow, self._cells(self._done[key].job, row))
            for key, rows in (self._kept or {}).items()
            for row in sorted(rows, key=lambda row: row.number)[:most]
        ]
