"""The player's own Rome Must Fall sheet. It lies beside the games, as a sheet file like any other."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from vallum.core.causes import at
from vallum.core.errors import SheetError
from vallum.core.files import MOST_BYTES, decode, json_comments, parse_json, read_bytes, write_file
from vallum.games.rome_must_fall.rules.sheet import Sheet, checked_sheet, read_sheet


def sheet_in(file: bytes) -> Sheet:
    return checked_sheet(parse_json(decode(file, SheetError), SheetError))


def own_sheet_path(folder: Path) -> Path:
    return folder / "sheet.json"


def own_sheet(folder: Path) -> Sheet | None:
    path = own_sheet_path(folder)
    return read_sheet(path) if os.path.lexists(path) else None


def sheet_to_play(folder: Path, sent: bytes | None) -> dict[str, Any] | None:
    """The one that was sent, or else the player's own, if they have one."""
    if sent is None:
        return own.as_json() if (own := own_sheet(folder)) else None
    try:
        return sheet_in(sent).as_json()
    except SheetError as problem:
        raise SheetError(at("sheet", problem)) from None


def _with_notes(sheet: Sheet, earlier: bytes) -> bytes:
    """The form has no place for comments or `sources`, so those of the file that it replaces are carried over."""
    comments, data = [], sheet.as_json()
    with suppress(SheetError):
        comments = json_comments(decode(earlier, SheetError))
        if (sources := sheet_in(earlier).sources) is not None:
            data["sources"] = sources
    if sheet.sources is not None:
        data["sources"] = sheet.sources
    return "\n".join([*comments, json.dumps(data, indent=1, ensure_ascii=False)]).encode(errors="backslashreplace")


def keep_sheet(folder: Path, sheet: Sheet) -> None:
    """The one that it replaces is kept too, as it may have taken long to enter."""
    path = own_sheet_path(folder)
    earlier = read_bytes(path, SheetError, MOST_BYTES) if os.path.lexists(path) else b""
    content = _with_notes(sheet, earlier)
    if earlier and earlier != content:
        write_file(path.with_suffix(".previous.json"), earlier, SheetError)
    write_file(path, content, SheetError)


def keep_sheet_file(folder: Path, file: bytes) -> None:
    keep_sheet(folder, sheet_in(file))
