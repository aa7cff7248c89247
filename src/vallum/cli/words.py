"""The terminal's catalogue, and the fitting of text to its screen."""

import textwrap
from collections.abc import Sequence
from functools import cache
from typing import Any

from vallum.engine.registry import spec_of
from vallum.engine.ruleset import Ruleset
from vallum.i18n.catalogue import Catalogue

WIDTH = 100
HEIGHT = 40

WORDS = Catalogue("vallum.cli")


@cache
def words_for(rules: Ruleset[Any]) -> Catalogue:
    """A variant's add to its game's."""
    words = rules.catalogue.extended("vallum.cli")
    for name in dict.fromkeys((rules.spec.base_name, rules.name)):
        if own := spec_of(name).load("terminal_words"):
            words = words.extended(own.__name__)
    return words


def wrap(text: str, indent: int = 0) -> list[str]:
    """Lines that fit the screen; those after the first are indented."""
    return textwrap.wrap(text, WIDTH - 1, subsequent_indent=" " * indent, break_on_hyphens=False)


def definitions(terms: Sequence[tuple[str, str]]) -> list[str]:
    """Two columns: a term, and what it means."""
    width = max((len(term) for term, _ in terms), default=0) + 4
    return [line for term, meaning in terms for line in wrap(f"  {term}".ljust(width) + meaning, width)]


def columns(cells: Sequence[str]) -> list[str]:
    """As few lines as hold the cells, which read downward."""
    for height in range(1, len(cells) + 1):
        stacks = [cells[start : start + height] for start in range(0, len(cells), height)]
        widths = [max(map(len, stack)) + 2 for stack in stacks]
        if sum(widths) <= WIDTH + 1 or len(stacks) == 1:
            padded = [[cell.ljust(width) for cell in stack] for stack, width in zip(stacks, widths, strict=True)]
            return ["".join(stack[row] for stack in padded if row < len(stack)).rstrip() for row in range(height)]
    return []
