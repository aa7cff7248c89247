"""What is sent only to the companion of a real table."""

from typing import NotRequired

from vallum.tables.types import GameName, Shape
from vallum.tables.types.presenter import Option


class Outcome(Option):
    """A card or die that may have come up."""

    chance: float


class NextEntry(Shape):
    """What may be entered already, though the turn has yet to end or a window to close."""

    prompt: str
    entry: list[Outcome]
    has_other_moves: bool


class InstructionLine(Shape):
    text: str
    ticked: bool


class ShortcutChoice(Shape):
    number: NotRequired[int]
    moves: list[str]


class Shortcut(Shape):
    city: str
    verb: str
    colour: NotRequired[str]
    choices: list[ShortcutChoice]


class Destination(Shape):
    city: str
    moves: list[str]
    by_card: bool


class CompanionPart(Shape, total=False):
    instructions: list[InstructionLine]
    entry: list[Outcome] | None
    next_entry: NextEntry | None
    shortcuts: list[Shortcut]
    destinations: list[Destination]
    bot_waits: bool


class DeckCard(Shape):
    card: str
    layer: int | None
    next_step: float
    after_crisis: float


class DeckSetting(Shape):
    name: str
    value: str
    values: list[str]


class DeckView(Shape):
    """A deck that is followed without the rest of its game."""

    game: GameName
    revision: int
    entries: list[str]
    rate: int
    crises: int
    cards: list[DeckCard]
    possible: dict[str, list[str]]
    """For each kind of entry, the cards that it may name."""
    next_kind: str
    settings: list[DeckSetting]
