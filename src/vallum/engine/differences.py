"""What a correction changed, as lines of the log."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from vallum.engine.ruleset import Position
from vallum.i18n.catalogue import Argument

Line = tuple[str, dict[str, Argument]]


def changed(before: dict[Any, Any], after: dict[Any, Any], missing: Any = 0) -> Iterator[tuple[Any, Any, Any]]:
    for key in sorted(before | after):
        if (was := before.get(key, missing)) != (now := after.get(key, missing)):
            yield key, was, now


@dataclass(frozen=True)
class Tracks:
    """The simple fields of a game's positions, by how a change to them is told."""

    numbers: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    """One line tells of them all."""

    def differences(self, before: Position, after: Position) -> Iterator[Line]:
        for name, was, now in changed(before, after, None):
            if name in self.numbers:
                yield name, {"was": was, "now": now}
            elif name in self.flags:
                yield f"{name}-{'on' if now else 'off'}", {}
            elif name in self.sets:
                for thing in sorted({*was} ^ {*now}):
                    yield f"{name}-{'on' if thing in now else 'off'}", {"thing": thing}
            elif name in self.seats:
                yield name, {"seat": now}
        if any(before.get(name) != after.get(name) for name in self.effects):
            yield "effects", {}
