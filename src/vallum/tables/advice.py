"""Hints and the team's chances, as the page shows them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from vallum.bots.calibration import is_untrained
from vallum.bots.planner import Constraints
from vallum.coach.hints import Hint, hints, team_chance
from vallum.coach.plans import WholeMove
from vallum.coach.remarks import spoken
from vallum.coach.searcher import Searcher
from vallum.engine.codes import kind_of
from vallum.engine.happenings import Happening
from vallum.engine.ruleset import Position, Ruleset
from vallum.games.pandemic_family.rules.state import Verb
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import SEAT
from vallum.tables.presenting.presenter import option
from vallum.tables.scene import words_of
from vallum.tables.table import Table
from vallum.tables.types.advice import Advice, HintMark, Hints, HintStep, HintView, TeamChance

_LISTED: dict[int, str] = {Verb.PAY: "pay", Verb.ORDER: "order"}
_MARKED = ("cubes-removed", "base-added", "legions-added", "battle-began", "pawn-placed")


def in_words(rules: Ruleset[Any], words: Catalogue, codes: Sequence[int], player: str) -> str:
    """One step, or a run of those that are `_LISTED`."""
    parts: dict[str, Any] = {name: value for name, value in option(rules, codes[0]).items() if name != "moves"}
    verb, _, rest = parts.pop("verb").partition(" ")
    if "treasury" in parts:
        parts["seat"] = parts.pop("treasury")
    if len(codes) > 1:
        parts["card"] = tuple(option(rules, code)["card"] for code in codes)
    if "band" in parts:
        parts["band"] = tuple(parts["band"].split())
    if verb == "play" and "card" in parts:  # the Event's own name goes there
        parts["recovered"] = parts.pop("card")
    if rest:
        parts["card" if verb == "play" else "three"] = rest
    template = words.entries[f"step.{verb}"]
    if verb == "play" and "seat" in parts:
        parts["passenger"] = parts.pop("seat")
        parts |= {name: parts.pop(name) for name in ("role", "recovered") if name in parts}  # what that seat does
    extras = [f"step-with.{name}" for name, value in parts.items() if value and f"{{{name}" not in template]
    return words.say("between.words").join(words.say(key, player=player, **parts) for key in (f"step.{verb}", *extras))


def move_in_words(rules: Ruleset[Any], words: Catalogue, move: WholeMove) -> str:
    steps = enumerate(zip(move.codes, move.seats, strict=True))
    runs = (list(run) for _, run in groupby(steps, lambda step: _LISTED.get(kind_of(step[1][0]), str(step[0]))))
    return words.say("between.items").join(
        in_words(rules, words, [code for _, (code, _) in run], SEAT[run[0][1][1]]) for run in runs
    )


def _marks(happenings: Sequence[Happening], pawn: str) -> Iterator[HintMark]:
    """What to draw: arrows for pawns, and else a mark where the move has its effect."""
    moved: list[Mapping[str, Any]] = [each.args for each in happenings if each.kind == "pawn-moved"]
    yield from (HintMark(origin=args["origin"], city=args["city"]) for args in moved)
    cities = {str(each.args["city"]): None for each in happenings if each.kind in _MARKED}
    if (
        not moved
        and not cities
        and any(each.kind in ("passed", "settled", "deposited", "withdrawn") for each in happenings)
    ):
        cities = {pawn: None}
    yield from (HintMark(city=city) for city in cities if all(args["city"] != city for args in moved))


def shown_hint(table: Table, hint: Hint, position: Position) -> HintView:
    rules, words = table.game.rules, words_of(table)
    active, steps = position["active"], list[HintStep]()
    pawn = position["seats"][SEAT.read(active)]["city"]
    for move in hint.plan.moves:
        marks = list(_marks(move.happenings, pawn))
        steps.append(
            {
                "moves": list(map(rules.notation.write, move.codes)),
                "text": move_in_words(rules, words, move),
                "marks": marks,
            }
        )
        for each in move.happenings:
            pawn = each.args["city"] if each.kind == "pawn-moved" and each.args["seat"] == active else pawn
    later = [in_words(rules, words, [code], active) for code in hint.plan.after_dice if _is_action(rules, code)]
    return {"chance": hint.plan.chance, "summary": spoken(words, hint.summary), "steps": steps, "after_dice": later}


def _is_action(rules: Ruleset[Any], code: int) -> bool:
    return option(rules, code)["verb"].split()[0] not in ("end", "play", "consult")


def _advice(table: Table, shallow: bool) -> Advice:
    return {"revision": table.stored.revision, "shallow": shallow, "untrained": is_untrained(table.game)}


def hints_for(
    adviser: Searcher, table: Table, constraints: Constraints | None = None, *, seen: int | None = None
) -> Hints:
    found, shallow = hints(adviser, table.game, constraints, seen=seen)
    shown = [shown_hint(table, hint, table.game.position()) for hint in found]
    return {**_advice(table, shallow), "hints": shown}


def chance_for(adviser: Searcher, table: Table, *, seen: int | None = None) -> TeamChance:
    chance, shallow = team_chance(adviser, table.game, seen=seen)
    return {**_advice(table, shallow), "chance": chance}
