"""Reading users' files however they were saved, and writing without ever harming what is there."""

import codecs
import contextlib
import json
import os
import re
import secrets
import shutil
from pathlib import Path
from typing import Any, TypeAlias

from vallum.core.errors import VallumError, printable, quoted

FilePath: TypeAlias = str | os.PathLike[str]

MOST_BYTES = 2**20
TOO_LARGE = "too large; the limit is 1 MiB"
MOST_NESTING = 20


def shown(path: FilePath) -> str:
    return printable(os.fspath(path)[:300])


def typed_path(path: FilePath) -> Path:
    """A path as a user gave it, with `~` for their home."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises for an unknown user


def _as_path(path: FilePath, error: type[VallumError]) -> Path:
    try:
        return typed_path(path)
    except TypeError:
        raise error(f"{quoted(path)} is not the name of a file") from None


def _cause(problem: Exception) -> str:
    cause = getattr(problem, "strerror", None) or str(problem)
    return cause[:1].lower() + cause[1:]


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(data) >= 2 and data[:2].count(0) == 1:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def decode(data: bytes, error: type[VallumError]) -> str:
    """A file in UTF-8, UTF-16 or Windows-1252, with its lines ending in a plain newline."""
    if len(data) > MOST_BYTES:
        raise error(TOO_LARGE)
    for encoding in (_encoding(data), "cp1252"):
        with contextlib.suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    raise error("not a text file")


def read_bytes(path: FilePath, error: type[VallumError], most: int) -> bytes:
    """A file's bytes; of one that is longer than `most`, one more than that."""
    try:
        with _as_path(path, error).open("rb") as file:
            return file.read(most + 1)
    except (OSError, ValueError) as problem:
        raise error(f"{shown(path)}: cannot be read: {_cause(problem)}") from None


def read_text(path: FilePath, error: type[VallumError]) -> str:
    data = read_bytes(path, error, MOST_BYTES)
    try:
        return decode(data, error)
    except error as problem:
        raise error(f"{shown(path)}: {problem}") from None


def write_file(path: FilePath, content: str | bytes, error: type[VallumError]) -> None:
    """Write beside the file and then swap, so that a failure leaves the old contents whole."""
    try:
        target = Path(os.path.realpath(_as_path(path, error)))
        if target.exists() and not target.is_file():
            raise OSError("it is not a regular file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError("it is read-only")
        draft = target.with_name(f".vallum-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as problem:
        raise error(f"{shown(path)}: cannot be written: {_cause(problem)}") from None


_JSON_PIECE = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*+"?)
      | (?P<blank>//[^\n]*|,(?=(?:\s|//[^\n]*+)*+[]}])|[^\S \t\n]|[\u200b\ufeff])
      | (?P<word>[a-z]+)
      | (?P<bracket>[][{}])""",
    re.VERBOSE | re.IGNORECASE,
)
_JSON_WORDS = {"true": "true", "false": "false", "null": "null", "none": "null"}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"{quoted(key)} is given twice")
        found[key] = value
    return found


def _integer(digits: str) -> int:
    if len(digits) > 30:
        raise ValueError("a number is too long")
    return int(digits)


def parse_json(text: str, error: type[VallumError]) -> Any:
    """JSON as people type it: `//` comments, a comma after the last item and `True` or `None` are all allowed."""
    if len(text) > MOST_BYTES:
        raise error(TOO_LARGE)
    depth = 0

    def tidy(piece: re.Match[str]) -> str:
        # Every piece keeps its length, so that errors name the right column.
        nonlocal depth
        if piece["bracket"]:
            depth += 1 if piece[0] in "[{" else -1
            if depth > MOST_NESTING:
                raise error(f"nested too deeply; the limit is {MOST_NESTING} levels")
        if piece["word"]:
            return _JSON_WORDS.get(piece[0].lower(), piece[0])
        return " " * len(piece[0]) if piece["blank"] else piece[0]

    try:
        return json.loads(_JSON_PIECE.sub(tidy, text), object_pairs_hook=_without_repeats, parse_int=_integer)
    except json.JSONDecodeError as problem:
        cause = problem.msg.removesuffix(" at").removesuffix(" starting")
        raise error(f"not valid JSON at line {problem.lineno}, column {problem.colno}: {cause}") from None
    except ValueError as problem:
        raise error(str(problem)) from None
