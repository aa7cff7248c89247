"""Pandemic as `Match` sees it."""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from vallum.engine.codes import pack
from vallum.engine.happenings import Happening
from vallum.engine.odds import Odds
from vallum.engine.options import Options
from vallum.engine.ruleset import Position, Referee
from vallum.games.pandemic.rules import flow  # noqa: F401 - flow answers the engine's hooks
from vallum.games.pandemic.rules.actions import shareable
from vallum.games.pandemic.rules.board import ALL_CITIES, ATLANTA, COLOURS, CUBES_A_COLOUR, DATA
from vallum.games.pandemic.rules.disease import resolve_epidemic, resolve_infection
from vallum.games.pandemic.rules.events import event_holder
from vallum.games.pandemic.rules.notation import CATALOGUE, CITY, HAPPENING_READER, NOTATION, WORDS
from vallum.games.pandemic.rules.refusals import PandemicChecks
from vallum.games.pandemic.rules.state import Action, Event, Role, State, Win
from vallum.games.pandemic.spec import SPEC
from vallum.games.pandemic_family.rules.notation import WITH_LEGENDARY
from vallum.games.pandemic_family.rules.odds import turn_odds
from vallum.games.pandemic_family.rules.position import (
    write_cubes,
    write_player_deck,
    write_seat,
    write_threat_deck,
    write_turn,
)
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import Loss, Verb
from vallum.games.pandemic_family.rules.threat_deck import insert_group
from vallum.i18n.vocabulary import SEAT, Vocabulary
from vallum.jit.bits import bit, lowest, members, size
from vallum.jit.enums import names_of

S = TypeVar("S", bound=State)


def _strict_events(state: State) -> dict[str, bool]:
    return {"strict_events": True} if state.strict_events else {}


class Pandemic(CardGameRuleset[S]):
    """A variant subclasses it, with its own state and words."""

    state_type = State
    checks_type: type[PandemicChecks[Any]] = PandemicChecks
    reasons = Vocabulary("reason", {**names_of(Win, Loss), Loss.DAMAGE: "outbreaks"})
    winning_reasons = frozenset(Win)
    catalogue = CATALOGUE
    notation = NOTATION
    happening_reader = HAPPENING_READER
    words = WORDS
    board_data = DATA
    difficulties = WITH_LEGENDARY
    crises = (4, 5, 6, 7)
    free_verbs = frozenset({Verb.END, Verb.CONTINUE, Verb.DISCARD, Verb.GIVE, Verb.TAKE, *Action, *Event})

    def empty_board(self) -> S:
        state = cast(S, self.state_type())
        for colour in range(COLOURS):
            state.supply[colour] = CUBES_A_COLOUR
        return state

    def adopt_switches(self, state: S, values: Mapping[str, Any]) -> dict[str, bool]:
        """Take them from options or a position, and give those that are on."""
        state.strict_events = bool(values.get("strict_events"))
        return _strict_events(state)

    def lay_out(self, options: Options) -> tuple[S, Options]:
        state = self.empty_board()
        options = self.seat_players(state, options).changed(**self.adopt_switches(state, options.given()))
        for seat in range(state.seats):
            state.pawns[seat] = ATLANTA
        state.bases = bit(ATLANTA)
        insert_group(state, 0, ALL_CITIES, 0)
        self.stack_player_deck(state, options)
        return state, options

    def read_position(self, position: Mapping[str, Any]) -> S:
        from vallum.games.pandemic.rules.reading import PositionReader  # Pydantic is slow to import

        return PositionReader(self, self.empty_board(), position).read(self.adopt_switches)

    def card_game_fields(self, state: S) -> Position:
        words = self.words
        seats = [write_seat(state, seat, words) for seat in range(state.seats)]
        for seat, fields in enumerate(seats):
            stores = state.stored and state.roles[seat] == Role.CONTINGENCY_PLANNER
            fields["stored"] = words.event[lowest(state.stored)] if stores else None
        return {
            "seats": seats,
            **write_turn(state),
            "cubes": write_cubes(state, words),
            "stations": CITY.listed(state.bases),
            "cured": words.colour.listed(state.settled),
            "eradicated": words.colour.listed(state.eradicated),
            "outbreaks": state.damage,
            "epidemics": state.crises,
            "quiet_night": bool(state.respite),
            **write_player_deck(state, words),
            **write_threat_deck(state, words, "infection"),
            **_strict_events(state),
        }

    def closeness(self, state: S) -> dict[str, int]:
        return {"cures": size(state.settled), "outbreaks": state.damage, **super().closeness(state)}

    def set_aside(self, state: S, events: int) -> None:
        super().set_aside(state, events)
        state.stored &= ~events

    def seat_of(self, state: S, move: int) -> int:
        verb = move & 255
        if verb in self.words.event.names:
            return event_holder(state, verb)
        return super().seat_of(state, move) if state.task or verb == Verb.DISCARD else state.active

    def visible_happening(self, state: S, happening: Happening, open_seats: int) -> Happening:
        """Only the Researcher can pass a card unseen: anybody else's has to be that of the city."""
        is_public = happening.kind == "passed" and state.roles[SEAT.read(happening.args["seat"])] != Role.RESEARCHER
        return happening if is_public else super().visible_happening(state, happening, open_seats)

    def takes_to_ask_for(self, state: S, giver: int) -> list[int]:
        with_every_card = state.copy()
        with_every_card.hands[giver] = ALL_CITIES
        return [pack(Verb.TAKE, card, giver) for card in members(shareable(with_every_card, giver))]

    def check_details(self, state: S, move: int) -> None:
        self.checks_type(Referee(self.catalogue), self.words).details(state, move)

    def picture(self, state: S, position: Position) -> str:
        from vallum.games.pandemic_family.svg import draw_table

        return draw_table(self, DATA["cities"], state, position)

    def odds(self, state: S) -> Odds:
        cards_by_city = [bit(city) for city in CITY.names]
        return turn_odds(state, resolve_infection, resolve_epidemic, self.happening_reader, cards_by_city=cards_by_city)


RULES = Pandemic[State](SPEC)
