"""The facts that reasons are drawn from: a turn as it was played, and as it could have been."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from vallum.bots.network import collecting
from vallum.bots.weights import features_of
from vallum.coach.remarks import Remark
from vallum.coach.review.stretches import Stretch
from vallum.engine import hooks
from vallum.engine.codes import Journal, Moves
from vallum.engine.happenings import Happening
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import CardGameState

Facts = dict[str, Any]


class Fault(NamedTuple):
    weight: float
    """How much it usually matters: 1 for a small thing, and 10 for a cure."""
    topics: frozenset[str]
    """Two faults that share one would say the same thing twice."""
    remark: Remark


def fault(weight: float, topics: Iterable[str], key: str, /, **args: Any) -> Fault:
    return Fault(weight, frozenset(topics), Remark(f"fault.{key}", args))


@dataclass
class Move:
    """A move with its follow-ups."""

    verb: str
    happenings: list[Happening]

    def facts(self, *kinds: str) -> list[Facts]:
        """The arguments of its happenings of some kinds, each with its `kind`."""
        return [each.as_json() for each in self.happenings if each.kind in kinds]


def facts(moves: Iterable[Move], *kinds: str) -> list[Facts]:
    return [each for move in moves for each in move.facts(*kinds)]


@dataclass(frozen=True)
class Playthrough:
    """One way through a turn. Both ways begin with the same `earlier` moves."""

    earlier: list[Move]
    own: list[Move]
    """The stretch that is judged, or the better line."""
    steps: list[str]
    """The same in the notation."""
    stop: CardGameState
    """What they lead to."""
    then: list[Move]
    """What followed dice or a look into a deck, as far as `end`. A better line stops short of that."""
    end: CardGameState
    """When the actions are over; or for a decision after the draw, when the next card is due."""
    later: list[Move]
    """The rest of the turn's decisions."""
    last: CardGameState
    """After those."""
    is_complete: bool
    """Unless it is, `end` is in the middle of a move, and more could be done."""

    @property
    def whole(self) -> list[Move]:
        return [*self.earlier, *self.own, *self.then, *self.later]

    def did(self, *kinds: str, **wanted: Any) -> bool:
        """At any time in the turn."""
        return any(wanted.items() <= each.items() for each in facts(self.whole, *kinds))

    def changed_later(self, *kinds: str, **wanted: Any) -> bool:
        """Whether something that is true of `end` was put right in the same turn."""
        return any(wanted.items() <= each.items() for each in facts(self.later, *kinds))


@dataclass(frozen=True)
class Geography:
    """Where a pawn can go without paying a card, and where it has to go."""

    neighbours: Sequence[int]
    """By city."""
    linked: Callable[[CardGameState, int], int]
    """For a seat, the cities that are all one move from each other."""
    settles_at_bases: bool
    """Whether a full set of cards is played at a base, or else where its colour has cubes."""
    cards_missing: Callable[[CardGameState, int, int], int] = collecting.cards_missing
    """How many cards a seat lacks of a colour's set. A game gives its own if its bots only estimate that."""


@dataclass(frozen=True)
class Contrast:
    rules: CardGameRuleset[Any]
    geography: Geography
    start: CardGameState
    """Where the two ways part."""
    played: Playthrough
    better: Playthrough

    @property
    def game(self) -> str:
        return self.rules.spec.base_name

    def omitted(self, *kinds: str, by: str) -> list[Facts]:
        """What the better line does to a card or city, and the played turn never did."""
        return [each for each in facts(self.better.own, *kinds) if not self.played.did(*kinds, **{by: each[by]})]


def _replay(
    rules: CardGameRuleset[Any], start: CardGameState, codes: Sequence[int]
) -> tuple[list[Move], CardGameState]:
    state, journal, offered, moves = start.copy(), Journal(), Moves(), list[Move]()
    journal.on = True
    for code in codes:
        if not (moves and state.task):
            moves.append(Move(rules.notation.write(code).split()[0], []))
        hooks.play(state, journal, offered, code)
        moves[-1].happenings += rules.happenings(state, journal)
    return moves, state


def contrast_of(
    rules: CardGameRuleset[Any],
    geography: Geography,
    stretches: Sequence[Stretch],
    marked: Stretch,
    better: Sequence[int],
) -> Contrast:
    features_of(rules.name)  # which answers the hooks that say what a set of cards is

    def moves_in(some: Sequence[Stretch]) -> list[Move]:
        return [move for each in some for move in _replay(rules, each.before, each.codes)[0]]

    def is_complete(state: CardGameState) -> bool:
        return not state.task and bool(state.outcome or state.turn != marked.before.turn or hooks.awaits_chance(state))

    place = next(place for place, each in enumerate(stretches) if each is marked)
    last = place
    # A corrected board is not the players' doing, so it is never compared with the better line.
    while stretches[last].after.task and last + 1 < len(stretches) and not stretches[last + 1].is_corrected:
        last += 1
    earlier, end = moves_in(stretches[:place]), stretches[last].after
    then, later = moves_in(stretches[place + 1 : last + 1]), moves_in(stretches[last + 1 :])
    steps, other_steps = (list(map(rules.notation.write, codes)) for codes in (marked.codes, better))
    instead, reached = _replay(rules, marked.before, better)
    return Contrast(
        rules,
        geography,
        marked.before,
        Playthrough(
            earlier, moves_in([marked]), steps, marked.after, then, end, later, stretches[-1].after, is_complete(end)
        ),
        Playthrough(earlier, instead, other_steps, reached, [], reached, [], reached, is_complete(reached)),
    )
