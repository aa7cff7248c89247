"""Why one stretch of a card game is worse than another, from the two positions that they leave."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, cast

from vallum.bots.value.collecting import cards_missing
from vallum.bots.weights import features_of
from vallum.coach.plans import Plan
from vallum.coach.remarks import Remark
from vallum.coach.review.stretches import Stretch
from vallum.core.bits import has, members, size
from vallum.core.words import SEAT
from vallum.games import rules_of
from vallum.games.common.pieces import held_cards
from vallum.games.common.ruleset import TableRuleset
from vallum.games.common.state import CUBE_LIMIT, Phase, TableState

MOST_REASONS = 2
_NOTABLE_CHANCE = 0.1
_NEAR_A_SET = 2  # cards


def _sets(rules: TableRuleset[Any], played: TableState, better: TableState) -> Iterator[Remark]:
    features_of(rules.name)  # which answers the hooks behind `cards_missing`
    for colour, name in rules.words.colour.names.items():
        if has(played.settled, colour):
            continue
        ours, theirs = (
            min(cards_missing(each, seat, colour) for seat in range(each.seats)) for each in (played, better)
        )
        if has(better.settled, colour):
            yield Remark(f"fault.{rules.name}.unsettled", {"colour": name})
        elif theirs < ours and theirs <= _NEAR_A_SET:
            yield Remark(f"fault.{rules.name}.short", {"colour": name, "count": ours, "best": theirs})


def _dangers(rules: TableRuleset[Any], state: TableState) -> dict[str, float]:
    """For each city, about the chance that a card of this turn makes it overflow first."""
    found: dict[str, float] = {}
    for card in rules.odds(state).cards.values():
        for city in card.effect.overflows[:1]:
            found[city] = min(1.0, found.get(city, 0) + card.from_top)
    return found


def _threats(rules: TableRuleset[Any], played: TableState, better: TableState) -> Iterator[Remark]:
    ours, theirs = _dangers(rules, played), _dangers(rules, better)
    city = max(ours, key=lambda each: ours[each] - theirs.get(each, 0), default="")
    if city and ours[city] - theirs.get(city, 0) >= _NOTABLE_CHANCE:
        yield Remark(f"fault.{rules.name}.danger", {"city": city, "chance": ours[city]})
    elif full := [
        name
        for city, name in rules.words.city.names.items()
        if any(
            played.cubes[city, colour] == CUBE_LIMIT > better.cubes[city, colour] for colour in rules.words.colour.names
        )
    ]:
        yield Remark("fault.full", {"things": full})


def _resources(rules: TableRuleset[Any], stretch: Stretch, better: TableState) -> Iterator[Remark]:
    played, words = stretch.after, rules.words
    events = ~((1 << len(words.threat)) - 1)
    if played.damage > better.damage:
        yield Remark("fault.damage", {"count": played.damage - better.damage})
    if spent := held_cards(better) & ~held_cards(played) & events:
        yield Remark("fault.spends", {"things": words.card.listed(spent)})
    if kept := held_cards(played) & ~held_cards(better) & events:
        yield Remark("fault.keeps", {"things": words.card.listed(kept)})


def _board(rules: TableRuleset[Any], played: TableState, better: TableState) -> Iterator[Remark]:
    words = rules.words
    if (more := sum(better.supply[colour] - played.supply[colour] for colour in words.colour.names)) > 0:
        yield Remark("fault.cubes", {"count": more})
    if size(better.bases) > size(played.bases):
        yield Remark(f"fault.{rules.name}.base", {"things": words.city.listed(better.bases & ~played.bases)})
    if spent := held_cards(better) & ~held_cards(played) & (1 << len(words.threat)) - 1:
        yield Remark("fault.spends", {"things": [words.card[card] for card in members(spent)]})


def _all_reasons(rules: TableRuleset[Any], stretch: Stretch, plan: Plan) -> Iterator[Remark]:
    played, better, words = stretch.after, plan.reached, rules.words
    if better.outcome in rules.winning_reasons:
        yield Remark("fault.misses-win", {})
        return
    if played.outcome:
        yield Remark("fault.loses", {})
        return
    # A line that stops at dice or at a look into the deck has more to come, so its board is not final.
    are_final = not any(each.task and each.phase == Phase.ACTIONS for each in (played, better))
    if not played.task:
        yield from _sets(rules, played, better)
    unused = sum(cast(int, each.args["unused"]) for each in stretch.happenings if each.kind == "actions-ended")
    if unused:
        yield Remark("fault.unused", {"count": unused})
    if are_final:
        yield from _threats(rules, played, better)
    yield from _resources(rules, stretch, better)
    if are_final:
        yield from _board(rules, played, better)
    ours, theirs = (
        {each.args["city"] for each in happenings if each.kind == "battle-began"}
        for happenings in (stretch.happenings, plan.happenings)
    )
    if theirs - ours:
        yield Remark("fault.battle", {"things": list(theirs - ours)})
    for seat in range(played.seats):
        if played.pawns[seat] != better.pawns[seat]:
            cities = {"city": words.city[played.pawns[seat]], "other": words.city[better.pawns[seat]]}
            yield Remark("fault.place", {"seat": SEAT[seat], **cities})


def card_reasons(game: str, stretch: Stretch, plan: Plan) -> list[Remark]:
    """The weightiest first."""
    found = list(islice(_all_reasons(cast(TableRuleset[Any], rules_of(game)), stretch, plan), MOST_REASONS))
    return found or [Remark("fault.futures", {})]
