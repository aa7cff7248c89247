"""What a run leaves on the disk: a row for each game, from which it can be resumed, and the games' records."""

import csv
import hashlib
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from vallum.core.errors import OptionError, RecordError, quoted
from vallum.core.files import shown, write_file
from vallum.games import rules_of
from vallum.lab.jobs import Batch, Player, Row, Setting, versions
from vallum.lab.settings import described

FORMAT = 1
_LONGEST_LINE = 10_000


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as problem:
        raise OptionError(f"{shown(path)}: cannot be used: {getattr(problem, 'strerror', None) or problem}") from None


def _whole(fields: Mapping[str, Any], name: str) -> int:
    """A spreadsheet may have written 1 as 1.0."""
    with suppress(TypeError, ValueError, OverflowError):
        if (number := float(fields[name])).is_integer():
            return int(number)
    raise ValueError(f"{name}: must be a whole number, not {quoted(fields[name])}")


class Logbook:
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
        self._game, self._path, self.records = game, rows, records
        self._about = {"bot": player.bot, **versions(game, player)}
        self._done = {self._key(setting): (setting, Batch()) for setting in settings}
        if rows and rows.suffix.lower() not in (".csv", ".jsonl"):
            raise OptionError(f"rows: the name must end in .csv or .jsonl, not {quoted(rows.name)}")
        self._is_csv, self._delimiter, self._needs_header = bool(rows and rows.suffix.lower() == ".csv"), ",", True
        if records:
            with _explained(records):
                records.mkdir(parents=True, exist_ok=True)
        if rows:
            with _explained(rows):
                if rows.exists() and rows.stat().st_size and not resume:
                    raise OptionError(f"{shown(rows)} is already there: add --resume, or give another name")
                rows.touch()
                self._read(rows)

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
        return "s" + hashlib.sha256(json.dumps([*run, vars(setting.options)]).encode()).hexdigest()[:12]

    def earlier(self, setting: Setting) -> Batch:
        found = self._done[self._key(setting)][1]
        return replace(found, reasons=found.reasons.copy())

    def _count(self, fields: Mapping[str, Any]) -> None:
        if _whole(fields, "format") != FORMAT:
            raise ValueError(f"its format is {quoted(fields['format'])}, and this Vallum reads {FORMAT}")
        if (key := str(fields["setting"]).strip().lower()) not in self._done:
            raise ValueError("it is of a run with other options, or another version of the rules or the bot")
        (setting, batch), number, reasons = self._done[key], _whole(fields, "number"), rules_of(self._game).reasons
        if number not in setting.numbers[batch.reasons.total() :][:1]:
            raise ValueError(f"game {number} is out of order, or past --games")
        batch.count(
            Row(
                number,
                0,
                (),
                False,
                reasons[reasons.read(fields["reason"])],
                _whole(fields, "turns"),
                _whole(fields, "decisions"),
            )
        )

    def _cells(self, header: Sequence[str], line: str) -> dict[str, str]:
        cells = next(csv.reader([line], delimiter=self._delimiter))
        if len(cells) != len(header):
            raise ValueError(f"it has {len(cells)} cells, not {len(header)}")
        return dict(zip(header, cells, strict=True))

    def _read(self, path: Path) -> None:
        header: list[str] = []
        with path.open("rb+") as file:
            for number, whole in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), start=1):
                line = whole.decode("utf-8-sig", "replace").strip()
                try:
                    if line and self._is_csv and not header:
                        self._delimiter = max(",;\t", key=line.count)
                        header = [name.strip(' "').lower() for name in line.split(self._delimiter)]
                        if header != list(self._fields(*self._example())):
                            raise ValueError("these are not the columns that Vallum writes")
                    elif line.strip(self._delimiter):
                        self._count(self._cells(header, line) if self._is_csv else json.loads(line))
                except (ValueError, KeyError, TypeError, RecursionError, csv.Error) as problem:
                    if whole.endswith(b"\n") or number == 1 or len(whole) == _LONGEST_LINE:
                        cause = f"it has no {problem}" if isinstance(problem, KeyError) else problem
                        raise OptionError(f"{shown(path)}: line {number}: {cause}") from None
                    file.truncate(file.tell() - len(whole))
                else:
                    if not whole.endswith(b"\n"):
                        file.write(b"\n")
        self._needs_header = not header

    def _example(self) -> tuple[Setting, Row]:
        return next(iter(self._done.values()))[0], Row(0, 0, (), False, "", 0, 0)

    def _fields(self, setting: Setting, row: Row, key: str = "") -> dict[str, Any]:
        """The key comes last, so that a line which was cut short never passes for a whole one."""
        facts = {**row._asdict(), "roles": "+".join(row.roles), "won": int(row.won) if self._is_csv else row.won}
        del facts["record"]
        return {"format": FORMAT, "game": self._game, **described(setting), **facts, **self._about, "setting": key}

    def write(self, setting: Setting, rows: Sequence[Row]) -> None:
        for row in rows if self.records else ():
            name = "-".join(str(part) for part in (self._game, *described(setting).values(), row.number) if part != "")
            write_file(Path(self.records or "") / f"{name}.txt", row.record or "", RecordError)
        if not self._path:
            return
        key, text = self._key(setting), io.StringIO()
        lines = [self._fields(setting, row, key) for row in rows]
        if self._is_csv:
            writer = csv.writer(text, delimiter=self._delimiter, lineterminator="\n")
            writer.writerows([*map(list, lines[: self._needs_header]), *(line.values() for line in lines)])
        else:
            text.writelines(json.dumps(line) + "\n" for line in lines)
        self._needs_header = False
        with _explained(self._path), self._path.open("a", encoding="utf-8", newline="") as file:
            file.write(text.getvalue())
