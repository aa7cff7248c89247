"""Writing a record or a deck over the one that it continues, without losing its owner's comments."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from vallum.core.errors import RecordError, VallumError
from vallum.core.files import FilePath, parse_json, read_text, typed_path
from vallum.i18n.vocabulary import LONGEST_NAME, squash

_STEPS_OF_A_DEAL = 9

Speller = Callable[[str], str]
"""Gives a step as Vallum writes it, or raises."""


class _Line(NamedTuple):
    whole: str
    content: str
    comment: str
    """With the blanks before it."""

    @property
    def key(self) -> str:
        return squash(self.content.partition(":")[0][:LONGEST_NAME])


def _line(whole: str) -> _Line:
    content = whole.partition("#")[0].rstrip()
    if "{" not in content:
        return _Line(whole, content.strip().strip("\ufeff\u200b"), whole[len(content) :] if "#" in whole else "")
    with suppress(ValueError, RecursionError):
        json.loads(whole[whole.index("{") :])
        return _Line(whole, whole.strip(), "")
    # Vallum writes JSON in its own way, so a line with comments in its JSON is kept whole, as one.
    return _Line(whole, whole.strip(), whole.strip() if re.search("/[/*]", whole) else "")


def _split(text: str) -> tuple[list[_Line], list[_Line]]:
    """The header, and the rest."""
    lines = list(map(_line, text.removesuffix("\n").split("\n")))
    opening = list(takewhile(lambda line: not line.content or ":" in line.content.partition("{")[0], lines))
    end = max((place + 1 for place, line in enumerate(opening) if line.content), default=0)
    return lines[:end], lines[end:]


def _is_spelling(typed: str, step: str, spell: Speller) -> bool:
    if "{" in typed and "{" in step:  # a correction
        theirs, ours = (parse_json(text[text.index("{") :], RecordError) for text in (typed, step))
        return bool(theirs == ours)
    return spell(typed) == step


def _in_common(old: list[_Line], steps: list[str], spell: Speller) -> int:
    """How many of the first steps are the same."""
    count = 0
    with suppress(VallumError):
        for typed, step in zip((line.content for line in old if line.content), steps, strict=False):
            if typed != step and not _is_spelling(typed, step, spell):
                break
            count += 1
    return count


def _header(old: list[_Line], new: list[_Line]) -> list[str]:
    written, lines = {line.key: line.whole for line in new}, []
    for line in old:
        if not line.content:
            lines.append(line.whole)
        elif line.key in written and "{" not in line.content:
            lines.append(written.pop(line.key) + line.comment)
        else:
            lines += [f"# {line.whole}"] * bool(line.comment) + ([written.pop(line.key)] if line.key in written else [])
    return [*lines, *written.values()]


def _is_same_game(old: str, new: str, spell: Speller) -> bool:
    """Whether two records have one deal: the same seed, or the same first steps."""
    (old_header, old_body), (header, body) = _split(old), _split(new)
    said = {squash(line.content[:LONGEST_NAME]) for line in old_header}
    shared = {line.key for line in header if squash(line.content[:LONGEST_NAME]) in said}
    steps = [line.content for line in body if line.content]
    needed = min(_STEPS_OF_A_DEAL, sum(bool(line.content) for line in old_body))
    return "game" in shared and ("seed" in shared or _in_common(old_body, steps, spell) >= needed)


def with_comments(old: str, new: str, spell: Speller) -> str:
    """The new text, with each comment of the old by its line. A step that was taken back stays by its comment."""
    (old_header, old_body), (header, body) = _split(old), _split(new)
    if not any(line.comment for line in old_header + old_body):
        return new
    steps = [line.content for line in body if line.content]
    shared = _in_common(old_body, steps, spell)
    end = [*(place for place, line in enumerate(old_body) if line.content), len(old_body)][shared]
    kept, undone = [line.whole for line in old_body[:end]], old_body[end:]
    while undone and not undone[-1].comment:
        undone.pop()
    kept += [f"# taken back: {line.whole.strip()}" if line.content else line.whole for line in undone]
    return "\n".join([*_header(old_header, header), *(kept or [""]), *steps[shared:], ""])


def text_at(path: FilePath) -> str:
    """What a save would replace; nothing if that is no text."""
    with suppress(RecordError, TypeError):
        if os.path.isfile(typed_path(path)):  # noqa: PTH113 - Path.is_file raises for a long name
            return read_text(path, RecordError)
    return ""


def with_comments_at(path: FilePath, record: str, spell: Speller) -> str:
    """A record with the comments of the file that it is to replace, if that holds the same game."""
    old = text_at(path)
    return with_comments(old, record, spell) if _is_same_game(old, record, spell) else record
