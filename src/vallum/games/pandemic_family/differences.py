"""What a correction changed among a card game's pieces and cards, as lines of the log."""

from collections.abc import Iterator

from vallum.engine.differences import Line, changed
from vallum.engine.ruleset import Position
from vallum.i18n.vocabulary import SEAT


def differences(before: Position, after: Position) -> Iterator[Line]:
    for number, (was, now) in enumerate(zip(before["seats"], after["seats"], strict=True)):
        if was["role"] != now["role"]:
            yield "role", {"number": number + 1, "was": was["role"], "now": now["role"]}
        if was["city"] != now["city"]:
            yield "pawn", {"seat": SEAT[number], "was": was["city"], "now": now["city"]}
    for city, earlier, cubes in changed(before["cubes"], after["cubes"], {}):
        for colour, was, now in changed(earlier, cubes):
            yield "cubes", {"city": city, "colour": colour, "was": was, "now": now}
    for city, was, now in changed(before.get("legions", {}), after.get("legions", {})):
        yield "legions", {"city": city, "was": was, "now": now}
    for card, _, place in changed(_player_cards(before), _player_cards(after), "out"):
        if place in SEAT.names.values():
            yield "hand", {"card": card, "seat": place}
        else:
            yield "card", {"card": card, "place": place}
    if _crises_left(before) != _crises_left(after):
        kind = "revolts-left" if "revolts" in after else "epidemics-left"
        yield kind, {"was": _crises_left(before), "now": _crises_left(after)}
    elif before["piles"] != after["piles"]:
        yield "piles", {"now": sum(pile["cards"] for pile in after["piles"])}
    yield from _of_threat_cards(before, after, "infection" if "infection_deck" in after else "barbarian")


def _crises_left(position: Position) -> int:
    piles = sum(pile.get("epidemic", False) or pile.get("revolt", False) for pile in position["piles"])
    return int(piles + (position.get("top") == "revolt"))


def _player_cards(position: Position) -> dict[str, str]:
    places = dict.fromkeys([*position["unseen"], *position.get("unseen_events", ())], "deck")
    for number, seat in enumerate(position["seats"]):
        places |= dict.fromkeys(seat["hand"], SEAT[number] if position.get("treasury") is None else "shared")
        places |= {seat["stored"]: "stored"} if seat.get("stored") else {}
    for place in ("discard", "treasury"):
        places |= dict.fromkeys(position.get(place) or (), place)
    places |= {"commercial-travel-ban": "table"} if position.get("travel_ban") else {}
    return places | ({position["top"]: "top"} if position.get("top") not in (None, "revolt") else {})


def _of_threat_cards(before: Position, after: Position, name: str) -> Iterator[Line]:
    def places(position: Position) -> dict[str, str]:
        found = dict.fromkeys(position[f"{name}_discard"], "discard")
        return found | dict.fromkeys(position[f"{name}_removed"], "out")

    moved = {card: place for card, _, place in changed(places(before), places(after), "deck")}
    yield from ((f"{name}-card", {"card": card, "place": place}) for card, place in moved.items())

    def layers(position: Position) -> list[set[str]]:
        return [rest for layer in position[f"{name}_deck"] if (rest := {*layer} - {*moved})]

    if layers(before) != layers(after):
        yield f"{name}-order", {}
