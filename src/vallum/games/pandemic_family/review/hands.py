"""Faults with City cards: a cure or alliance passed up, set back or not helped on, and a card let go."""

from collections.abc import Iterator

from vallum.bots.network.collecting import set_cards
from vallum.coach.remarks import Remark
from vallum.games.pandemic_family.review.contrast import Contrast, Fault, Move, facts, fault
from vallum.games.pandemic_family.rules.pieces import hand_owner, held_cards
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has

_WEIGHTS = (8.0, 4.0, 1.8)  # of a set, by the cards that it would lack
_LEAVING = ("discarded", "returned", "passed", "deposited")
_ARRIVING = ("passed", "withdrawn", "recovered")
_JOURNEYS = ("direct", "charter", "operations", "sail", "transfer")
_OTHER_USES = ("build", "fortify", "levy", "enlist", "consult", "discard")


def _parting(turn: Contrast, move: Move, card: str) -> Remark | None:
    """The words for how a move takes a card from its hand, if it does."""
    gone = next((each for each in move.facts(*_LEAVING) if each["card"] == card), None)
    if gone is None:
        return None
    if gone["kind"] == "passed":
        return Remark("how.passed", {"card": card, "seat": gone["receiver"]})
    if gone["kind"] != "discarded":
        return Remark(f"how.{gone['kind']}", {"card": card})
    if move.verb in _JOURNEYS:
        (journey,) = move.facts("pawn-moved")
        is_dispatched = move.verb == "direct" and journey["seat"] != SEAT[turn.start.active]
        args = {"card": card, "city": journey["city"], "seat": journey["seat"]}
        return Remark("how.dispatch" if is_dispatched else f"how.{move.verb}", args)
    return Remark(f"how.{move.verb if move.verb in _OTHER_USES else 'pay'}", {"card": card})


def _partings(turn: Contrast, cards: int) -> Iterator[tuple[Move, Remark]]:
    for move in turn.played.own:
        for card in turn.rules.words.card.listed(cards):
            if how := _parting(turn, move, card):
                yield move, how


def _nearest(turn: Contrast, state: CardGameState, colour: int) -> tuple[int, int]:
    """How many cards the best hand lacks, and whose it is."""
    lacking = turn.geography.cards_missing
    return min((lacking(state, seat, colour), hand_owner(state, seat)) for seat in range(state.seats))


def _set(turn: Contrast, colour: int) -> Iterator[Fault]:
    played, better, name = turn.played.end, turn.better.end, turn.rules.words.colour[colour]
    (before, holder), (ours, _), (theirs, seat) = (
        _nearest(turn, each, colour) for each in (turn.start, played, better)
    )

    def lost_by(seat: int) -> Remark | None:
        cards = turn.start.hands[seat] & ~played.hands[seat] & set_cards(played, colour)
        kept = cards if has(better.settled, colour) else cards & better.hands[seat]
        return next((how for _, how in _partings(turn, kept)), None)

    if not before and ours and (has(better.settled, colour) or not theirs) and (how := lost_by(holder)):
        yield fault(10, [name, how.args["card"]], f"{turn.game}.breaks", how=how, colour=name)
    elif has(better.settled, colour):
        yield fault(9, [name], f"{turn.game}.unsettled", colour=name)
    elif theirs < min(ours, len(_WEIGHTS)):
        key = f"{turn.game}.{'short' if theirs else 'incomplete'}"
        figures = {"colour": name, "count": ours, "best": theirs}
        wanted = turn.rules.words.card.listed(better.hands[seat] & ~played.hands[seat] & set_cards(played, colour))
        if how := lost_by(seat):
            yield fault(_WEIGHTS[theirs], [name, how.args["card"]], key, how=how, **figures)
        for each in turn.omitted(*_ARRIVING, by="card"):
            if (card := each["card"]) in wanted:
                how = Remark(f"how.not-{each['kind']}", {"card": card, "seat": SEAT[seat]})
                yield fault(_WEIGHTS[theirs], [name, card], key, how=how, **figures)


def _cards_let_go(turn: Contrast) -> Iterator[Fault]:
    played, better, words = turn.played, turn.better, turn.rules.words
    ours, theirs = held_cards(played.end), held_cards(better.end)
    for move, how in _partings(turn, theirs & ~ours):
        card, alike = how.args["card"], [each for each in better.own if each.verb == move.verb]
        weight = 2.5 if words.card.read(card) in words.event.names else 1.0
        others = [each["card"] for each in facts(alike, "discarded", "returned")]
        if others := [other for other in others if not played.did("discarded", "returned", card=other)]:
            yield fault(weight, [card], "other-card", how=how, other=others[0])
        elif better.is_complete or move.verb != "discard":
            yield fault(weight, [card], "card", how=how)
    for each in facts((move for move in better.own if move.verb == "discard"), "discarded"):
        if each["card"] in words.card.listed(ours) and not played.did("discarded", card=each["card"]):
            yield fault(0.1, [each["card"]], "keeps", card=each["card"])
    for own in facts(played.own, "returned"):
        for each in turn.omitted("returned", by="card"):
            how = Remark("how.returned", {"card": own["card"]})
            yield fault(0.7, [own["card"]], "other-card", how=how, other=each["card"])


def _cards_moved(turn: Contrast) -> Iterator[Fault]:
    for each in turn.omitted(*_ARRIVING, "deposited", by="card"):
        how = Remark(f"how.not-{each['kind']}", {"card": each["card"], "seat": each.get("receiver")})
        yield fault(0.9, [each["card"]], "just", how=how)
    kept = turn.rules.words.card.listed(held_cards(turn.better.end))
    for move in turn.played.own:
        for card in (each["card"] for each in move.facts("passed", "deposited")):
            if card in kept and not turn.better.did("passed", "deposited", card=card):
                yield fault(0.6, [card], "card", how=_parting(turn, move, card))


def faults(turn: Contrast) -> Iterator[Fault]:
    for colour in turn.rules.card_colours:
        if not has(turn.played.end.settled, colour):
            yield from _set(turn, colour)
    yield from _cards_let_go(turn)
    yield from _cards_moved(turn)
