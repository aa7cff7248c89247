"""Reading and checking a Fall of Rome position."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Annotated, Any

from vallum.core.errors import PositionError
from vallum.core.schema import Schema, between, keyed_by, named, require, set_of, validate
from vallum.engine.codes import NONE
from vallum.engine.options import Options
from vallum.games.fall_of_rome.rules.board import CARDS_OF_CITY, INVASION_RATE, LEGIONS, ROMA
from vallum.games.fall_of_rome.rules.caput_mundi import close_roma
from vallum.games.fall_of_rome.rules.events import EXTRA_ACTIONS
from vallum.games.fall_of_rome.rules.forces import at_peace
from vallum.games.fall_of_rome.rules.notation import ALEA, CATALOGUE, CITY, EVENT, ROLE, TRIBE, WORDS
from vallum.games.fall_of_rome.rules.opening import events_in_deck
from vallum.games.fall_of_rome.rules.state import ALL_EVENTS, SOLITAIRE_EVENTS, Role, State
from vallum.games.fall_of_rome.spec import SPEC
from vallum.games.pandemic_family.rules.pieces import held_cards, seat_with_role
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
from vallum.games.pandemic_family.rules.state import ACTIONS_A_TURN, CRISIS, CUBE_LIMIT, FATAL_DAMAGE, WHOLE_STEP
from vallum.jit.bits import bit, size

MOST_REVOLTS = len(INVASION_RATE) - 1

Cards = Annotated[int, set_of(WORDS.card)]
CityCards = Annotated[int, set_of(WORDS.threat)]
Cubes = Annotated[dict[str, Annotated[int, between(0, CUBE_LIMIT)]], keyed_by(TRIBE)]


class Seat(Schema):
    role: Annotated[int, named(ROLE)]
    city: Annotated[int, named(CITY)] = ROMA
    hand: Cards = 0


class Pile(Schema):
    cards: Annotated[int, between(0, 99)]
    revolt: bool = False


class RomePosition(CardGamePosition):
    seats: list[Seat]
    actions: Annotated[int, between(0, ACTIONS_A_TURN + max(EXTRA_ACTIONS))] = ACTIONS_A_TURN
    cubes: Annotated[dict[str, Cubes], keyed_by(CITY)] = {}
    legions: Annotated[dict[str, Annotated[int, between(0, LEGIONS)]], keyed_by(CITY)] = {}
    forts: Annotated[int, set_of(CITY)] = bit(ROMA)
    allies: Annotated[int, set_of(TRIBE)] = 0
    decline: Annotated[int, between(0, FATAL_DAMAGE - 1)] = 0
    revolts: Annotated[int, between(0, MOST_REVOLTS)] = 0
    cards_spared: Annotated[int, between(0, WHOLE_STEP)] = 0
    chosen_dice: Annotated[int, named(ALEA)] = 0
    battle_toll: Annotated[int, between(0, 6)] = 0
    discard: Cards = 0
    events: Annotated[int, set_of(EVENT)] | None = None
    unseen: Cards | None = None
    hidden_events: Annotated[int, between(0, len(EVENT))] | None = None
    unseen_events: Annotated[int, set_of(EVENT)] | None = None
    top: Annotated[int, named(WORDS.drawn)] | None = None
    piles: list[Pile] = []
    barbarian_deck: list[CityCards] = []
    barbarian_discard: CityCards = 0
    barbarian_removed: CityCards = 0
    treasury: CityCards | None = None
    caput_mundi: bool = False
    rules: Annotated[int, between(1, SPEC.revision)] = SPEC.revision


def read_position(rules: CardGameRuleset[State], state: State, data: Mapping[str, Any]) -> None:
    """Fill in a state whose supplies are full and whose board is empty."""
    position = validate(RomePosition, data, PositionError, CATALOGUE)
    require(2 <= len(position.seats) <= 5, "seats", CATALOGUE.message("impossible.seats", count=len(position.seats)))
    cards = read_table(state, position, position.seats, WORDS, CATALOGUE)
    state.actions, state.damage, state.crises = position.actions, position.decline, position.revolts
    state.respite, state.alea, state.toll = position.cards_spared, position.chosen_dice, position.battle_toll
    state.settled, state.solitaire = position.allies, position.treasury is not None
    rules.adopt_house_rules(state, position.hand_limit, position.events)
    read_cubes(state, position.cubes, WORDS, CATALOGUE)
    require(not at_peace(state), "cubes", CATALOGUE.message("impossible.won"))
    read_bases(state, "forts", position.forts, CATALOGUE)
    _read_legions(state, position)
    _read_player_deck(rules, state, position, cards)
    if state.solitaire:
        _check_solitaire(state, position)
    read_threat_deck(
        state, "barbarian", position.barbarian_deck, _barbarian_discards(position), position.barbarian_removed, rules
    )


def _read_legions(state: State, position: RomePosition) -> None:
    total = sum(position.legions.values())
    require(total <= LEGIONS, "legions", CATALOGUE.message("impossible.legions", total=total, limit=LEGIONS))
    for city, count in position.legions.items():
        state.legions[CITY.read(city)] = count
    state.legion_supply -= total
    if position.caput_mundi:
        close_roma(state, position.rules)
    require(not (state.barred and state.legions[ROMA]), "legions.roma", CATALOGUE.message("impossible.caput-mundi"))


def _read_player_deck(rules: CardGameRuleset[State], state: State, position: RomePosition, cards: Whereabouts) -> None:
    state.treasury = cards.claim("treasury", position.treasury or 0)
    state.discard = cards.claim("discard", position.discard)
    state.top = NONE if position.top is None else position.top
    if state.top not in (NONE, CRISIS):
        cards.claim("top", bit(state.top))
    events = (SOLITAIRE_EVENTS if state.solitaire else ALL_EVENTS) & ~state.chosen_events
    unseen, unseen_events = position.unseen, position.unseen_events
    state.unseen = cards.claim("unseen", cards.rest(rules.player_cards(state)) if unseen is None else unseen)
    require_known(state, rules)
    state.unseen_events = cards.claim("unseen_events", cards.rest(events) if unseen_events is None else unseen_events)
    state.hidden_events, most = _hidden_events(state, position), size(state.unseen_events)
    require(state.hidden_events <= most, "hidden_events", CATALOGUE.message("impossible.events", limit=most))
    piles = [(pile.cards, pile.revolt) for pile in position.piles]
    options = Options.of(difficulty=position.difficulty, caput_mundi=bool(state.barbarians_barred))
    read_piles(state, rules, piles, options)


def _hidden_events(state: State, position: RomePosition) -> int:
    """Beside a difficulty, those that set-up mixed in and that have not been seen since."""
    if position.hidden_events is not None or position.difficulty is None or state.events_are_chosen:
        return position.hidden_events or 0
    seen = size((SOLITAIRE_EVENTS if state.solitaire else ALL_EVENTS) & ~state.unseen_events)
    # The Vestalis's Events come from another deck, and nothing tells them apart.
    is_known = not seen or seat_with_role(state, Role.VESTALIS) == NONE
    require(is_known, "hidden_events", CATALOGUE.message("impossible.no-hidden-events"))
    return max(0, events_in_deck(state) - seen)


def _barbarian_discards(position: RomePosition) -> int:
    """Beside a difficulty, Roma's cards lie where set-up put them, until the first Revolt."""
    if position.difficulty is None or position.revolts:
        return position.barbarian_discard
    elsewhere = reduce(or_, position.barbarian_deck, position.barbarian_removed)
    return position.barbarian_discard | CARDS_OF_CITY[ROMA] & ~elsewhere


def _check_solitaire(state: State, position: RomePosition) -> None:
    require(state.seats == 3, "seats", CATALOGUE.message("impossible.solitaire-seats", count=state.seats))
    for number, seat in enumerate(position.seats):
        require(seat.role != Role.MERCATOR, f"seats.{number}.role", CATALOGUE.message("impossible.mercator"))
        require(not (number and seat.hand), f"seats.{number}.hand", CATALOGUE.message("impossible.shared-hand"))
    in_play = (
        held_cards(state) | state.unseen | state.unseen_events | (0 if state.top in (NONE, CRISIS) else bit(state.top))
    )
    require(not in_play & ALL_EVENTS & ~SOLITAIRE_EVENTS, "treasury", CATALOGUE.message("impossible.do-ut-des"))
