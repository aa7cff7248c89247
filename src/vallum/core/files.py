"""Reading users' files however they were saved, and writing without ever harming what is there."""

import json
import math
import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeAlias

import json5
from charset_normalizer import CharsetMatch, from_bytes

from vallum.core.causes import CORE, given, in_file, system_cause
from vallum.core.errors import VallumError
from vallum.i18n.catalogue import Message
from vallum.i18n.quoting import printable

FilePath: TypeAlias = str | os.PathLike[str]

MOST_BYTES = 2**20
TOO_LARGE = CORE.message("file.too-large")
MOST_NESTING = 20
TOO_DEEP = CORE.message("file.too-deep", limit=MOST_NESTING)
MOST_VALUES = 10_000
TOO_MANY = CORE.message("file.too-many", limit=MOST_VALUES)

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def shown(path: FilePath) -> str:
    return printable(os.fspath(path)[:300])


def typed_path(path: FilePath) -> Path:
    """A path as a user gave it, with `~` for their home."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises for an unknown user


def _as_path(path: FilePath, error: type[VallumError]) -> Path:
    try:
        return typed_path(path)
    except TypeError:
        raise error(CORE.message("file.not-a-name", value=given(path))) from None


def _unwritable(path: FilePath, cause: Message) -> Message:
    return CORE.message("file.unwritable", name=shown(path), cause=cause)


def _ascii_share(reading: CharsetMatch) -> float:
    return len(str(reading).encode("ascii", "ignore")) / max(1, len(str(reading)))


def read_encoded(data: bytes, error: type[VallumError]) -> CharsetMatch:
    """Bytes in UTF-8, UTF-16 or Windows-1252. Our formats are ASCII at heart, so the right reading has most of it."""
    # The library's own ranking is for prose, and would turn down a file for the symbols in its comments.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    readings = [each for match in matches for each in (match, *match.submatch) if "\0" not in str(each)]
    if not readings:
        raise error(CORE.message("file.not-text"))
    return max(readings, key=_ascii_share)


def decode(data: bytes, error: type[VallumError]) -> str:
    """A file's text, with its lines ending in a plain newline."""
    if len(data) > MOST_BYTES:
        raise error(TOO_LARGE)
    return str(read_encoded(data, error)).replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def read_bytes(path: FilePath, error: type[VallumError], most: int) -> bytes:
    """A file's bytes; of one that is longer than `most`, one more than that."""
    try:
        with _as_path(path, error).open("rb") as file:
            return file.read(most + 1)
    except (OSError, ValueError) as problem:
        raise error(CORE.message("file.unreadable", name=shown(path), cause=system_cause(problem))) from None


def read_text(path: FilePath, error: type[VallumError]) -> str:
    data = read_bytes(path, error, MOST_BYTES)
    try:
        return decode(data, error)
    except error as problem:
        raise error(in_file(shown(path), problem)) from None


def _target(path: FilePath, error: type[VallumError]) -> Path:
    target = Path(os.path.realpath(_as_path(path, error)))
    if target.exists() and not target.is_file():
        raise error(_unwritable(path, CORE.message("file.irregular")))
    if target.exists() and not os.access(target, os.W_OK):
        raise error(_unwritable(path, CORE.message("file.read-only")))
    return target


def check_writable(path: FilePath, error: type[VallumError]) -> None:
    """Fail as `write_file` would, before long work whose result would be lost."""
    try:
        tempfile.TemporaryFile(dir=_target(path, error).parent).close()
    except (OSError, ValueError) as problem:
        raise error(_unwritable(path, system_cause(problem))) from None


def write_file(path: FilePath, content: str | bytes, error: type[VallumError]) -> None:
    """Write beside the file and then swap, so that a failure leaves the old contents whole."""
    try:
        target = _target(path, error)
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
        raise error(_unwritable(path, system_cause(problem))) from None


_JSON_PIECE = re.compile(
    r"""(?:"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?|//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))
      | (?P<blank>[^\S \t\n]|\u200b)
      | (?P<number>(?<![\d.])\d{31,}+(?![.e]))
      | [a-z]++ | [][{},]""",
    re.VERBOSE | re.IGNORECASE,
)
_JSON_WORDS = {"true": "true", "false": "false", "null": "null", "none": "null"}


def _checked_json(text: str, error: type[VallumError]) -> str:
    """Apply the limits before the slow parser starts, and respell Python's `True` and `None` at the same length."""
    depth = commas = 0

    def check(piece: re.Match[str]) -> str:
        nonlocal depth, commas
        depth += (piece[0] in ("[", "{")) - (piece[0] in ("]", "}"))
        commas += piece[0] == ","
        if depth > MOST_NESTING:
            raise error(TOO_DEEP)
        if commas > MOST_VALUES:
            raise error(TOO_MANY)
        if piece["number"]:
            raise error(CORE.message("file.long-number"))
        return " " if piece["blank"] else _JSON_WORDS.get(piece[0].lower(), piece[0])

    if len(text) > MOST_BYTES:
        raise error(TOO_LARGE)
    return _JSON_PIECE.sub(check, text)


def json_comments(text: str) -> list[str]:
    """Each comment with what comes before it on its line, as lines that begin with `//`."""
    found, end = [], 0
    for piece in _JSON_PIECE.finditer(text):
        if piece[0].startswith("/"):
            before = text[end : piece.start()].rpartition("\n")[2].lstrip()
            found += [line if line.startswith("//") else f"// {line}" for line in (before + piece[0]).split("\n")]
            end = piece.end()
    return found


def parse_json(text: str, error: type[VallumError]) -> Any:
    """JSON as people type it, which is JSON5: it may have comments, and a comma after the last item."""

    def without_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise error(CORE.message("value.key-twice", key=key))
            found[key] = value
        return found

    value, problem, at = json5.parse(_checked_json(text, error) + "\n", object_pairs_hook=without_repeats)
    if problem:
        before = text[:at].split("\n")
        key = "file.json-unexpected" if at < len(text) else "file.json-ends"
        raise error(CORE.message(key, line=len(before), column=len(before[-1]) + 1, found=text[at : at + 1]))
    return json.loads(json.dumps(value))  # which joins the halves of an escaped emoji, as json5 does not
