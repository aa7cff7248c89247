"""What a run leaves on the disk: a row for each game, from which it can be resumed, and the games' records."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from vallum.core.errors import OptionError, RecordError
from vallum.core.files import shown, write_file
from vallum.engine.options import COMMON_OPTIONS
from vallum.engine.registry import rules_of, spec_of
from vallum.i18n.quoting import quoted
from vallum.lab.jobs import Batch, Player, Row, Setting, versions
from vallum.lab.row_files import NEEDED, RowFile, RowTable, UnreadableError
from vallum.lab.settings import described

FORMAT = 1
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


def _cell(value: Any) -> Any:
    return ("+".join(value) or "none") if isinstance(value, list | tuple) else value


@dataclass
class _Played:
    """The games of one setting that a file has. A spreadsheet may have sorted them."""

    setting: Setting
    batch: Batch = field(default_factory=Batch)
    unbroken: int = 0
    """How many of the first games are there."""
    later: set[int] = field(default_factory=set)

    def has(self, number: int) -> bool:
        return number in self.later or number in self.setting.numbers[: self.unbroken]

    def add(self, row: Row) -> None:
        numbers = self.setting.numbers
        if row.number not in numbers or self.has(row.number):
            raise ValueError(f"game {row.number} is {'there twice' if row.number in numbers else 'past --games'}")
        self.batch.count(row)
        self.later.add(row.number)
        while self.later and numbers[self.unbroken] in self.later:
            self.later.remove(numbers[self.unbroken])
            self.unbroken += 1


class TrainingLog:
    """Rows are written in order and flushed, so a run that is killed loses at most the end of one line."""

    def __init__(
        self,
        game: str,
        player: Player,
        settings: Sequence[Setting],
        rows: Path | None,
        records: Path | None,
        *,
        resume: bool,
    ) -> None:
        self._game, self.records = game, records
        self._about = {"bot": player.bot, **versions(game, player)}
        self._done = {self._key(setting): _Played(setting) for setting in settings}
        self._file: RowFile | None = None
        if rows and rows.suffix.lower() not in (".csv", ".tsv", ".jsonl") and not (resume and os.path.isfile(rows)):  # noqa: PTH113 - Path.is_file raises for a long name
            raise OptionError(f"rows: the name must end in .csv, .tsv or .jsonl, not {quoted(rows.name)}")
        if records:
            with _explained(records):
                records.mkdir(parents=True, exist_ok=True)
        if rows:
            with _explained(rows):
                if rows.exists() and rows.stat().st_size and not resume:
                    raise OptionError(f"{shown(rows)} is already there: add --resume, or give another name")
                rows.touch()
                try:
                    own = dict.fromkeys(name for setting in settings for name in self._own_cells(setting))
                    self._file = RowFile(rows) if rows.suffix.lower() == ".jsonl" else RowTable(rows, own)
                    self._read(self._file)
                except OptionError as problem:
                    raise OptionError(f"{shown(rows)}: {problem}") from None

    def _own_cells(self, setting: Setting) -> dict[str, Any]:
        """A column for each of the game's own options that is given."""
        return {name: _cell(value) for name, value in spec_of(self._game).chosen(setting.options).items()}

    def _key(self, setting: Setting) -> str:
        """All that decides a game but its number. It begins with a letter, so that spreadsheets leave it alone."""
        run = [
            self._game,
            self._about["bot"],
            self._about["bot_version"],
            rules_of(self._game).last_changed(setting.options),
            setting.seed,
            setting.bots_vary,
        ]
        values, given = setting.options.by_name(), setting.options.given()
        declared = (option.name for option in spec_of(self._game).options if option.name in given)
        options = {name: values.get(name) for name in (*_IN_EVERY_KEY, *declared)}
        return "s" + hashlib.sha256(json.dumps([*run, options]).encode()).hexdigest()[:12]

    def earlier(self, setting: Setting) -> Batch:
        found = self._done[self._key(setting)].batch
        return replace(found, reasons=found.reasons.copy())

    def _difference(self, fields: Mapping[str, Any]) -> str:
        """Why a row is not of this run."""
        bot, version = self._about["bot"], self._about["bot_version"]
        if fields.get("bot") not in (None, "", bot):
            return f"it is of the bot {quoted(fields['bot'])}, not {quoted(bot)}"
        if fields.get("rules") and _whole(fields, "rules") != self._about["rules"]:
            return f"it follows revision {_whole(fields, 'rules')} of the rules, and this run {self._about['rules']}"
        if fields.get("bot_version") not in (None, "", version):
            return f"the bot has changed, from version {quoted(fields['bot_version'])} to {quoted(version)}"
        return "it is of a run with other options"

    def _count(self, fields: Mapping[str, Any]) -> None:
        if missing := [name for name in NEEDED if fields.get(name) in (None, "")]:
            raise UnreadableError(f"it has no '{missing[0]}'")
        if _whole(fields, "format") != FORMAT:
            raise ValueError(f"its format is {quoted(fields['format'])}, and this Vallum reads {FORMAT}")
        if (key := str(fields["setting"]).strip().lower()) not in self._done:
            if any(whole.startswith(key) for whole in self._done):
                raise UnreadableError("its setting is cut short")
            raise ValueError(f"{self._difference(fields)}, so give this run another file")
        played, number, reasons = self._done[key], _whole(fields, "number"), rules_of(self._game).reasons
        if played.has(number) and (grouped := _GROUPED.fullmatch(str(fields["number"]))):  # so 1,000 is not 1
            number = int(re.sub(r"\D", "", grouped[1]))
        try:
            reason = reasons[reasons.read(fields["reason"])]
        except ValueError as problem:
            raise UnreadableError(str(problem)) from None
        played.add(Row(number, 0, (), False, reason, _whole(fields, "turns"), _whole(fields, "decisions")))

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
                lacking = played.setting.numbers[played.unbroken]
                raise OptionError(f"game {lacking} is missing, though game {min(played.later)} of its setting is there")
        if is_cut:
            file.drop_last_row()
        file.add([])

    def _fields(self, asked: Mapping[str, Any], row: Row, key: str) -> dict[str, Any]:
        """The key comes last, so that a line which was cut short never passes for a whole one."""
        facts = {**row._asdict(), "roles": "+".join(row.roles)}
        del facts["record"]
        return {"format": FORMAT, "game": self._game, **asked, **facts, **self._about, "setting": key}

    def write(self, setting: Setting, rows: Sequence[Row]) -> None:
        for row in rows if self.records else ():
            name = "-".join(
                str(part) for part in (self._game, *described(setting).values(), row.number) if part not in ("", None)
            )
            write_file(Path(self.records or "") / f"{name}.txt", row.record or "", RecordError)
        if self._file:
            key, asked = self._key(setting), described(setting) | self._own_cells(setting)
            with _explained(self._file.path):
                self._file.add([self._fields(asked, row, key) for row in rows])
