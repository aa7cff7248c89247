"""What happened, in words."""

from collections.abc import Iterable

from vallum.cli.words import wrap
from vallum.core.game import Game
from vallum.core.happenings import Happening

# Each of these begins a new line, and what it causes follows on that line.
_LEADS = frozenset({"turn-began", "crisis-began", "card-turned", "attacked", "won", "lost"})


def narrate(happenings: Iterable[Happening], *, compact: bool = False) -> list[str]:
    paragraphs: list[list[str]] = [[]]
    for happening in happenings:
        if happening.kind in _LEADS and not compact:
            paragraphs.append([])
        paragraphs[-1].append(str(happening))
    return [line for sentences in paragraphs for line in wrap(" ".join(sentences), 2)]


def transcript(game: Game) -> list[str]:
    """Each move, followed by all that came of it and of the chance steps after it."""
    passages: list[tuple[str, list[Happening]]] = [("", [])]
    for step in game.history:
        if step.seat:
            passages.append((f"{step.seat}> {step.notation}", []))
        passages[-1][1].extend(step.happenings)
    return [line for move, caused in passages for line in [*wrap(move), *narrate(caused)]]
