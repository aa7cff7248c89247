"""What the boards of the two Pandemic games share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from vallum.cli.words import columns, definitions, wrap
from vallum.engine.odds import Effect, Odds
from vallum.engine.ruleset import Position
from vallum.i18n.catalogue import Catalogue

_LIKELIEST_CARDS = 24


def letter(colour: str) -> str:
    return "K" if colour == "black" else colour[0].upper()


def side_by_side(stacks: Sequence[Sequence[str]], width: int) -> list[str]:
    return [" | ".join(cell.ljust(width) for cell in row).rstrip() for row in zip_longest(*stacks, fillvalue="")]


class CardGameBoard(ABC):
    key: str
    """The game's table in the catalogue."""
    cities: Mapping[str, Mapping[str, Any]]
    threat: str
    """What the position calls the Infection or Barbarian deck."""

    def __init__(self, words: Catalogue) -> None:
        self.words = words

    @abstractmethod
    def colour_of(self, card: str) -> str | None:
        """`None` for an Event."""

    def steps_from_pawn(self, position: Position) -> dict[str, int]:
        start = position["seats"][int(position["active"][1:]) - 1]["city"]
        steps, frontier = ({start: 0}, [start]) if start else ({}, [])
        for city in frontier:
            for neighbour in self.cities[city]["neighbours"]:
                if neighbour not in steps:
                    steps[neighbour] = steps[city] + 1
                    frontier.append(neighbour)
        return steps

    def cell(self, position: Position, city: str, label: str, pieces: str, width: int) -> str:
        """A city's label, with its pieces on the right. On a crowded city the label gives way."""
        cubes = position["cubes"].get(city, {})
        pawns = "".join(str(n) for n, seat in enumerate(position["seats"], start=1) if seat["city"] == city)
        spelled = "".join(letter(colour) * count for colour, count in cubes.items())
        if len(spelled) > 5:
            spelled = "".join(f"{letter(colour)}{count}" for colour, count in cubes.items())
        right = " ".join(filter(None, [spelled, pieces + (f"@{pawns}" if pawns else "")]))
        room = max(width - len(right) - bool(right), 0)
        return (label[:room].ljust(room) + (f" {right}" if right else "")).rstrip()

    def cards(self, cards: Sequence[str]) -> str:
        by_colour: dict[str | None, list[str]] = {}
        for card in cards:
            by_colour.setdefault(self.colour_of(card), []).append(self.words.name(card.partition("/")[0]))
        events = by_colour.pop(None, [])
        groups = [f"{letter(str(colour))}: {', '.join(names)}" for colour, names in by_colour.items()]
        return "  ".join([*groups, *(f"[{event}]" for event in events)]) or self.words.say("board.no-cards")

    def seats(self, position: Position) -> list[str]:
        rows = []
        for number, seat in enumerate(position["seats"], start=1):
            hand = seat["hand"]
            held = self.words.say("board.hidden", count=seat["hand_size"]) if hand is None else self.cards(hand)
            if seat.get("stored"):
                held += "  " + self.words.say("board.stored", card=seat["stored"])
            if position.get("treasury") is not None and number > 1:
                held = self.words.say("board.shared-hand")
            mark = ">" if position["active"] == f"p{number}" and position["turn"] else " "
            rows.append((f"{mark}p{number} {self.words.name(seat['role'])}", held))
        if position.get("treasury") is not None:
            rows.append((" " + self.words.say("board.treasury"), self.cards(position["treasury"])))
        width = max(len(who) for who, _ in rows) + 2
        return [line for who, held in rows for line in wrap(who.ljust(width) + held, width)]

    def house_rules(self, position: Position) -> list[str]:
        """Those that bear on a move, as sentences."""
        limit = position.get("hand_limit")
        return [self.words.say("board.hand-limit", limit=limit)] if limit else []

    def deck_size(self, position: Position) -> int:
        return sum(pile["cards"] for pile in position["piles"]) + bool(position.get("top"))

    def map(self, position: Position) -> list[str]:
        def links(city: str) -> str:
            return ", ".join(map(self.words.name, self.cities[city]["neighbours"]))

        return definitions([(self.words.name(city), links(city)) for city in sorted(self.cities)])

    def piles(self, position: Position) -> list[str]:
        say, deck = self.words.say, position[f"{self.threat}_deck"]
        sizes = [f"{pile['cards']}{'!' if any(v is True for v in pile.values()) else ''}" for pile in position["piles"]]
        rows = [
            (say("piles.player-deck"), say(f"{self.key}.piles", sizes=tuple(sizes))),
            *self.more_piles(position),
            (say("piles.player-discards"), self.cards(position["discard"])),
            (say(f"{self.key}.discards"), self.cards(position[f"{self.threat}_discard"])),
            *((say("piles.group", number=n), self.cards(group)) for n, group in enumerate(deck, start=1)),
            (say("piles.removed"), self.cards(position[f"{self.threat}_removed"])),
        ]
        if "events" in position:
            rows.append((say("piles.chosen-events"), self.cards(position["events"])))
        return definitions(rows)

    def more_piles(self, position: Position) -> list[tuple[str, str]]:
        """What else is known of the Player deck, each with its label."""
        return []

    def consequence(self, card: str, effect: Effect, position: Position) -> str:
        parts = []
        if effect.city and effect.city != card.partition("/")[0]:
            parts.append(self.words.say("odds.strikes", city=effect.city))
        if effect.loses:
            parts.append(self.words.say("odds.loses"))
        elif effect.overflows:
            parts.append(self.words.say(f"{self.key}.overflows", count=len(effect.overflows)))
            parts += [self.words.say("odds.at-roma", count=effect.turned_away)] if effect.turned_away else []
        else:
            parts += [
                self.words.entries[key]
                for each in effect.happenings
                if (key := f"odds.{each.kind}") in self.words.entries
            ]
        return ", ".join(parts)

    def odds(self, odds: Odds, position: Position) -> list[str]:
        """The likeliest cards, and every one that would overflow a city or advance Decline."""
        possible = sorted(((card, it) for card, it in odds.cards.items() if it.from_top), key=lambda c: -c[1].from_top)
        listed = [
            (card, it)
            for n, (card, it) in enumerate(possible)
            if n < _LIKELIEST_CARDS or it.effect.overflows or it.effect.turned_away
        ]
        lines = [self.words.say(f"{self.key}.crisis", chance=odds.crisis)]
        if listed:
            lines.append(self.words.say("odds.cards"))
            lines += columns(
                [
                    f"{it.from_top:6.1%} {self.words.name(card)}: {self.consequence(card, it.effect, position)}"
                    for card, it in listed
                ]
            )
        if others := [it.from_top for card, it in possible if (card, it) not in listed]:
            lines.append(self.words.say("odds.others", count=len(others), chance=max(others)))
        for dice, outcomes in odds.battles.items():
            lines.append(self.words.say("odds.battle", count=dice))
            lines += columns(
                [f"{each.chance:6.1%} " + self.words.say("odds.result", **vars(each)) for each in outcomes]
            )
        return lines
