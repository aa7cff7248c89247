"""Fall of Rome's own faults: battles, and where the legions stand."""

from collections.abc import Iterator
from typing import cast

from vallum.games.fall_of_rome.rules.board import ROMA, TRIBES
from vallum.games.fall_of_rome.rules.forces import barbarians_in
from vallum.games.fall_of_rome.rules.notation import CITY
from vallum.games.fall_of_rome.rules.state import State
from vallum.games.pandemic_family.review.board import NOTABLE_CHANCE, legions_led_from, threats
from vallum.games.pandemic_family.review.contrast import Contrast, Fault, Playthrough, facts, fault
from vallum.games.pandemic_family.rules.pieces import seats_in
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has

_CHANGES = ("legions-added", "legions-moved", "legions-removed", "pawn-moved", "base-added")


def _end(course: Playthrough) -> State:
    return cast(State, course.end)


def _battles_missed(turn: Contrast) -> Iterator[Fault]:
    played = turn.played
    for battle in facts(turn.better.own, "battle-began"):
        city, dice = battle["city"], battle["count"]
        left = barbarians_in(_end(played), CITY.read(city))
        own = [each["count"] for each in facts(played.own, "battle-began") if each["city"] == city]
        ours, theirs = (
            sum(each["city"] == city for each in facts(course.whole, "battle-began"))
            for course in (played, turn.better)
        )
        stays = left and played.is_complete and not played.changed_later("cubes-removed", city=city)
        if own and dice not in own:
            yield fault(1.5 * abs(dice - own[0]) + 0.6, [city], "dice", city=city, count=own[0], best=dice)
        elif stays and not ours:
            yield fault(1.6 + 0.5 * left, [city], "no-battle", city=city, count=left)
        elif stays and ours < theirs:
            found = fault(1.6 + 0.5 * left, [city], "stops-fighting", city=city, count=left)
            leaving = [each for each in facts(played.own, "pawn-moved") if each["origin"] == city]
            if leaving and leaving[0]["seat"] == battle["seat"]:
                found = fault(found.weight, [city], "withdraws", city=city, count=left, other=leaving[0]["city"])
            yield found


def _needless_battles(turn: Contrast) -> Iterator[Fault]:
    """Only a battle that dice decide ends a stretch, and it is fought on the board as it then stood."""
    if turn.played.stop.task and (battles := turn.played.own[-1].facts("battle-began")):
        city = battles[0]["city"]
        if all(each["city"] != city for each in facts(turn.better.own, "battle-began")):
            count = barbarians_in(cast(State, turn.played.stop), CITY.read(city))
            key = "needless-battle" if turn.better.is_complete else "early-battle"
            yield fault(1.9 / count, [city], key, city=city, count=count)


def _detour(turn: Contrast) -> Iterator[Fault]:
    """Both lines stop at a battle in one city, but the played one has spent more actions on the way."""
    ours, theirs = (facts(course.own[-1:], "battle-began") for course in (turn.played, turn.better))
    left, best = turn.played.stop.actions, turn.better.stop.actions
    if ours and theirs and ours[0]["city"] == theirs[0]["city"] and left < best:
        yield fault(0.05, [ours[0]["city"]], "detour", city=ours[0]["city"], count=left, best=best)


def _raised(turn: Contrast) -> Iterator[Fault]:
    """Not counting those that the faces of dice bring."""
    ours, theirs = (
        sum(each["count"] for each in facts((m for m in course.whole if m.verb != "remove"), "legions-added"))
        for course in (turn.played, turn.better)
    )
    if ours < theirs and turn.played.is_complete:
        yield fault(0.6 + 0.4 * (theirs - ours), [], "few-legions" if ours else "no-legions", count=ours, best=theirs)


def _is_supported(state: State, city: int) -> bool:
    return has(state.bases, city) or bool(seats_in(state, city))


def _lasts(turn: Contrast, city: str) -> bool:
    """Whether no Event that was played later in the turn changed a city's defence."""
    return not (turn.played.changed_later(*_CHANGES, city=city) or turn.played.changed_later(*_CHANGES, origin=city))


def _garrisons(turn: Contrast) -> Iterator[Fault]:
    played, better, struck = _end(turn.played), _end(turn.better), threats(turn, turn.played, overflowing=False)
    for city, name in CITY.names.items():
        if not _lasts(turn, name):
            continue
        ours, theirs = played.legions[city], better.legions[city]
        chance = struck[name].chance if name in struck else 0.0
        stake = (1 + max(played.cubes[city, tribe] for tribe in range(TRIBES)) / 2) * (1.3 if city == ROMA else 1)
        if theirs and not ours:
            key = "invaded" if chance >= NOTABLE_CHANCE else "unguarded"
            found = fault((0.5 + 2 * chance) * stake, [name], key, city=name, best=theirs, chance=chance)
            if how := legions_led_from(turn, name):
                found = fault(found.weight, [name], "and-so", how=how, result=found.remark)
            yield found
        elif ours > 1 and not _is_supported(played, city) and (theirs < ours or _is_supported(better, city)):
            yield fault(0.3 * ours * (1 + 4 * chance), [name], "ambush", city=name, count=ours)
        elif ours < theirs:
            yield fault(0.15 * (theirs - ours) * stake, [name], "garrison", city=name, count=ours, best=theirs)
    seat = turn.start.active
    cities, escort = [CITY[state.pawns[seat]] for state in (played, better)], better.legions[better.pawns[seat]]
    if escort and not played.legions[played.pawns[seat]] and _lasts(turn, cities[0]):
        yield fault(0.5 + 0.2 * min(3, escort), cities, "alone", seat=SEAT[seat], city=cities[0], best=escort)


def faults(turn: Contrast) -> Iterator[Fault]:
    played = turn.played
    yield from _battles_missed(turn)
    yield from _needless_battles(turn)
    yield from _detour(turn)
    yield from _raised(turn)
    if played.is_complete and turn.better.is_complete and not played.end.outcome:
        yield from _garrisons(turn)
