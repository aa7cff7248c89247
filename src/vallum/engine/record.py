"""The record of a game as text: a header, then one move or chance step a line."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from vallum.core.causes import CORE, at, at_line, given
from vallum.core.errors import RecordError
from vallum.core.files import MOST_BYTES, TOO_LARGE, parse_json
from vallum.engine.options import NO_NAMES, Options, split_roles
from vallum.engine.registry import every_option
from vallum.i18n.vocabulary import LONGEST_NAME, squash, with_guess

VERSION = 1
EXTENDED_VERSION = 2
"""The version of a record that needs it. All others stay open to earlier releases."""
CORRECT = "correct"


@dataclass(frozen=True)
class Header:
    game: str
    rules: int
    options: Options
    position: Any = None
    seed: int | None = None
    every_window: bool = False
    """A window opens even when nobody can play in it, so that its opening tells nothing of private hands."""


@dataclass(frozen=True)
class Record:
    header: Header
    header_lines: dict[str, int]
    steps: list[tuple[int, str]]
    """Each with the number of its line."""


def write_correction(fields: dict[str, Any]) -> str:
    return f"{CORRECT} {json.dumps(fields)}"


def is_correction(step: str) -> bool:
    return "{" in step and squash(step.partition("{")[0][:LONGEST_NAME]) == CORRECT


def read_correction(step: str) -> dict[str, Any]:
    return _object(step[step.index("{") :])


def write_record(header: Header, steps: Iterable[str]) -> str:
    steps = list(steps)
    version = EXTENDED_VERSION if header.every_window or any(map(is_correction, steps)) else VERSION
    values: dict[str, Any] = {"vallum-record": version, "game": header.game, "rules": header.rules}
    values |= header.options.by_name()
    values |= {"position": header.position, "every_window": header.every_window, "seed": header.seed}
    lines = [
        f"{key.replace('_', '-')}: {_write_value(value)}"
        for key, value in values.items()
        if value is not None and value is not False
    ]
    return "\n".join([*lines, "", *steps, ""])


def _write_value(value: Any) -> str:
    if isinstance(value, dict):
        return json.dumps(value)
    if isinstance(value, list | tuple):
        return ", ".join(value) or NO_NAMES
    return "yes" if value is True else str(value)


def _number(text: str) -> int:
    digits = unicodedata.normalize("NFKC", text[:LONGEST_NAME])
    if not re.fullmatch(r"[-+]?\d{1,100}", digits):
        raise RecordError(CORE.message("value.not-whole", value=given(text)))
    return int(digits)


def _yes_or_no(text: str) -> bool:
    answer = {"yes": True, "true": True, "no": False, "false": False}.get(squash(text[:LONGEST_NAME]))
    if answer is None:
        raise RecordError(CORE.message("record.yes-or-no", typed=text))
    return answer


def _object(text: str) -> dict[str, Any]:
    # An option is never a file name here: opening a record must not open other files.
    value = parse_json(text, RecordError)
    if not isinstance(value, dict):
        raise RecordError(CORE.message("record.object"))
    return value


_Reader = Callable[[str], Any]
_BY_KIND: dict[str, _Reader] = {
    "number": _number,
    "text": str,
    "names": split_roles,
    "switch": _yes_or_no,
    "file": _object,
}


def _readers() -> dict[str, _Reader]:
    """By the key of a header. The lines may come in any order, so every game's options are known."""
    return {
        "vallum-record": _number,
        "game": str,
        "rules": _number,
        **{option.key: _BY_KIND[option.kind] for option in every_option().values()},
        "position": _object,
        "every-window": _yes_or_no,
        "seed": _number,
    }


def _read_header_line(line: str, values: dict[str, Any], readers: dict[str, _Reader]) -> str:
    typed, _, text = line.partition(":")
    key = typed if typed in readers else {squash(key): key for key in readers}.get(squash(typed[:LONGEST_NAME]))
    if not values and key != "vallum-record":
        raise RecordError(CORE.message("record.not-one", version=VERSION))
    if key is None:
        raise RecordError(with_guess(CORE.message("record.unknown-header", typed=typed), typed, readers))
    if key in values:
        raise RecordError(CORE.message("record.header-twice", key=key))
    try:
        values[key] = readers[key](text.strip())
    except RecordError as problem:
        raise RecordError(at(key, problem)) from None
    if (version := values["vallum-record"]) not in (VERSION, EXTENDED_VERSION):
        raise RecordError(CORE.message("record.format", version=version, first=VERSION, last=EXTENDED_VERSION))
    return key


def read_record(text: str) -> Record:
    if len(text) > MOST_BYTES:
        raise RecordError(TOO_LARGE)
    values: dict[str, Any] = {}
    header_lines: dict[str, int] = {}
    steps: list[tuple[int, str]] = []
    readers = _readers()
    for number, whole in enumerate(re.split("\r\n?|\n", text), start=1):
        # Only JSON can hold a # that starts no comment.
        holds_json = "{" in whole.partition("#")[0]
        line = (whole if holds_json else whole.partition("#")[0]).strip().strip("\ufeff\u200b")
        if not line:
            continue
        if steps or (values and (":" not in line or is_correction(line))):
            steps.append((number, line))
            continue
        try:
            header_lines[_read_header_line(line, values, readers)] = number
        except RecordError as problem:
            raise RecordError(at_line(number, problem)) from None
    if not values:
        raise RecordError(CORE.message("record.empty"))
    for required in ("game", "rules"):
        if required not in values:
            raise RecordError(CORE.message("record.no-header", key=required))
    options = Options.of(**{name: values.get(option.key) for name, option in every_option().items()})
    header = Header(values["game"], values["rules"], options, values.get("position"), values.get("seed"))
    header = replace(header, every_window=values.get("every-window", False))
    return Record(header, header_lines, steps)
