"""Faults in what was done and left undone: the ending, unused actions, Events and bases."""

from collections.abc import Iterator

from vallum.games.pandemic_family.review.contrast import Contrast, Fault, facts, fault

_PLAYED = ("event-played", "corrupt-event-played")


def _ending(turn: Contrast) -> Iterator[Fault]:
    rules, played = turn.rules, turn.played
    if turn.better.end.outcome in rules.winning_reasons:
        colours = [each["colour"] for each in facts(turn.better.own, "settled")]
        yield fault(100, colours, "risks-win" if played.end.task or played.then else "misses-win")
    elif played.end.outcome and played.end.outcome not in rules.winning_reasons and not turn.better.end.outcome:
        yield fault(100, [], "loses", reason=rules.reasons[played.end.outcome])


def _unused(turn: Contrast) -> Iterator[Fault]:
    ours, theirs = (
        sum(each["unused"] for each in facts(course.own, "actions-ended")) for course in (turn.played, turn.better)
    )
    if ours > theirs:
        yield fault(2.2 * min(4, ours - theirs), [], "unused", count=ours)


def _events(turn: Contrast) -> Iterator[Fault]:
    ours, theirs = (
        {each["card"]: each["kind"] == _PLAYED[1] for each in facts(course.own, *_PLAYED)}
        for course in (turn.played, turn.better)
    )
    for card, is_corrupt in ours.items():
        if is_corrupt and not theirs.get(card):
            yield fault(4, [card], "corrupt", card=card)
        elif card not in theirs:
            yield fault(2.5 if turn.better.is_complete else 1, [card], "plays", card=card)
        elif theirs[card] and not is_corrupt:
            yield fault(1.5, [card], "not-corrupt", card=card)
    for card in (card for card in theirs if card not in ours):
        if not turn.played.did(*_PLAYED, card=card):
            yield fault(2.5, [card], "holds-back", card=card)
        elif any(each["card"] == card for each in facts(turn.played.then + turn.played.later, *_PLAYED)):
            yield fault(1.2, [card], "delays", card=card)


def _decks(turn: Contrast) -> Iterator[Fault]:
    played, better = turn.played, turn.better
    for each in turn.omitted("event-stored", by="card"):
        yield fault(2, [each["card"]], "unstored", card=each["card"])
    for each in turn.omitted("banished", by="card"):
        for own in facts(played.own, "banished"):
            yield fault(2, [], "banishes", card=own["card"], other=each["card"])
    places = {each["card"]: each["place"] for each in facts(better.own, "put-back")}
    if early := [each for each in facts(played.own, "put-back") if each["place"] < places.get(each["card"], 0)]:
        each = max(early, key=lambda each: (places[each["card"]] - each["place"]) / each["place"])
        yield fault(1.4, [], "orders", card=each["card"], place=each["place"], best=places[each["card"]])
    if "consult" in better.steps and not any(move.verb == "consult" for move in played.whole):
        yield fault(2, [], "no-consulting")
    elif "consult" in better.steps and "consult" not in played.steps and any(m.verb == "consult" for m in played.later):
        yield fault(1.2, [], "late-consulting")
    if "end 3" in better.steps and "end" in played.steps:
        yield fault(2, [], "draws-two")


def _bases(turn: Contrast) -> Iterator[Fault]:
    built = [each["city"] for each in facts(turn.played.own, "base-added")]
    built = [city for city in built if not turn.better.did("base-added", city=city)]
    for city in (each["city"] for each in turn.omitted("base-added", by="city")):
        if built:
            yield fault(2.2, ["base"], f"{turn.game}.other-base", city=built[0], other=city)
        else:
            yield fault(2, ["base"], f"{turn.game}.no-base", city=city)
    for each in turn.omitted("base-removed", by="city"):
        for own in facts(turn.played.own, "base-removed"):
            yield fault(1.5, [], f"{turn.game}.moves-base", city=own["city"], other=each["city"])


def _first_difference(turn: Contrast) -> Fault:
    """For two lines that differ in nothing else that has words, such as the order of the same moves."""
    pairs = list(zip(turn.played.steps, turn.better.steps, strict=False))
    ours, theirs = next((pair for pair in pairs if pair[0] != pair[1]), pairs[-1])
    return fault(0, [], "move", move=ours, other=theirs)


def faults(turn: Contrast) -> Iterator[Fault]:
    for find in (_ending, _unused, _events, _decks, _bases):
        yield from find(turn)
    yield _first_difference(turn)
