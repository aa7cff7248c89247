"""Pandemic as `Match` sees it."""

from collections.abc import Mapping
from typing import Any

from vallum.engine.happenings import Happening
from vallum.engine.odds import Odds
from vallum.engine.options import Options
from vallum.engine.ruleset import Position
from vallum.games.pandemic.rules import flow, refusals  # noqa: F401 - flow answers the engine's hooks
from vallum.games.pandemic.rules.board import ALL_CITIES, ATLANTA, COLOURS, CUBES_A_COLOUR, DATA
from vallum.games.pandemic.rules.disease import resolve_epidemic, resolve_infection
from vallum.games.pandemic.rules.events import event_holder
from vallum.games.pandemic.rules.notation import CATALOGUE, CITY, COLOUR, EVENT, HAPPENING_READER, NOTATION, WORDS
from vallum.games.pandemic.rules.state import ALL_EVENTS, Action, Event, Role, State, Win
from vallum.games.pandemic.spec import SPEC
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
from vallum.jit.bits import bit, lowest
from vallum.jit.enums import names_of


def _empty_board() -> State:
    state = State()
    for colour in range(COLOURS):
        state.supply[colour] = CUBES_A_COLOUR
    return state


class Pandemic(CardGameRuleset[State]):
    reasons = Vocabulary("reason", {**names_of(Win, Loss), Loss.DAMAGE: "outbreaks"})
    winning_reasons = frozenset(Win)
    catalogue = CATALOGUE
    notation = NOTATION
    happening_reader = HAPPENING_READER
    words = WORDS
    crises = (4, 5, 6)
    free_verbs = frozenset({Verb.END, Verb.CONTINUE, Verb.DISCARD, Verb.GIVE, Verb.TAKE, *Action, *Event})

    def lay_out(self, options: Options) -> tuple[State, Options]:
        state = _empty_board()
        options = self.seat_players(state, options)
        for seat in range(state.seats):
            state.pawns[seat] = ATLANTA
        state.bases = bit(ATLANTA)
        state.unseen = ALL_CITIES | ALL_EVENTS
        insert_group(state, 0, ALL_CITIES, 0)
        self.stack_player_deck(state, options)
        return state, options

    def read_position(self, position: Mapping[str, Any]) -> State:
        from vallum.games.pandemic.rules.reading import read_position

        state = _empty_board()
        read_position(self, state, position)
        return state

    def card_game_fields(self, state: State) -> Position:
        seats = [write_seat(state, seat, WORDS) for seat in range(state.seats)]
        for seat, fields in enumerate(seats):
            stores = state.stored and state.roles[seat] == Role.CONTINGENCY_PLANNER
            fields["stored"] = EVENT[lowest(state.stored)] if stores else None
        return {
            "seats": seats,
            **write_turn(state),
            "cubes": write_cubes(state, WORDS),
            "stations": CITY.listed(state.bases),
            "cured": COLOUR.listed(state.settled),
            "eradicated": COLOUR.listed(state.eradicated),
            "outbreaks": state.damage,
            "epidemics": state.crises,
            "quiet_night": bool(state.respite),
            **write_player_deck(state, WORDS),
            **write_threat_deck(state, WORDS, "infection"),
        }

    def seat_of(self, state: State, move: int) -> int:
        verb = move & 255
        return event_holder(state, verb) if verb in EVENT.names else super().seat_of(state, move)

    def visible_happening(self, state: State, happening: Happening, open_seats: int) -> Happening:
        """Only the Researcher can pass a card unseen: anybody else's has to be that of the city."""
        is_public = happening.kind == "passed" and state.roles[SEAT.read(happening.args["seat"])] != Role.RESEARCHER
        return happening if is_public else super().visible_happening(state, happening, open_seats)

    def check_details(self, state: State, move: int) -> None:
        refusals.check_details(state, move)

    def picture(self, state: State, position: Position) -> str:
        from vallum.games.pandemic_family.svg import draw_table

        return draw_table(self, DATA["cities"], state, position)

    def odds(self, state: State) -> Odds:
        cards_by_city = [bit(city) for city in CITY.names]
        return turn_odds(state, resolve_infection, resolve_epidemic, HAPPENING_READER, cards_by_city=cards_by_city)


RULES = Pandemic(SPEC)
