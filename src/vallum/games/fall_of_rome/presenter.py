"""Fall of Rome for the page."""

from collections.abc import Callable, Sequence

from vallum.engine.codes import NONE, Moves, pack, unpack
from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.ruleset import Position
from vallum.games.fall_of_rome.rules.actions import offer_journeys, other_ports, payable, price
from vallum.games.fall_of_rome.rules.board import (
    ALL_TRIBES,
    ALLIANCE_PRICE,
    CARD_IDS,
    CARDS_OF_TRIBE,
    DATA,
    ESCORT_LIMIT,
    INVASION_RATE,
    LEGIONS,
    NEIGHBOURS,
    PORTS,
    RECRUITMENT_RATE,
)
from vallum.games.fall_of_rome.rules.notation import CITY, ROLE
from vallum.games.fall_of_rome.rules.opening import EVENTS_IN_DECK
from vallum.games.fall_of_rome.rules.ruleset import RULES
from vallum.games.fall_of_rome.rules.state import ALL_EVENTS, SOLITAIRE_ROLES, Action, Free, Role, State
from vallum.games.fall_of_rome.types import FallOfRomeBoard, FallOfRomeFacts
from vallum.games.pandemic_family.presenter import Button, CardGamePresenter
from vallum.games.pandemic_family.rules.pieces import active_hand, hands_of, here, is_role, seat_with_role
from vallum.games.pandemic_family.rules.state import Verb
from vallum.games.pandemic_family.types import CityFacts
from vallum.i18n.catalogue import Catalogue
from vallum.jit.bits import has, members, size
from vallum.tables.presenting.presenter import refusal
from vallum.tables.types.presenter import Option


def _as(role: int) -> Callable[[State], bool]:
    return lambda state: is_role(state, role)


def _nearest_alliance(state: State) -> int:
    def missing(tribe: int) -> int:
        return ALLIANCE_PRICE[tribe] - size(active_hand(state) & CARDS_OF_TRIBE[tribe])

    return pack(Action.ALLY, min(members(ALL_TRIBES & ~state.settled), key=missing))


def _nearest_enlistment(state: State) -> int:
    tribe = max(members(ALL_TRIBES), key=lambda each: (has(state.settled, each), state.cubes[here(state), each]))
    return pack(Action.ENLIST, tribe)


def _may_consult(state: State) -> bool:
    return state.turn > 0 and not state.task and not state.returning and seat_with_role(state, Role.VESTALIS) != NONE


