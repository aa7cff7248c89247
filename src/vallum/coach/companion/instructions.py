"""What people at a real table must do to their own board, to match the game. It is kept until they tick it off."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from vallum.engine.happenings import Happening
from vallum.engine.match import Match
from vallum.engine.registry import spec_of
from vallum.i18n.catalogue import Catalogue

_ADDING = {"cube-added": "cubes", "legions-added": "legions", "base-added": "base", "sampled": "samples"}
_REMOVING = {"cubes-removed": "cubes", "base-removed": "base", "samples-returned": "samples"} | dict.fromkeys(
    ("legions-removed", "defended", "ambushed"), "legions"
)
_MOVING = {"cubes-moved": "cubes", "legions-moved": "legions"}
_PIECES = tuple(_ADDING.values())
_DAMAGING = ("overflowed", "outbreak-doubled", "turned-away", "corrupt-event-played")
_WORDS = Catalogue("vallum.coach")


@dataclass(frozen=True)
class Instruction:
    """Two of one kind and subject merge into one, or cancel out."""

    kind: str
    subject: Mapping[str, str | int]
    count: int = 1
    """Of pieces to add, or of times to do it. It is negative for pieces to remove, or for something to reverse."""
    path: tuple[str | int, str | int] | None = None
    """Where a pawn or marker stands, and where it is to go."""
    ticked: bool = False

    def reversed(self) -> "Instruction":
        return replace(self, path=(self.path[1], self.path[0])) if self.path else replace(self, count=-self.count)

    def followed_by(self, later: "Instruction") -> "Instruction":
        if self.path and later.path:
            return replace(self, path=(self.path[0], later.path[1]))
        return replace(self, count=self.count + later.count)

    @property
    def changes_nothing(self) -> bool:
        return self.path[0] == self.path[1] if self.path else not self.count

    def text(self, game: str, words: Catalogue) -> str:
        """`words` must extend to this package."""
        kind, args = self.kind, dict(self.subject)
        if self.path:
            args["to"] = self.path[1]
        elif kind in _PIECES:
            kind, args["count"] = f"{kind}-{'added' if self.count > 0 else 'removed'}", abs(self.count)
        text = words.say(_key(game, kind), **args)
        return words.say("instruction.reverse", what=text) if self.count < 0 and self.kind not in _PIECES else text


def _key(game: str, kind: str) -> str:
    """It is empty for what moves no piece."""
    tables = (f"instruction.{game}", f"instruction.{spec_of(game).base_name}", "instruction")
    return next((key for table in tables if (key := f"{table}.{kind}") in _WORDS.entries), "")


def _asked_by(game: str, happening: Happening) -> Iterator[Instruction]:
    kind, args = happening.kind, {name: each for name, each in happening.args.items() if isinstance(each, (str, int))}
    count, total = int(args.get("count", 1)), int(args.get("total", 0))
    place: dict[str, str | int] = {name: args[name] for name in ("city", "colour") if name in args}
    if kind in _MOVING:
        yield Instruction(_MOVING[kind], place | {"city": args["origin"]}, -count)
    if pieces := (_ADDING | _MOVING | _REMOVING).get(kind):
        subject = place if pieces in ("cubes", "samples") else {"city": place["city"]}
        yield Instruction(pieces, subject, -count if kind in _REMOVING else count)
    elif kind == "pawn-moved":
        yield Instruction("pawn", {"seat": args["seat"]}, path=(args["origin"], args["city"]))
    elif kind in ("cube-gained", "cube-lost", "cubes-spent"):
        yield Instruction("reserves", {}, path=(total - 1 if kind == "cube-gained" else total + count, total))
    elif kind in _DAMAGING:
        if kind == "corrupt-event-played":
            yield Instruction("discarded", {"seat": args["seat"], "card": args["card"]})
        yield Instruction("damage", {}, path=(total - 1, total))
    elif _key(game, particular := f"{kind}-{args.get('card', total)}"):
        yield Instruction(particular, args)
    elif _key(game, kind) and count:
        yield Instruction(kind, args)


def _merged(instructions: Iterable[Instruction]) -> tuple[Instruction, ...]:
    """Each stands where it was last changed, so that the newest come last."""
    merged: dict[object, Instruction] = {}
    for each in instructions:
        earlier = merged.pop(key := (each.kind, *sorted(each.subject.items())), None)
        merged[key] = earlier.followed_by(each) if earlier else each
    return tuple(each for each in merged.values() if not each.changes_nothing)


def instructions_for(game: str, happenings: Iterable[Happening]) -> tuple[Instruction, ...]:
    return _merged(each for happening in happenings for each in _asked_by(game, happening))


def instructions_since(game: Match, first: int) -> tuple[Instruction, ...]:
    return instructions_for(game.name, (each for step in game.steps[first:] for each in step.caused))


def brought_up_to_date(
    instructions: Sequence[Instruction], earlier: Match, game: Match, first: int, inferred: Sequence[str] = ()
) -> tuple[Instruction, ...]:
    """The games differ from step `first`. What was done for a step that is now taken back must be reversed.

    `inferred` are the cards that nobody had to enter.
    """
    undone = [each.reversed() for each in reversed(instructions_since(earlier, first))]
    is_undo = len(earlier.steps) > first
    kept = [each for each in instructions if not each.ticked and not (is_undo and each.kind == "inferred")]
    cards = [Instruction("inferred", {"card": card}) for card in inferred]
    return _merged([*kept, *undone, *cards, *instructions_since(game, first)])
