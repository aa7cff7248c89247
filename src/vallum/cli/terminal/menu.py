"""The numbered list of moves. Where there are too many, those that begin alike share a number."""

from collections.abc import Sequence
from dataclasses import dataclass

from vallum.cli.words import columns

_MOST_ENTRIES = 24


@dataclass(frozen=True)
class Entry:
    moves: tuple[str, ...]

    @property
    def shared_words(self) -> list[str]:
        shared = []
        for words in zip(*map(str.split, self.moves), strict=False):
            if len(set(words)) > 1:
                break
            shared.append(words[0])
        return shared

    @property
    def label(self) -> str:
        return self.moves[0] if len(self.moves) == 1 else " ".join([*self.shared_words, "..."])

    def opened(self) -> list["Entry"]:
        depth = len(self.shared_words)
        groups: dict[tuple[str, ...], list[str]] = {}
        for move in self.moves:
            groups.setdefault(tuple(move.split()[: depth + 1]), []).append(move)
        return [Entry(tuple(group)) for group in groups.values()]


def _lines(entries: Sequence[Entry]) -> list[str]:
    return columns([f"{number:>2} {entry.label}" for number, entry in enumerate(entries, start=1)])


class Menu:
    def __init__(self, moves: Sequence[str], height: int) -> None:
        """Open the smallest groups first, those of one verb together, while the list fits in `height` lines."""
        self.moves = tuple(moves)
        self.entries = Entry(self.moves).opened()
        while groups := [entry for entry in self.entries if len(entry.moves) > 1]:
            family = min(groups, key=lambda entry: len(entry.opened())).shared_words
            alike = [each for each in groups if each.shared_words[:1] == family[:1] and family[0] != "play"]
            opening = alike or [each for each in groups if each.shared_words == family]
            wider = [part for each in self.entries for part in (each.opened() if each in opening else [each])]
            if len(wider) > _MOST_ENTRIES or len(_lines(wider)) > height:
                break
            self.entries = wider
        self.lines = _lines(self.entries)
