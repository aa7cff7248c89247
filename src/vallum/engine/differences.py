"""What a correction changed, as lines of the log."""

from collections.abc import Iterator
from typing import Any

from vallum.engine.happenings import Happening
from vallum.engine.ruleset import Position, Ruleset
from vallum.i18n.catalogue import Argument
from vallum.i18n.vocabulary import SEAT

Line = tuple[str, dict[str, Argument]]

_NUMBERS = ("turn", "actions", "outbreaks", "epidemics", "decline", "revolts", "hidden_events", "red_dice", "fires")
_FLAGS = ("power_used", "quiet_night", "caput_mundi")
_SETS = ("stations", "forts", "cured", "eradicated", "allies", "abilities")
_EFFECTS = ("cards_spared", "chosen_dice", "battle_toll")


def differences(rules: Ruleset[Any], before: Position, after: Position) -> Iterator[Happening]:
    yield rules.happening_reader.happening("corrected", {})
    lines = _of_a_table(before, after) if "seats" in before else _of_a_sheet(before, after)
    for kind, args in (*lines, *_of_tracks(before, after)):
        yield rules.happening_reader.happening(f"corrected-{kind.replace('_', '-')}", args)


def _changed(before: dict[Any, Any], after: dict[Any, Any], missing: Any = 0) -> Iterator[tuple[Any, Any, Any]]:
    for key in sorted(before | after):
        if (was := before.get(key, missing)) != (now := after.get(key, missing)):
            yield key, was, now


def _of_tracks(before: Position, after: Position) -> Iterator[Line]:
    for name, was, now in _changed(before, after, None):
        if name in _NUMBERS:
            yield name, {"was": was, "now": now}
        elif name in _FLAGS:
            yield f"{name}-{'on' if now else 'off'}", {}
        elif name in _SETS:
            for thing in sorted({*was} ^ {*now}):
                yield f"{name}-{'on' if thing in now else 'off'}", {"thing": thing}
        elif name == "active":
            yield name, {"seat": now}
    if any(before.get(name) != after.get(name) for name in _EFFECTS):
        yield "effects", {}


def _of_a_sheet(before: Position, after: Position) -> Iterator[Line]:
    for tracker, was, now in _changed(before["lost"], after["lost"]):
        yield "marks", {"tracker": tracker, "was": was, "now": now}
    if before["cubes"] != after["cubes"]:
        yield "reserves", {"was": before["cubes"], "now": after["cubes"]}


def _of_a_table(before: Position, after: Position) -> Iterator[Line]:
    for number, (was, now) in enumerate(zip(before["seats"], after["seats"], strict=True)):
        if was["role"] != now["role"]:
            yield "role", {"number": number + 1, "was": was["role"], "now": now["role"]}
        if was["city"] != now["city"]:
            yield "pawn", {"seat": SEAT[number], "was": was["city"], "now": now["city"]}
    for city, earlier, cubes in _changed(before["cubes"], after["cubes"], {}):
        for colour, was, now in _changed(earlier, cubes):
            yield "cubes", {"city": city, "colour": colour, "was": was, "now": now}
    for city, was, now in _changed(before.get("legions", {}), after.get("legions", {})):
        yield "legions", {"city": city, "was": was, "now": now}
    for card, _, place in _changed(_player_cards(before), _player_cards(after), "out"):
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
    return places | ({position["top"]: "top"} if position.get("top") not in (None, "revolt") else {})


def _of_threat_cards(before: Position, after: Position, name: str) -> Iterator[Line]:
    def places(position: Position) -> dict[str, str]:
        found = dict.fromkeys(position[f"{name}_discard"], "discard")
        return found | dict.fromkeys(position[f"{name}_removed"], "out")

    moved = {card: place for card, _, place in _changed(places(before), places(after), "deck")}
    yield from ((f"{name}-card", {"card": card, "place": place}) for card, place in moved.items())

    def layers(position: Position) -> list[set[str]]:
        return [rest for layer in position[f"{name}_deck"] if (rest := {*layer} - {*moved})]

    if layers(before) != layers(after):
        yield f"{name}-order", {}
