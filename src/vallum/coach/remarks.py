"""What a plan achieves and aims at, in a few clauses."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

from vallum.bots.network.collecting import best_collectors, cards_missing, meeting_place, set_cards
from vallum.bots.network.evaluator import observe
from vallum.bots.network.feature_cache import FeatureCache, steps_to
from vallum.bots.network.inputs import Inputs
from vallum.bots.weights import features_of
from vallum.coach.plans import Plan
from vallum.coach.searcher import restored
from vallum.engine.happenings import Happening
from vallum.engine.ruleset import Ruleset
from vallum.games.pandemic_family.rules.pieces import hand_owner
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import ACTIONS_A_TURN, CardGameState, Phase
from vallum.i18n.catalogue import Catalogue, Message
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has, members, size

MOST_DEEDS = 4
MOST_DEEDS_OF_INTENT = 2

# The happenings worth a clause, the weightiest first, each with the argument that its clause lists.
_DEEDS = {
    "settled": "colour",
    "eradicated": "colour",
    "corrupt-event-played": "card",
    "event-played": "card",
    "role-changed": "role",
    "passed": "card",
    "deposited": "card",
    "withdrawn": "card",
    "recovered": "card",
    "battle-began": "city",
    "sampled": "colour",
    "cubes-removed": "city",
    "contained": "city",
    "base-added": "city",
    "event-stored": "card",
    "legions-added": "city",
    "pawn-placed": "city",
    "returned": "card",
    "put-back": "card",
    "banished": "card",
}
_OF_A_SEAT = ("card", "role")


class Remark(NamedTuple):
    """A clause: a key of the coach's catalogue, with arguments that can be stored as JSON.

    A review's, which are never stored, may hold other clauses.
    """

    key: str
    args: dict[str, Any]


def _message(words: Catalogue, remark: Remark) -> Message:
    def argument(value: Any) -> Any:
        if isinstance(value, Remark):
            return _message(words, value)
        return tuple(value) if isinstance(value, list) else value

    key, args = remark
    return words.message(key, **{name: argument(value) for name, value in args.items()})


def spoken(words: Catalogue, remarks: Iterable[Remark]) -> str:
    """`words` must extend to this package."""
    return words.say("between.clauses").join(str(_message(words, remark)) for remark in remarks)


def _without_side_effects(happenings: Sequence[Happening]) -> list[Happening]:
    """The cube that is sampled or contained leaves its city, but that is not treating it."""
    kinds = ["", *(each.kind for each in happenings), ""]
    return [
        each
        for before, each, after in zip(kinds, happenings, kinds[2:], strict=False)
        if each.kind != "cubes-removed" or (before != "contained" and after != "sampled")
    ]


def deeds(rules: Ruleset[Any], happenings: Sequence[Happening]) -> Iterator[Remark]:
    happenings = _without_side_effects(happenings)
    fought = {each.args["city"] for each in happenings if each.kind == "battle-began"}
    for kind, subject in _DEEDS.items():
        groups: dict[Any, list[Any]] = {}
        for each in happenings:
            if each.kind == kind and not (kind == "cubes-removed" and each.args["city"] in fought):
                whose = each.args.get("receiver" if kind == "passed" else "seat") if subject in _OF_A_SEAT else None
                groups.setdefault(whose, []).append(each.args[subject])
        for seat, things in groups.items():
            yield Remark(f"deed.{rules.spec.base_name}.{kind}", {"things": list(dict.fromkeys(things)), "seat": seat})


def _arrivals(happenings: Sequence[Happening]) -> Iterator[Remark]:
    cities = {each.args["seat"]: each.args["city"] for each in happenings if each.kind == "pawn-moved"}
    return (Remark("remark.arrives", {"seat": seat, "city": city}) for seat, city in cities.items())


def _has_more_to_come(plan: Plan) -> bool:
    """It stops before the actions end, at dice or at cards that it cannot see, so pawns may move again."""
    is_same_turn = all(each.kind != "turn-began" for each in plan.happenings)
    return plan.reached.phase == Phase.ACTIONS and is_same_turn and not plan.reached.outcome


def _small_deeds(rules: Ruleset[Any], plan: Plan) -> Iterator[Remark]:
    """What a plan does that has no happening of its own, or that is worth a clause only if nothing else is."""
    steps = [[rules.notation.write(code).split() for code in move.codes] for move in plan.moves]
    for verb, key in (("discard", "discards"), ("pay", "pays"), ("release", "releases"), ("resolve", "resolves")):
        if cards := [step[1] for move in steps if move[0][0] == verb for step in move if step[0] == verb]:
            yield Remark(f"remark.{key}", {"things": cards})
    for first, *rest in (move[0] for move in steps):
        if first == "start":
            yield Remark("remark.starts", {"seat": rest[0]})
        elif key := {"consult": "consults", "choose": "chooses", "end": "draws-three" if rest else ""}.get(first, ""):
            yield Remark(f"remark.{key}", {})


def summary(rules: Ruleset[Any], plan: Plan) -> list[Remark]:
    happenings = plan.happenings
    arrivals = [Remark("remark.goes", each.args) if _has_more_to_come(plan) else each for each in _arrivals(happenings)]
    remarks = [*deeds(rules, happenings), *arrivals]
    if plan.reached.outcome in rules.winning_reasons:
        remarks.insert(0, Remark("remark.wins", {}))
    return (remarks or list(_small_deeds(rules, plan)))[:MOST_DEEDS] or [Remark("remark.passes", {})]


def _aims(rules: CardGameRuleset[Any], state: CardGameState, seat: int) -> Iterator[Remark]:
    """The set that a seat is nearest to, and the partner for whom it stands waiting."""
    features_of(rules.name)  # which answers the hooks used below
    cached, words = FeatureCache(), rules.words
    observe(state, cached, Inputs())
    open_colours = [colour for colour in rules.card_colours if not has(state.settled, colour)]
    races = [(colour, best_collectors(state, cached, colour)[0]) for colour in open_colours]
    races.sort(key=lambda race: cards_missing(state, race[1], race[0]))
    for colour, collector in races:
        if collector == seat and size(state.hands[hand_owner(state, seat)] & set_cards(state, colour)) >= 2:
            key = "collecting" if cards_missing(state, seat, colour) else "ready"
            yield Remark(f"deed.{rules.spec.base_name}.{key}", {"things": [words.colour[colour]]})
            break
    for colour, collector in races:
        for giver in range(state.seats) if 0 < cards_missing(state, collector, colour) <= 3 else ():
            other = giver if collector == seat else collector
            for card in members(state.hands[giver] & set_cards(state, colour)) if giver != collector else ():
                city = meeting_place(state, cached, card, giver, collector)
                waits = (
                    seat in (giver, collector)
                    and city == state.pawns[seat]
                    and words.card[card].startswith(words.city[city])
                )
                if waits and not state.solitaire and 0 < steps_to(cached, other, city) <= ACTIONS_A_TURN:
                    yield Remark("remark.meet", {"seat": SEAT[other], "city": words.city[city]})
                    return


@lru_cache(maxsize=32)
def _aims_at(rules: CardGameRuleset[Any], snapshot: bytes, seat: int) -> tuple[Remark, ...]:
    """In plain Python they cost more than the search does, and each move of a turn usually leads to the same end."""
    return tuple(_aims(rules, restored(rules.name, snapshot), seat))


def doings(rules: Ruleset[Any], happenings: Sequence[Happening], seat: int) -> list[Remark]:
    """As that seat would tell them."""
    remarks = list(deeds(rules, happenings))[:MOST_DEEDS_OF_INTENT]
    remarks = [
        Remark("remark.takes", args) if key.endswith(".passed") and args["seat"] == SEAT[seat] else Remark(key, args)
        for key, args in remarks
    ]
    if not remarks:
        remarks = [
            Remark("remark.heading", each.args) for each in _arrivals(happenings) if each.args["seat"] == SEAT[seat]
        ]
    return remarks


def intent(rules: Ruleset[Any], plan: Plan, seat: int, so_far: Sequence[Happening]) -> list[Remark]:
    """What a bot says of its turn. `so_far` is what it has already done in it, which keeps the line steady."""
    state = plan.reached
    if state.outcome in rules.winning_reasons:
        return [Remark("remark.wins", {})]
    remarks = doings(rules, [*so_far, *plan.happenings], seat)
    if not state.outcome and state.phase >= Phase.ACTIONS and seat == state.active:
        aims = _aims_at(cast(CardGameRuleset[Any], rules), state.snapshot(), seat)
        remarks += [aim for aim in aims if aim.key != "remark.meet" or not _has_more_to_come(plan)]
    return remarks or summary(rules, plan)
