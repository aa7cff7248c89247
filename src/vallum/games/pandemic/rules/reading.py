"""Reading and checking a Pandemic position."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, Generic, TypeVar

from pydantic import create_model

from vallum.core.causes import at
from vallum.core.errors import PositionError
from vallum.core.schema import Schema, between, keyed_by, named, require, set_of, validate
from vallum.engine.codes import NONE
from vallum.engine.options import Options
from vallum.games.pandemic.rules.board import ATLANTA, INFECTION_RATE
from vallum.games.pandemic.rules.disease import has_won
from vallum.games.pandemic.rules.notation import CITY
from vallum.games.pandemic.rules.state import Role, State
from vallum.games.pandemic_family.rules.notation import Lexicon
from vallum.games.pandemic_family.rules.reading import (
    CardGamePosition,
    Whereabouts,
    read_bases,
    read_cubes,
    read_piles,
    read_table,
    read_threat_deck,
    require_known,
)
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import ACTIONS_A_TURN, CUBE_LIMIT, FATAL_DAMAGE, WHOLE_STEP
from vallum.jit.bits import bit, lowest, mask_of, members

S = TypeVar("S", bound=State)

MOST_EPIDEMICS = len(INFECTION_RATE) - 1


class Pile(Schema):
    cards: Annotated[int, between(0, 99)]
    epidemic: bool = False


@cache
def schemas_in(words: Lexicon, switches: tuple[str, ...] = ()) -> tuple[Any, Any]:
    """Of a seat and of a position, with the names of the game or of a variant, and a variant's switches."""
    cards, threats, colours = set_of(words.card), set_of(words.threat), set_of(words.colour)
    cubes_of_city = keyed_by(words.colour)

    class Seat(Schema):
        role: Annotated[int, named(words.role)]
        city: Annotated[int, named(CITY)] = ATLANTA
        hand: Annotated[int, cards] = 0
        stored: Annotated[int, named(words.event)] | None = None

    class Position(CardGamePosition):
        seats: list[Seat]
        actions: Annotated[int, between(0, ACTIONS_A_TURN)] | None = None
        cubes: Annotated[
            dict[str, Annotated[dict[str, Annotated[int, between(0, CUBE_LIMIT)]], cubes_of_city]], keyed_by(CITY)
        ] = {}
        stations: Annotated[int, set_of(CITY)] = bit(ATLANTA)
        cured: Annotated[int, colours] = 0
        eradicated: Annotated[int, colours] = 0
        outbreaks: Annotated[int, between(0, FATAL_DAMAGE - 1)] = 0
        epidemics: Annotated[int, between(0, MOST_EPIDEMICS)] = 0
        quiet_night: bool = False
        events: Annotated[int, set_of(words.event)] | None = None
        strict_events: bool = False
        discard: Annotated[int, cards] = 0
        unseen: Annotated[int, cards] | None = None
        piles: list[Pile] = []
        infection_deck: list[Annotated[int, threats]] = []
        infection_discard: Annotated[int, threats] = 0
        infection_removed: Annotated[int, threats] = 0

    fields: dict[str, Any] = dict.fromkeys(switches, (bool, False))
    return Seat, create_model("Position", __base__=Position, **fields)


class PositionReader(Generic[S]):
    """Fills in a state whose supply is full and whose board is empty. A variant extends it part by part."""

    def __init__(self, rules: CardGameRuleset[S], state: S, data: Mapping[str, Any]) -> None:
        self.rules, self.state, self.message = rules, state, rules.catalogue.message
        self.position: Any = validate(self.schema(), data, PositionError, rules.catalogue)

    def schema(self) -> Any:
        return schemas_in(self.rules.words, self.rules.spec.chosen_by)[1]

    def read(self, adopt_switches: Callable[[S, Mapping[str, Any]], object]) -> S:
        rules, state, position = self.rules, self.state, self.position
        adopt_switches(state, dict(position))
        rules.adopt_house_rules(state, position.hand_limit, position.events)
        seats = self.message("impossible.seats", count=len(position.seats), most=rules.players[-1])
        require(len(position.seats) in rules.players, "seats", seats)
        cards = read_table(state, position, position.seats, rules.words, rules.catalogue)
        state.damage, state.crises = position.outbreaks, position.epidemics
        self.read_turn()
        self.read_board()
        self.read_cures()
        self.read_stored(cards)
        state.discard, state.top = cards.claim("discard", position.discard), NONE
        self.read_unseen(cards)
        piles = [(pile.cards, pile.epidemic) for pile in position.piles]
        read_piles(state, rules, piles, Options(difficulty=position.difficulty))
        self.read_infection_deck()
        return state

    def read_turn(self, usual_actions: int = ACTIONS_A_TURN) -> None:
        self.state.actions = usual_actions if self.position.actions is None else self.position.actions
        self.state.respite = WHOLE_STEP if self.position.quiet_night else 0

    def read_board(self) -> None:
        read_cubes(self.state, self.position.cubes, self.rules.words, self.rules.catalogue)
        read_bases(self.state, "stations", self.position.stations, self.rules.catalogue)

    def read_cures(self) -> None:
        state, position, colours = self.state, self.position, self.rules.words.colour
        state.settled = position.cured
        require(not has_won(state), "cured", self.message("impossible.won"))
        state.eradicated = mask_of(colour for colour in members(state.settled) if not state.present[colour])
        expected = tuple(colours.listed(state.eradicated)) or self.message("impossible.no-colours")
        cause = self.message("impossible.eradicated", colours=expected)
        require(position.eradicated == state.eradicated, "eradicated", cause)
        for number, seat in enumerate(position.seats):
            for colour in members(state.settled if seat.role == Role.MEDIC else 0):
                cause = self.message("impossible.medic", colour=colours[colour], city=CITY[seat.city])
                require(not state.cubes[seat.city, colour], f"seats.{number}.city", cause)

    def read_stored(self, cards: Whereabouts) -> None:
        for number, seat in enumerate(self.position.seats):
            if seat.stored is not None:
                place = f"seats.{number}.stored"
                require(seat.role == Role.CONTINGENCY_PLANNER, place, self.message("impossible.stored"))
                self.state.stored = cards.claim(place, bit(seat.stored))

    def read_unseen(self, cards: Whereabouts) -> None:
        state, rules, unseen = self.state, self.rules, self.position.unseen
        left_out = rules.words.events & ~state.chosen_events if state.events_are_chosen else 0
        if named_events := left_out & ~cards.rest(left_out):
            cause = self.message("impossible.event-left-out", card=rules.words.event[lowest(named_events)])
            raise PositionError(at("events", cause))
        state.unseen = cards.claim("unseen", cards.rest(rules.player_cards(state)) if unseen is None else unseen)
        require_known(state, rules)

    def read_infection_deck(self) -> None:
        position = self.position
        piles = position.infection_deck, position.infection_discard, position.infection_removed
        read_threat_deck(self.state, "infection", *piles, self.rules)
