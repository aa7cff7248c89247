"""At a real table, a walk and the work at its end are entered together: go to Paris, and treat twice."""

from collections.abc import Iterator, Sequence

from vallum.core.game import Game
from vallum.core.words import SEAT
from vallum.server.games.presenter import Json, option

MOST_SHORTCUTS = 6


def _walks(game: Game, journeys: Sequence[Json]) -> dict[str, list[str]]:
    """To each city, with as many legions as can go."""
    position = game.position()
    own = [each for each in journeys if each["seat"] == position["active"] and not each.keys() & {"spends", "band"}]
    own.sort(key=lambda each: (each.get("number", 0), -each["cost"], each["verb"] != "gather"))
    here = position["seats"][SEAT.read(position["active"])]["city"]
    return {each["city"]: each["moves"] for each in own if each["cost"] < position["actions"]} | {here: []}


def _work_at(game: Game, walk: list[str]) -> Iterator[Json]:
    """Each kind of work has a choice for each number of treatments, or of dice."""
    there = game.copy()
    for move in walk:
        there.play(move)
    offered = [option(game._rules, code) for code in there._legal_codes]
    for each in offered:
        if each["verb"] == "treat":
            trial, (move,), choices = there.copy(), each["moves"], list[Json]()
            while game._rules.notation.read(move) in trial._legal_codes:
                trial.play(move)
                choices.append({"number": len(choices) + 1, "moves": walk + [move] * (len(choices) + 1)})
            yield {"verb": "treat", "colour": each["colour"], "choices": choices}
        elif each["verb"] == "recruit" and walk:
            yield {"verb": "recruit", "choices": [{"moves": walk + each["moves"]}]}
    if battles := [each for each in offered if each["verb"] == "battle"]:
        choices = [{"number": each["number"], "moves": walk + each["moves"]} for each in battles]
        yield {"verb": "battle", "choices": choices}


def shortcuts(game: Game, journeys: Sequence[Json]) -> list[Json]:
    """Where the pawn stands, and then the cities with the most cubes for the fewest steps."""
    cubes, walks = game.position()["cubes"], _walks(game, journeys)
    found: list[Json] = []
    for city in sorted(
        walks, key=lambda city: (bool(walks[city]), len(walks[city]) - sum(cubes.get(city, {}).values()), city)
    ):
        found += [work | {"city": city} for work in _work_at(game, walks[city])]
        if len(found) >= MOST_SHORTCUTS:
            break
    return found[:MOST_SHORTCUTS]