class GamePresenter(CardGamePresenter[State]):
    rules = RULES
    buttons = (
        Button[State]("battle", [Action.BATTLE], lambda state: pack(Action.BATTLE, 1), is_free=True),
        Button[State]("recruit", [Action.RECRUIT], lambda state: Action.RECRUIT, is_free=True),
        Button[State]("fortify", [Action.FORTIFY], lambda state: Action.FORTIFY),
        Button[State](
            "plot",
            [Verb.GIVE, Verb.TAKE, Action.DEPOSIT, Action.WITHDRAW],
            lambda state: "unavailable.treasury" if state.solitaire else "unavailable.share",
        ),
        Button[State]("ally", [Action.ALLY], _nearest_alliance),
        Button[State]("enlist", [Action.ENLIST], _nearest_enlistment),
        Button[State]("muster", [Action.MUSTER], lambda state: pack(Action.MUSTER, here(state)), _as(Role.CONSUL)),
        Button[State](
            "trade",
            [Action.TRADE],
            lambda state: "refused.power-used" if state.power_used else "unavailable.trade",
            _as(Role.MERCATOR),
        ),
        Button[State]("levy", [Action.LEVY], lambda state: pack(Action.LEVY, 1), _as(Role.PRAEFECTUS_CLASSIS)),
        Button[State]("build", [Action.BUILD], lambda state: Action.BUILD, _as(Role.PRAEFECTUS_FABRUM)),
        Button[State](
            "consult", [Free.CONSULT], lambda state: Free.CONSULT, _may_consult, costs_action=False, is_out_of_turn=True
        ),
    )
    free_travel = (Action.MARCH, Action.VOYAGE)
    other_travel = (Action.SAIL, Action.TRANSFER)
    suits = CARDS_OF_TRIBE
    rates = INVASION_RATE
    threat = "barbarian"
    too_far = "out-of-reach.march"

    def cities(self) -> dict[str, CityFacts]:
        return dict(DATA["cities"])

    def facts(self) -> FallOfRomeFacts:
        return {
            **super().facts(),
            "paths": {colour: tribe["paths"] for colour, tribe in DATA["tribes"].items()},
            "caput_mundi_crises": RULES.crises_with(Options.of(caput_mundi=True)),
            "events_in_deck": EVENTS_IN_DECK,
            "recruitment": RECRUITMENT_RATE,
            "solitaire_roles": ROLE.listed(SOLITAIRE_ROLES),
        }

    def names(self) -> dict[str, str]:
        parts = {card: card.partition("/") for card in CARD_IDS}
        return {
            card: RULES.catalogue.say("card", city=city, colour=colour) for card, (city, _, colour) in parts.items()
        }

    def board(self, game: Match, position: Position) -> FallOfRomeBoard:
        effects = {
            "caput-mundi-1" if "rules" in position else "caput-mundi": position["caput_mundi"],
            "abundans-cautela-non-nocet": position["cards_spared"],
            "alea-iacta-est": position["chosen_dice"] != "none",
        }
        return {
            **super().board(game, position),
            "legions": position["legions"],
            "treasury": position["treasury"],
            "top": position["top"],
            "legion_supply": LEGIONS - sum(position["legions"].values()),
            "effects": [effect for effect, lasting in effects.items() if lasting],
        }

    def is_protected(self, state: State, city: int, colour: int) -> bool:
        return has(state.barbarians_barred, city) or state.legions[city] > 0

    def price(self, state: State, seat: int, colour: int) -> int:
        return ALLIANCE_PRICE[colour]

    def pawn_moved(self, state: State, move: int) -> int:
        return state.active

    def fare(self, state: State, move: int) -> int:
        verb, city, _, _ = unpack(move)
        return payable(state, verb, city) if price(verb, city, 0) else 0

    def travel_from(self, state: State, moves: Moves, seat: int, city: int) -> None:
        # The pawn arrives with whatever escort it set out with. The Regina leads barbarians a step at a time.
        state.pawns[seat], state.legions[city] = city, ESCORT_LIMIT
        if is_role(state, Role.REGINA_FOEDERATA):
            state.roles[seat] = Role.CONSUL
        offer_journeys(state, moves, Action.MARCH, NEIGHBOURS[city])
        if is_role(state, Role.PRAEFECTUS_CLASSIS) and has(PORTS, city):
            offer_journeys(state, moves, Action.VOYAGE, other_ports(state))

    def travel_conditions(self, state: State, seat: int) -> tuple[int, bool]:
        return state.barred, is_role(state, Role.PRAEFECTUS_CLASSIS)

    def obstacles(self, game: Match, state: State, journeys: Sequence[Option], words: Catalogue) -> dict[str, str]:
        legions = max(each.get("number", 0) for each in journeys)
        bands = {each.get("band") for each in journeys}
        ways: dict[str, list[Option]] = {name: [] for name in CITY.names.values()}
        for each in journeys:
            ways[each["city"]].append(each)
        reasons, too_far = {}, words.say(self.too_far, count=state.actions)
        for city, name in CITY.names.items():
            found: list[str | None] = []
            if not ways[name]:
                if has(PORTS, city) and has(PORTS, here(state)):
                    found += [too_far, refusal(game, pack(Action.SAIL, city), words)]
            elif max(each.get("number", 0) for each in ways[name]) < legions:
                found.append(
                    words.say("refused.caput-mundi" if has(state.barred, city) else "out-of-reach.through-roma")
                )
            if ways[name] and {each.get("band") for each in ways[name]} < bands:
                is_one_step = any(each["cost"] == 1 for each in ways[name])
                found.append(words.say("refused.band-no-room" if is_one_step else "out-of-reach.band", city=name))
            if found:
                reasons[name] = words.say("out-of-reach.and").join(filter(None, found))
        return reasons

    def events_held(self, state: State, open_seats: int) -> int:
        return hands_of(state, open_seats) & ALL_EVENTS
