"""What happened, in words."""

from collections.abc import Iterable
from itertools import pairwise

from vallum.cli.words import wrap
from vallum.engine.happenings import Happening
from vallum.engine.match import Match

# Each of these begins a new line, and what it causes follows on that line.
_LEADS = frozenset({"turn-began", "crisis-began", "mutation-began", "card-turned", "attacked", "won", "lost"})
_DEALS = ("dealt", "dealt-to-share")


def _is_superseded(happening: Happening, following: Happening | None) -> bool:
    """Of several cubes in a row for one city, only the last needs telling."""
    if following is None or not happening.kind == following.kind == "cube-added":
        return False
    return all(happening.args[key] == following.args[key] for key in ("city", "colour"))


def narrate(happenings: Iterable[Happening], *, compact: bool = False) -> list[str]:
    """`compact` runs the lines together, and leaves out the deal, which the hands show anyway."""
    paragraphs: list[list[str]] = [[]]
    for happening, following in pairwise([*happenings, None]):
        if happening is None or _is_superseded(happening, following) or (compact and happening.kind in _DEALS):
            continue
        if happening.kind in _LEADS and not compact:
            paragraphs.append([])
        paragraphs[-1].append(str(happening))
    return [line for sentences in paragraphs for line in wrap(" ".join(sentences), 2)]


def transcript(game: Match) -> list[str]:
    """Each move, followed by all that came of it and of the chance steps after it."""
    passages: list[tuple[str, list[Happening]]] = [("", [])]
    for number, step in enumerate(game.history):
        if step.is_correction:
            passages.append(("", []))
        elif step.seat:
            passages.append((f"{game.actor_of(number)}> {step.notation}", []))
        passages[-1][1].extend(step.happenings)
    return [line for move, caused in passages for line in [*wrap(move), *narrate(caused)]]
