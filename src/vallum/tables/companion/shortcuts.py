"""Likely moves at a real table, for one tap each: go to Paris, or go there and treat twice."""

from collections.abc import Iterator, Sequence

from vallum.engine.match import Match
from vallum.i18n.vocabulary import SEAT
from vallum.tables.presenting.presenter import option
from vallum.tables.types.companion import Destination, Shortcut, ShortcutChoice
from vallum.tables.types.presenter import Option

MOST_SHORTCUTS = 4
MOST_DESTINATIONS = 12


def _walks(game: Match, journeys: Sequence[Option]) -> dict[str, list[str]]:
    """To each city, with as many legions as can go."""
    position = game.position()
    own = [each for each in journeys if each["seat"] == position["active"] and not each.keys() & {"spends", "band"}]
    own.sort(key=lambda each: (each.get("number", 0), -each["cost"], each["verb"] != "gather"))
    here = position["seats"][SEAT.read(position["active"])]["city"]
    return {each["city"]: each["moves"] for each in own if each["city"] != here} | {here: []}


def _work_at(game: Match, city: str, walk: list[str]) -> Iterator[Shortcut]:
    """Each kind of work has a choice for each number of treatments, or of dice."""
    there = game.copy()
    for move in walk:
        there.play(move)
    offered = [option(game.rules, code) for code in there.legal_codes]
    for each in offered:
        if each["verb"] == "treat":
            trial, (move,), choices = there.copy(), each["moves"], list[ShortcutChoice]()
            while game.rules.notation.read(move) in trial.legal_codes:
                trial.play(move)
                choices.append({"number": len(choices) + 1, "moves": walk + [move] * (len(choices) + 1)})
            yield {"city": city, "verb": "treat", "colour": each["colour"], "choices": choices}
        elif each["verb"] == "recruit" and walk:
            yield {"city": city, "verb": "recruit", "choices": [{"moves": walk + each["moves"]}]}
    if battles := [each for each in offered if each["verb"] == "battle"]:
        choices = [{"number": each["number"], "moves": walk + each["moves"]} for each in battles]
        yield {"city": city, "verb": "battle", "choices": choices}


def destinations(game: Match, journeys: Sequence[Option]) -> list[Destination]:
    """The nearest cities. A direct flight counts as far as two steps, and is left out if a walk is no longer."""
    walks, active = _walks(game, journeys), game.position()["active"]
    found: dict[str, Destination] = {
        city: {"city": city, "moves": walk, "by_card": False} for city, walk in walks.items() if walk
    }
    for each in journeys:
        if each["verb"] == "direct" and each["seat"] == active and len(walks.get(each["city"], ())) not in (1, 2):
            found[each["city"]] = {"city": each["city"], "moves": each["moves"], "by_card": True}
    return sorted(found.values(), key=lambda each: len(each["moves"]) + each["by_card"])[:MOST_DESTINATIONS]


def shortcuts(game: Match, journeys: Sequence[Option]) -> list[Shortcut]:
    """Where the pawn stands, and then the cities with the most cubes for the fewest steps."""
    position = game.position()
    cubes = position["cubes"]
    walks = {city: walk for city, walk in _walks(game, journeys).items() if len(walk) < position["actions"]}
    found: list[Shortcut] = []
    for city in sorted(
        walks, key=lambda city: (bool(walks[city]), len(walks[city]) - sum(cubes.get(city, {}).values()), city)
    ):
        found += _work_at(game, city, walks[city])
        if len(found) >= MOST_SHORTCUTS:
            break
    return found[:MOST_SHORTCUTS]
