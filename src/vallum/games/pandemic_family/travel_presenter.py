"""The journeys that the page offers in either card game, and why there is none to the other cities."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache
from typing import Generic, TypeVar

from vallum.engine.codes import Moves, kind_of
from vallum.engine.match import Match
from vallum.games.pandemic_family.journeys import Steps, journey, known_steps, walks
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import (
    CardGameState,
)
from vallum.games.pandemic_family.types import (
    OutOfReach,
)
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import SEAT
from vallum.jit.structs import leading
from vallum.tables.presenting.presenter import Presenter
from vallum.tables.types.presenter import Option

S = TypeVar("S", bound=CardGameState)


class TravelPresenter(Presenter, Generic[S]):
    rules: CardGameRuleset[S]
    free_travel: Collection[int]
    """The verbs that a walk is made of."""
    other_travel: Collection[int]
    too_far: str
    """The key of what is said of a city beyond a walk."""

    @abstractmethod
    def fare(self, state: S, move: int) -> int:
        """The cards of which a journey spends one."""

    @abstractmethod
    def pawn_moved(self, state: S, move: int) -> int: ...

    @abstractmethod
    def travel_from(self, state: S, moves: Moves, seat: int, city: int) -> None:
        """Offer the travel that a pawn would have if it stood in a city. The state is a scratch copy."""

    @abstractmethod
    def travel_conditions(self, state: S, seat: int) -> Hashable:
        """All of the state on which the free travel of `travel_from` depends. Steps are remembered by it."""

    def is_free_step(self, state: S, move: int) -> bool:
        return kind_of(move) in self.free_travel

    def obstacles(self, game: Match, state: S, journeys: Sequence[Option], words: Catalogue) -> dict[str, str]:
        """By city, whatever but the distance keeps the active pawn out, or some of its company."""
        return {}

    def journeys(self, state: S, moves: Sequence[int]) -> Iterator[Option]:
        cards = self.rules.words.card
        first_steps: defaultdict[int, list[int]] = defaultdict(list)
        for move in moves:
            seat, fare = self.pawn_moved(state, move), self.fare(state, move)
            parts = journey(self.rules, seat, (move,))
            yield parts | {"spends": cards.listed(fare)} if fare else parts
            if self.is_free_step(state, move):
                first_steps[seat].append(move)
        for seat, steps in first_steps.items():
            yield from self.walks(state, seat, tuple(steps)) if state.actions > 1 else ()

    def walks(self, state: S, seat: int, first_steps: Steps) -> Sequence[Option]:
        known, scratch = known_steps(self.rules, self.travel_conditions(state, seat)), cache(state.copy)

        def steps_from(seat: int, city: int) -> Steps:
            if city not in known:
                self.travel_from(scratch(), offered := Moves(), seat, city)
                codes = leading(offered.codes, offered.count)
                known[city] = tuple([move for move in codes if move & 255 in self.free_travel])
            return known[city]

        found = walks(seat, state.pawns[seat], first_steps, state.actions, steps_from)
        return [journey(self.rules, seat, walk) for walk in found]

    def out_of_reach(
        self, game: Match, state: S, journeys: Sequence[Option], words: Catalogue
    ) -> dict[str, OutOfReach]:
        """For each pawn that can be moved, the reasons of some cities, and the reason of every other without a way."""
        if not state.actions:
            return {SEAT[state.active]: {"cities": {}, "elsewhere": words.say("refused.no-actions")}}
        reasons, movable = dict[str, OutOfReach](), {each["seat"] for each in journeys}
        for seat in (seat for seat, name in SEAT.names.items() if name in movable):
            origin = self.rules.words.city[state.pawns[seat]]
            reasons[SEAT[seat]] = {
                "cities": self.obstacles(game, state, journeys, words)
                | {origin: words.say("out-of-reach.here", seat=SEAT[seat], city=origin)},
                "elsewhere": words.say(self.too_far, count=state.actions, city=origin),
            }
        return reasons
