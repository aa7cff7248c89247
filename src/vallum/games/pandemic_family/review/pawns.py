"""Faults in where a pawn is left: what it is too far from."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from vallum.bots.network.collecting import set_cards
from vallum.coach.remarks import Remark
from vallum.games.pandemic_family.review.contrast import Contrast, Fault, fault
from vallum.games.pandemic_family.rules.state import ACTIONS_A_TURN, CUBE_LIMIT, CardGameState
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import bit, has, mask_of, members

_TRADERS = ("researcher", "mercator")


class Goal(NamedTuple):
    weight: float
    words: Remark
    cities: Callable[[CardGameState], int]


def _steps(turn: Contrast, state: CardGameState, seat: int, cities: int) -> int:
    """By moves that cost no card: drives and shuttle flights, or marches and the Praefectus Classis's voyages."""
    neighbours, linked = turn.geography.neighbours, turn.geography.linked(state, seat)
    reached, steps = bit(state.pawns[seat]), 0
    while not reached & cities:
        for city in members(reached):
            reached |= neighbours[city] | (linked if has(linked, city) else 0)
        steps += 1
    return steps


def _holding(colours: range, count: int, state: CardGameState) -> int:
    present = {city for colour in colours for city in members(state.present[colour])}
    return mask_of(city for city in present if any(state.cubes[city, colour] >= count for colour in colours))


def _fixed(city: int, state: CardGameState) -> int:
    return bit(city)


def _pawn(seat: int, state: CardGameState) -> int:
    return bit(state.pawns[seat])


def _bases(state: CardGameState) -> int:
    return state.bases


def _goals_of_cards(turn: Contrast, seat: int) -> Iterator[Goal]:
    state, words = turn.played.end, turn.rules.words
    for colour in turn.rules.card_colours:
        name = words.colour[colour]
        missing = [turn.geography.cards_missing(state, each, colour) for each in range(state.seats)]
        if has(state.settled, colour) or min(missing) > 2:
            continue
        if not missing[seat] and words.role[state.roles[seat]] != "mercator":
            cities = _bases if turn.geography.settles_at_bases else partial(_holding, range(colour, colour + 1), 1)
            yield Goal(4, Remark(f"goal.{turn.game}.set", {"colour": name}), cities)
        collector = missing.index(min(missing))
        for giver in range(state.seats) if min(missing) and not state.solitaire else ():
            if giver != collector and seat in (giver, collector):
                for card in words.card.listed(state.hands[giver] & set_cards(state, colour)):
                    city = card.partition("/")[0]
                    args = {"city": city, "giver": SEAT[giver], "seat": SEAT[collector], "colour": name}
                    yield Goal(2 / min(missing), Remark("goal.meeting", args), partial(_fixed, words.city.read(city)))


def _goals(turn: Contrast, seat: int) -> Iterator[Goal]:
    state, words = turn.played.end, turn.rules.words
    colours = range(len(words.colour))
    yield from _goals_of_cards(turn, seat)
    for count, weight in ((CUBE_LIMIT, 1.2), (CUBE_LIMIT - 1, 0.6)):
        yield Goal(weight, Remark(f"goal.{turn.game}.crowded", {"count": count}), partial(_holding, colours, count))
    yield Goal(0.7, Remark(f"goal.{turn.game}.base", {}), _bases)
    for other in range(state.seats):
        trades = any(words.role[state.roles[each]] in _TRADERS for each in (seat, other))
        if other != seat and not state.solitaire:
            yield Goal(0.9 if trades else 0.15, Remark("goal.pawn", {"seat": SEAT[other]}), partial(_pawn, other))
    for city in members(_holding(colours, 1, state)):
        count = sum(state.cubes[city, colour] for colour in colours)
        args = {"city": words.city[city], "count": count}
        yield Goal(0.12 * min(count, 4), Remark(f"goal.{turn.game}.cubes", args), partial(_fixed, city))


def _lasts(turn: Contrast, seat: int, goal: Remark, cities: Callable[[CardGameState], int]) -> bool:
    """Whether the goal is still there, and as far off, after any Event that was played later in the turn."""
    played = turn.played
    if played.changed_later("passed") or played.changed_later("cubes-removed", city=goal.args.get("city")):
        return False
    if not played.changed_later("pawn-moved", "base-added", "cubes-removed"):
        return True
    before, after = (cities(state) and _steps(turn, state, seat, cities(state)) for state in (played.end, played.last))
    return before == after


def faults(turn: Contrast) -> Iterator[Fault]:
    played, better, names = turn.played.end, turn.better.end, turn.rules.words.city
    if played.outcome or not (turn.played.is_complete and turn.better.is_complete):
        return
    for seat in range(played.seats):
        if played.pawns[seat] == better.pawns[seat] or turn.played.changed_later("pawn-moved", seat=SEAT[seat]):
            continue
        where = {"seat": SEAT[seat], "city": names[played.pawns[seat]], "other": names[better.pawns[seat]]}
        for weight, goal, cities in _goals(turn, seat):
            if cities(played) and cities(better) and _lasts(turn, seat, goal, cities):
                ours, theirs = (_steps(turn, state, seat, cities(state)) for state in (played, better))
                if theirs < min(ours, ACTIONS_A_TURN + 1):
                    size = weight * min(3, ours - theirs) ** 0.5 / (1 + theirs / 4)
                    topics = [SEAT[seat], *([goal.args["city"]] if "city" in goal.args else [])]
                    yield fault(size, topics, "far" if theirs else "away", goal=goal, count=ours, best=theirs, **where)
