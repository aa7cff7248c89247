"""How many taps it takes to follow a recorded game on a phone, with every seat a person's.

It replays the game at a real table, reads each scene as the page would, and takes the cheapest control that leads to
the recorded position. `first_release` counts by that page's controls instead. Panning and ticking off are not counted.
"""

from dataclasses import dataclass

from vallum.engine.match import Match
from vallum.engine.starting import from_record
from vallum.tables.model import Settings
from vallum.tables.presenting import presenter_of
from vallum.tables.presenting.presenter import option
from vallum.tables.scene import scene
from vallum.tables.table import HOST, Table

_FACETS = ("seat", "city", "colour", "free", "card", "face", "number")
_FEW_CARDS = 12
_FEW_EVENTS = 5


@dataclass
class Taps:
    set_up: int = 0
    entries: int = 0
    """After set-up: for cards and dice, and for ending turns and closing windows."""
    moves: int = 0
    turns: int = 0


def _after(game: Match, moves: list[str]) -> Match:
    later = game.copy()
    for move in moves:
        later.play(move)
    return later


def _leads_to_record(game: Match, moves: list[str], recorded: list[str]) -> bool:
    """A walk may take another way than the recorded one."""
    if len(moves) > len(recorded) or moves[-1] != recorded[len(moves) - 1]:
        return False
    return _after(game, moves).position() == _after(game, recorded[: len(moves)]).position()


def _questions(options: list[dict], move: str, *, first_release: bool) -> int:
    """The page asks for each part in which the options still differ. A city is now chosen, and then confirmed."""
    chosen, taps = next(each for each in options if each["moves"][0] == move), 0
    for facet in _FACETS:
        if len({each.get(facet) for each in options}) > 1:
            options = [each for each in options if each.get(facet) == chosen.get(facet)]
            taps += 2 if facet == "city" and not first_release else 1
    return taps


def _journey(game: Match, shown: dict, recorded: list[str], *, first_release: bool) -> tuple[int, list[str]] | None:
    journeys = shown["controls"]["journeys"]
    fitting = [each for each in journeys if _leads_to_record(game, each["moves"], recorded)]
    if not fitting:
        return None
    way = max(fitting, key=lambda each: len(each["moves"]))
    others = [each for each in journeys if (each["seat"], each["city"]) == (way["seat"], way["city"])]
    taps = (way["seat"] != shown["board"]["active"]) + len(way.get("band", "").split())
    taps += way.get("number", 0) < max(each.get("number", 0) for each in others)
    is_asked = "spends" in way or any("spends" in each and each["cost"] < way["cost"] for each in others)
    fare = recorded[1:2] if len(way.get("spends", ())) > 1 else []
    return taps + 1 + (is_asked or not first_release), way["moves"] + fare


def _card_game_move(game: Match, shown: dict, recorded: list[str], *, first_release: bool) -> tuple[int, list[str]]:
    controls, move = shown["controls"], recorded[0]
    if move == "continue":
        return int(controls["window"]["matters"]), [move]
    if any(each["moves"] == [move] for each in controls["ends"]):
        return 1 + (move != "done" and shown["board"]["actions"] > 0), [move]
    shortcuts = [] if first_release else [each["moves"] for work in shown["shortcuts"] for each in work["choices"]]
    if fitting := [moves for moves in shortcuts if _leads_to_record(game, moves, recorded)]:
        return 1, max(fitting, key=len)
    if journey := _journey(game, shown, recorded, first_release=first_release):
        is_listed = not first_release and any(each["moves"] == journey[1] for each in shown["destinations"])
        return (1, journey[1]) if is_listed else journey
    offers = [(1, each["options"]) for each in controls["buttons"]] + [(0, controls["asked"])]
    offers += [(2, each["options"]) for each in controls["events"].values()]
    opening, options = next(offer for offer in offers if any(each["moves"][0] == move for each in offer[1]))
    asked, chosen = _questions(options, move, first_release=first_release), options[0]
    if chosen["verb"] in ("give", "take", "trade"):
        return opening + 1, [move]
    is_confirmed = not opening or chosen["verb"] == "battle" or chosen.get("price") == len(chosen.get("spends", ()))
    return opening + max(asked, is_confirmed), [move]


def _card_taps(game: Match, entry: list[dict], outcome: dict) -> int:
    """Where many Events can come up, they are behind a button."""
    events = {each.get("card") for each in entry} & {*presenter_of(game.name).facts().get("events", ())}
    return 1 + (outcome.get("card") in events and len(events) > _FEW_EVENTS and len(entry) > _FEW_CARDS)


def _next_use(game: Match, shown: dict, recorded: list[str], *, first_release: bool) -> tuple[int, list[str]]:
    parts = option(game.rules, game.rules.notation.read(recorded[0]))
    if entry := shown["entry"]:
        if first_release:  # the colour was asked first
            return 1 + (len(entry) > _FEW_CARDS and parts["card"] not in ("epidemic", "revolt")), recorded[:1]
        return _card_taps(game, entry, parts), recorded[:1]
    taps = 0
    if shown["next_entry"] and not first_release:
        for outcome in shown["next_entry"]["entry"]:
            if outcome["moves"] == recorded[: len(outcome["moves"])]:
                return _card_taps(game, shown["next_entry"]["entry"], outcome), outcome["moves"]
        taps = int("card" in outcome)  # to put the cards away
    if game.name == "rome-must-fall":
        return 1 + ("number" in parts or parts["verb"] == "glory erase"), recorded[:1]
    more, moves = _card_game_move(game, shown, recorded, first_release=first_release)
    return taps + more, moves


def count_taps(played: Match, *, first_release: bool = False) -> Taps:
    start = from_record(played.record(), manual=True)
    while start.steps:
        start.undo()
    table, taps = Table.around(start, [], Settings(companion=True), {}), Taps(turns=played.position()["turn"])
    steps = [step.notation for step in played.history]
    while recorded := steps[len(table.game.steps) :]:
        game, shown = table.game, scene(table, after=table.stored.revision)
        count, moves = _next_use(game, shown, recorded, first_release=first_release)
        if not shown["board"]["turn"]:
            taps.set_up += count
        elif shown["entry"] or moves[0] in ("end", "continue"):
            taps.entries += count
        else:
            taps.moves += count
        # The first release asked even for a card that was certain.
        table = table.moved(_after(game, moves), (), len(game.steps)) if first_release else table.play(HOST, moves)
    assert table.game.position() == played.position()
    return taps
