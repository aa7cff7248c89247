"""The backup file, and reading it as far as its lists."""

import json
import re
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from vallum.core.causes import CORE
from vallum.core.errors import VallumError
from vallum.core.files import TOO_DEEP, read_encoded
from vallum.service import limits
from vallum.service.errors import request_error
from vallum.service.words import WORDS

MARK = "vallum-backup"
VERSION = 1

Entries = Annotated[list[Any], Field(max_length=limits.BACKUP_ENTRIES)]


class BackupError(VallumError):
    """A file that cannot be read as a backup at all."""


class Backup(BaseModel):
    """Each entry is checked by itself later, so that a damaged one costs no other."""

    model_config = ConfigDict(extra="forbid")

    games: Entries
    decks: Entries
    daily: Annotated[list[Any], Field(max_length=limits.BACKUP_RESULTS)]
    files: dict[str, Any]
    """The player's own file of each game that has one, such as a sheet."""

    def written(self) -> str:
        return json.dumps({MARK: VERSION, **dict(self)}, default=vars, indent=1) + "\n"


def is_backup(file: bytes) -> bool:
    """In any of our encodings."""
    return f'"{MARK}"'.encode() in file[:200].replace(b"\0", b"")


def _parsed(text: str) -> object:
    """As plain JSON, since a file of this size would take the JSON5 parser hours."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as problem:
        if MARK not in text:
            return None
        ends = problem.pos >= len(text.rstrip()) or problem.msg.startswith("Unterminated")
        place = {"line": problem.lineno, "column": problem.colno}
        found = text[problem.pos : problem.pos + 1]
        reason = CORE.message("file.json-ends" if ends else "file.json-unexpected", **place, found=found)
        raise BackupError(reason) from None
    except RecursionError:
        raise BackupError(TOO_DEEP) from None
    except ValueError:
        raise BackupError(CORE.message("file.long-number")) from None


def read_backup(file: bytes) -> Backup:
    data = _parsed(str(read_encoded(file, BackupError)).lstrip("\ufeff").removesuffix("\x1a"))
    if not isinstance(data, dict) or not (version := re.fullmatch(r"([1-9]\d{0,8})(\.0)?", str(data.pop(MARK, "")))):
        raise BackupError(WORDS.say("backup.not-one"))
    if int(version[1]) > VERSION:
        raise BackupError(WORDS.say("backup.newer"))
    try:
        return Backup.model_validate(data)
    except ValidationError as problems:
        problem = problems.errors()[0]
        raise BackupError(*request_error(problem, *problem["loc"]).args) from None
