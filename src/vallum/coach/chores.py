"""What people at a real table must do to their own board, to match what has happened."""

from collections.abc import Iterable, Iterator

from vallum.core.happenings import Happening
from vallum.core.text import Argument, Catalogue

_SAME_AS = {"defended": "legions-removed", "ambushed": "legions-removed", "turned-away": "overflowed"}
_COUNTED = ("cube-added", "cubes-removed", "legions-added", "legions-removed")
_MARKERS = ("overflowed", "fire-lit", "cube-gained", "cube-lost", "cubes-spent")


def _merged(happenings: Iterable[Happening]) -> Iterable[tuple[str, dict[str, Argument]]]:
    """Pieces of one kind for one city are moved together, and a marker or pawn only to where it ends."""
    chores: dict[object, tuple[str, dict[str, Argument]]] = {}
    for number, each in enumerate(happenings):
        kind, args = _SAME_AS.get(each.kind, each.kind), dict(each.args)
        key: object = number
        if kind in _COUNTED:
            key = kind, args["city"], args.get("colour")
            earlier = chores.get(key, (kind, {"count": 0}))[1]
            args["count"] = int(str(earlier["count"])) + int(str(args.get("count", 1)))
        elif kind in _MARKERS or kind == "pawn-moved":
            kind = "reserves" if kind.startswith("cube") else kind
            chores.pop(key := (kind, args.get("seat")), None)
        chores[key] = kind, args
    return chores.values()


def chores(game: str, happenings: Iterable[Happening], words: Catalogue) -> Iterator[str]:
    """`words` must extend to this package. What moves no piece has no entry there."""
    for kind, args in _merged(happenings):
        if key := next((key for key in (f"chore.{game}.{kind}", f"chore.{kind}") if key in words.entries), None):
            yield words.say(key, **args)
