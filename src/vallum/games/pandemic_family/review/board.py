"""Faults in the board that a turn leaves: cities that may overflow, an open way to Roma, and needless cubes."""

from collections.abc import Iterator
from typing import NamedTuple

from vallum.coach.remarks import Remark
from vallum.engine.odds import Effect
from vallum.games.pandemic_family.review.contrast import Contrast, Fault, Playthrough, facts, fault
from vallum.jit.bits import mask_of

NOTABLE_CHANCE = 0.05
_CUBE_WEIGHTS = (0.0, 0.4, 1.0, 2.0)  # by how many of the colour are left


class Threat(NamedTuple):
    chance: float
    """That this turn's threat step turns a card that strikes the city, as the board stands."""
    effects: list[Effect]


def threats(turn: Contrast, course: Playthrough, *, overflowing: bool) -> dict[str, Threat]:
    """By city. There are none once the turn is over, or if an Event played later in it may have changed them."""
    state, cards = course.end, dict[str, dict[int, Effect]]()
    if state.outcome or state.turn != turn.start.turn or course.changed_later("event-played", "corrupt-event-played"):
        return {}
    for card, odds in turn.rules.odds(state).cards.items():
        if odds.from_top and odds.effect.city and (odds.effect.overflows or not overflowing):
            cards.setdefault(odds.effect.city, {})[turn.rules.words.threat.read(card)] = odds.effect
    return {
        city: Threat(turn.rules.chance_from_top(state, mask_of(effects)), list(effects.values()))
        for city, effects in cards.items()
    }


def legions_led_from(turn: Contrast, city: str) -> Remark | None:
    """The move that took a city's legions away, if it was the last to change their number."""
    played = turn.played
    kinds = ("legions-moved", "legions-added", "legions-removed", "battle-began")
    changes = [each for each in facts(played.own, *kinds) if city in (each["city"], each.get("origin"))]
    if changes and changes[-1].get("origin") == city and not played.then:
        return Remark("how.leads", {key: changes[-1][key] for key in ("count", "origin", "city")})
    return None


def _dangers(turn: Contrast) -> Iterator[Fault]:
    ours, theirs = (threats(turn, course, overflowing=True) for course in (turn.played, turn.better))
    for city, (chance, effects) in ours.items():
        added = chance - (theirs[city].chance if city in theirs else 0)
        if added >= NOTABLE_CHANCE:
            is_fatal = all(effect.loses for effect in effects)
            harm = 6 if is_fatal else min(3, max(len(effect.overflows) for effect in effects))
            key = f"{turn.game}.{'fatal' if is_fatal else 'danger'}"
            found = fault(2 + 6 * added * harm, [city], key, city=city, chance=chance)
            if how := legions_led_from(turn, city):
                found = fault(found.weight, [city], "and-so", how=how, result=found.remark)
            yield found


def _roma_reached(turn: Contrast) -> Iterator[Fault]:
    """Under Caput Mundi, a barbarian that would enter Roma advances Decline instead."""
    ours, theirs = (threats(turn, course, overflowing=False).get("roma") for course in (turn.played, turn.better))
    if ours and all(effect.turned_away for effect in ours.effects):
        added = ours.chance - (theirs.chance if theirs else 0)
        if added >= NOTABLE_CHANCE:
            harm = 6 if all(effect.loses for effect in ours.effects) else 1
            yield fault(2 + 6 * added * harm, ["roma"], f"{turn.game}.roma-reached", chance=ours.chance)


def _cubes(turn: Contrast) -> Iterator[Fault]:
    played, better, words = turn.played, turn.better.end, turn.rules.words
    for city, name in words.city.names.items():
        for colour, colour_name in words.colour.names.items():
            ours, theirs = played.end.cubes[city, colour], better.cubes[city, colour]
            if ours > theirs and not played.changed_later("cubes-removed", city=name):
                weight = _CUBE_WEIGHTS[ours] + 0.2 * (ours - theirs - 1)
                yield fault(
                    weight, [name], f"{turn.game}.cubes", city=name, colour=colour_name, count=ours, best=theirs
                )
    for each in turn.omitted("eradicated", by="colour"):
        yield fault(4, [each["colour"]], "uneradicated", colour=each["colour"])


def faults(turn: Contrast) -> Iterator[Fault]:
    if turn.played.is_complete and not turn.played.end.outcome:
        yield from _dangers(turn)
        yield from _roma_reached(turn)
        yield from _cubes(turn)
