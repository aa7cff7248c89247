"""The rules reference as plain text. It is the page's copy of docs/rules/, which every install has."""

import json
from functools import cache
from html.parser import HTMLParser
from importlib import resources
from typing import NamedTuple

from vallum.cli.words import WIDTH, wrap


class Section(NamedTuple):
    id: str
    title: str
    level: int
    lines: list[str]


def _table(rows: list[list[str]]) -> list[str]:
    """In columns if they fit, and else a paragraph for each row."""
    widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
    if sum(widths) < WIDTH - 1:
        return ["  " + "".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    named = (
        [row[0], *(f"{name}: {cell}" for name, cell in zip(rows[0][1:], row[1:], strict=True) if cell)]
        for row in rows[1:]
    )
    return [line for cells in named for line in wrap("  " + " | ".join(filter(None, cells)), 6)]


class _PlainText(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._text, self._bullet = "", ""
        self._lists: list[int | None] = []  # of each open list, its last number if it is numbered
        self._rows: list[list[str]] = []
        self.feed(html)

    def _take(self) -> str:
        text, self._text = " ".join(self._text.split()), ""
        return text

    def _end_paragraph(self) -> None:
        if text := self._take():
            self.lines += wrap(self._bullet + text, len(self._bullet))
            self._bullet = " " * len(self._bullet) if self._lists else ""

    def handle_data(self, data: str) -> None:
        self._text += data.replace("→", ">")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("ul", "ol"):
            self._end_paragraph()
            self._lists.append(0 if tag == "ol" else None)
        elif tag == "li":
            number = self._lists[-1] = None if self._lists[-1] is None else self._lists[-1] + 1
            self._bullet = "  " * len(self._lists) + (f"{number}. " if number else "- ")
        elif tag == "tr":
            self._rows.append([])
        elif tag == "code":
            self._text += "'"

    def handle_endtag(self, tag: str) -> None:
        if tag == "code":
            self._text += "'"
        elif tag in ("td", "th"):
            self._rows[-1].append(self._take())
        elif tag in ("p", "li", "pre"):
            self._end_paragraph()
        elif tag in ("ul", "ol"):
            self._lists.pop()
            self._bullet = ""
        elif tag == "table":
            self.lines += _table(self._rows)
            self._rows = []
        if tag in ("p", "ul", "ol", "table") and not self._lists:
            self.lines.append("")


@cache
def sections(game: str) -> list[Section]:
    """Those of a variant's rules, of its game's, and then of the rulings. A game need not have any."""
    file = resources.files("vallum") / "server" / "static" / "rules" / "en" / f"{game}.json"
    found = json.loads(file.read_text("utf-8")) if file.is_file() else []
    return [Section(each["id"], each["title"], each["level"], _PlainText(each["html"]).lines) for each in found]


def section_lines(game: str, place: int) -> list[str]:
    """A section under its heading, with those that are part of it."""
    first, *later = sections(game)[place:]
    lines = [first.title.upper(), *first.lines]
    for section in later:
        if section.level <= first.level:
            break
        lines += [section.title.upper(), *section.lines]
    return lines[:-1]
