"""Reviewing On the Brink: the faults that only its roles, Events and challenges make possible."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from vallum.games.on_the_brink.rules.cures import CARDS_SAVED, SAMPLES_A_CURE
from vallum.games.on_the_brink.rules.notation import COLOUR
from vallum.games.on_the_brink.rules.ruleset import RULES
from vallum.games.on_the_brink.rules.state import PURPLE, NewRole, State, StrainCard
from vallum.games.pandemic.coach.review import REVIEWER as PANDEMIC
from vallum.games.pandemic.rules.actions import cure_price
from vallum.games.pandemic.rules.board import CITIES_OF
from vallum.games.pandemic.rules.notation import CITY
from vallum.games.pandemic_family.review.contrast import Contrast, Fault, Playthrough, facts, fault
from vallum.games.pandemic_family.review.reviewer import CardGameReviewer
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has, size


def _named(course: Playthrough, words: str) -> list[str]:
    """The first argument of each step that begins with these words."""
    return [step.removeprefix(words).split()[0] for step in course.steps if step.startswith(f"{words} ")]


def _purple_cure(turn: Contrast) -> Iterator[Fault]:
    purple = COLOUR[PURPLE]
    if any(each["colour"] == purple for each in turn.omitted("settled", by="colour")):
        yield fault(9, [purple], "pandemic.unsettled", colour=purple)


def _samples(turn: Contrast) -> Iterator[Fault]:
    played, better = turn.played, turn.better
    for each in turn.omitted("sampled", by="colour"):
        yield fault(1.8, [each["colour"]], "on-the-brink.no-sample", colour=each["colour"])
    for colour in _named(played, "release"):
        if not better.did("samples-returned", colour=colour):
            yield fault(1.8, [colour], "on-the-brink.releases", colour=colour)
    for colour in _named(better, "release"):
        if not played.did("samples-returned", colour=colour):
            yield fault(1.5, [colour], "on-the-brink.keeps-sample", colour=colour)
    for colour in _named(played, "cure"):
        if f"cure {colour}" in played.steps and f"cure {colour} samples" in better.steps:
            yield fault(3, [colour], "on-the-brink.without-samples", colour=colour)


def _choices(turn: Contrast) -> Iterator[Fault]:
    """Both lines play the same card, in different ways."""
    played, better = turn.played, turn.better
    for ours, theirs in zip(facts(played.own, "role-changed"), facts(better.own, "role-changed"), strict=False):
        if not played.did("role-changed", seat=theirs["seat"], role=theirs["role"]):
            args = {"seat": ours["seat"], "role": ours["role"], "other": theirs["seat"], "best": theirs["role"]}
            yield fault(3, ["new-assignment"], "on-the-brink.assigns", **args)
    for words, key, weight in (("play special-orders", "orders-pawn", 2.0), ("resolve", "resolves", 1.0)):
        for own, other in zip(_named(played, words)[:1], _named(better, words), strict=False):
            if own != other:
                yield fault(weight, [], f"on-the-brink.{key}", chosen=own, other=other)


def _is_held(state: State, seat: int) -> bool:
    return has(state.strain_cards, StrainCard.GOVERNMENT_INTERFERENCE) and has(
        state.present[state.strain], state.pawns[seat]
    )


def _held_pawns(turn: Contrast) -> Iterator[Fault]:
    played, better = cast(State, turn.played.end), cast(State, turn.better.end)
    if played.outcome or not (turn.played.is_complete and turn.better.is_complete):
        return
    for seat in range(played.seats):
        if _is_held(played, seat) and not _is_held(better, seat):
            name, city = SEAT[seat], CITY[played.pawns[seat]]
            moves_on = turn.played.changed_later("pawn-moved", seat=name)
            if not moves_on and not turn.played.changed_later("cubes-removed", city=city):
                yield fault(1.3, [name], "on-the-brink.held", seat=name, city=city, colour=COLOUR[played.strain])


def _faults(turn: Contrast) -> Iterator[Fault]:
    for find in (_purple_cure, _samples, _choices, _held_pawns):
        yield from find(turn)


def _cards_missing(state: CardGameState, seat: int, colour: int) -> int:
    """Samples count only once there are enough of them."""
    own = cast(State, state)
    is_sampled = own.roles[seat] == NewRole.FIELD_OPERATIVE and own.samples[colour] >= SAMPLES_A_CURE
    return max(0, cure_price(own, seat, colour) - CARDS_SAVED * is_sampled - size(own.hands[seat] & CITIES_OF[colour]))


REVIEWER = CardGameReviewer(RULES, replace(PANDEMIC.geography, cards_missing=_cards_missing), _faults)
