"""The player's own Rome Must Fall sheet. It lies beside the games, as a sheet file like any other."""

import json
import os
from pathlib import Path

from vallum.core.errors import SheetError
from vallum.core.files import MOST_BYTES, decode, parse_json, read_bytes, write_file
from vallum.core.schema import validate
from vallum.games.rome_must_fall.sheet import Sheet, read_sheet


def sheet_in(file: bytes) -> Sheet:
    return validate(Sheet, parse_json(decode(file, SheetError), SheetError), SheetError)


def own_sheet_path(folder: Path) -> Path:
    return folder / "sheet.json"


def own_sheet(folder: Path) -> Sheet | None:
    path = own_sheet_path(folder)
    return read_sheet(path) if os.path.lexists(path) else None


def keep_sheet(folder: Path, sheet: Sheet) -> None:
    """The one that it replaces is kept too, as it may have taken long to enter."""
    path, content = own_sheet_path(folder), json.dumps(sheet.as_json(), indent=1, ensure_ascii=False).encode()
    if os.path.lexists(path) and (earlier := read_bytes(path, SheetError, MOST_BYTES)) != content:
        write_file(path.with_suffix(".previous.json"), earlier, SheetError)
    write_file(path, content, SheetError)
