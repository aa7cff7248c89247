"""A file of rows, as Vallum wrote it or as a spreadsheet saved it. It is only added to, in the form that it has."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from vallum.core.errors import OptionError
from vallum.core.files import MOST_BYTES, read_encoded
from vallum.i18n.vocabulary import LONGEST_NAME, squash

FORMATS = (1, 2)
NEEDED = ("format", "setting", "number", "reason", "turns", "decisions")
_SETTING = re.compile("s[0-9a-f]{12}")
_HEAD_BYTES = 4096
_MOST_TITLE_LINES = 20
_ASCII_ONLY = bytes(range(128)) + b"?" * 128


class UnreadableError(ValueError):
    """A row that does not have a row's form, as when a run was killed while writing it."""


class RowFile:
    """JSON Lines. `line` is the number of the last line read."""

    def __init__(self, path: Path) -> None:
        self.path, self.line = path, 0
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        # Our cells are ASCII, so any code page can pass for UTF-8, and only UTF-16 must be told apart.
        self._encoding = read_encoded(head.translate(_ASCII_ONLY), OptionError).encoding
        self._errors = "surrogateescape" if self._encoding == "utf_8" else "replace"
        self._newline, self._last_line = "\n", "\n"
        self._bytes_read = self._row_start = 0
        self._has_notes = False

    @property
    def _ends_abruptly(self) -> bool:
        return not self._last_line.endswith(("\n", "\r"))

    @property
    def may_be_cut(self) -> bool:
        """Whether the last row read could be one that Vallum was stopped in writing."""
        return self._ends_abruptly and not self._has_notes

    def _lines(self) -> Iterator[str]:
        with self.path.open(encoding=self._encoding, errors=self._errors, newline="") as file:
            while line := file.readline(MOST_BYTES):
                self.line += 1
                if len(line) == MOST_BYTES:
                    raise ValueError("it is longer than the limit of 1 MiB")
                self._bytes_read += len(line.encode(self._encoding, self._errors))
                self._last_line = line
                self._newline = line[len(line.rstrip("\r\n")) :] or self._newline
                yield line.lstrip("\ufeff").removesuffix("\x1a")

    def rows(self) -> Iterator[Mapping[str, Any]]:
        for line in self._lines():
            if line.strip():
                try:
                    fields = json.loads(line)
                except (ValueError, RecursionError):
                    is_ours = self.line > 1 and line.startswith("{")
                    raise (UnreadableError if is_ours else ValueError)("it is not valid JSON") from None
                if not isinstance(fields, dict):
                    raise ValueError("it is not a JSON object")
                yield fields
            self._row_start = self._bytes_read

    def drop_last_row(self) -> None:
        with self.path.open("rb+") as file:
            file.truncate(self._row_start)
        self._last_line = self._newline

    def _text(self, rows: Sequence[Mapping[str, Any]]) -> str:
        return "".join(json.dumps(row) + self._newline for row in rows)

    def add(self, rows: Sequence[Mapping[str, Any]]) -> None:
        text = self._newline * self._ends_abruptly + (self._text(rows) if rows else "")
        with self.path.open("ab") as file:
            file.write(text.encode(self._encoding))
        self._last_line = self._newline


def ascii_cell(value: object) -> object:
    """A file's name or a bot's parameter may have any letter, but a spreadsheet may have saved the file in any code."""
    return value.encode("ascii", "backslashreplace").decode() if isinstance(value, str) else value


def _column(cell: str) -> str:
    return squash(cell[:LONGEST_NAME].strip("\"' "))


class RowTable(RowFile):
    """CSV. Columns go by their names; those that are not ours, and rows such as totals, are left alone."""

    def __init__(self, path: Path, columns: Iterable[str], numbers: Collection[str]) -> None:
        """`numbers` are the columns that are read as such."""
        super().__init__(path)
        self._ours, self._numbers = {_column(name): name for name in columns}, numbers
        self._delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
        self._columns: list[str] = []
        self._won = ("0", "1")

    def _find_header(self, lines: Iterator[str]) -> None:
        nearest: list[str] | None = None
        for line in filter(str.strip, islice(lines, _MOST_TITLE_LINES)):
            for delimiter in ",;\t|":
                columns = list(map(_column, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))))
                missing = [name for name in NEEDED if name not in columns]
                if not missing:
                    self._delimiter, self._columns, self._row_start = delimiter, columns, self._bytes_read
                    return
                nearest = min(nearest or missing, missing, key=len)
        if nearest:
            self.line = 1
            raise ValueError(f"these are not the columns that Vallum writes: there is no '{nearest[0]}'")

    def rows(self) -> Iterator[Mapping[str, Any]]:
        self._find_header(lines := self._lines())
        ours = self._ours
        places = {name: self._columns.index(column) for column, name in ours.items() if column in self._columns}
        try:
            for cells in csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True):
                fields = {name: cells[place].strip() for name, place in places.items() if place < len(cells)}
                lacks_cells = any(name not in fields for name in NEEDED)
                self._has_notes = any(cell for name, cell in zip_longest(self._columns, cells) if name not in ours)
                is_quoted = self.may_be_cut and self._last_line.startswith('"')
                if is_quoted and (lacks_cells or self._last_line.count('"') % 2):
                    raise UnreadableError("it is cut short")
                is_begun = fields.get("format") in [*map(str, FORMATS)] and (lacks_cells or fields.get("reason"))
                if fields.get("setting") or is_begun or (lacks_cells and any(map(_SETTING.fullmatch, cells))):
                    if lacks_cells:
                        raise UnreadableError(f"it has {len(cells)} cells, not {len(self._columns)}")
                    if fields.get("won", "").upper() in ("TRUE", "FALSE"):
                        self._won = ("FALSE", "TRUE") if fields["won"].isupper() else ("False", "True")
                    yield fields
                self._row_start = self._bytes_read
        except csv.Error as problem:
            raise ValueError(str(problem)) from None

    def _text(self, rows: Sequence[Mapping[str, Any]]) -> str:
        header = [] if self._columns else [list(self._ours.values())]
        self._columns = self._columns or list(self._ours)
        names = dict(self._ours)
        order = [names.pop(column, "") for column in self._columns]
        # A number that was cut short would pass for a whole one, but for its missing quotation mark.
        ends_in_number = order[-1] in self._numbers
        writer = csv.writer(
            text := io.StringIO(),
            delimiter=self._delimiter,
            lineterminator=self._newline,
            quoting=csv.QUOTE_ALL if ends_in_number else csv.QUOTE_MINIMAL,
        )
        writer.writerows(header)
        writer.writerows(
            [self._won[row[name]] if name == "won" else ascii_cell(row.get(name)) for name in order] for row in rows
        )
        return text.getvalue()
