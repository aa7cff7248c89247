"""On the Brink for the page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from vallum.engine.codes import NONE, kind_of, pack, unpack
from vallum.engine.happenings import Happening
from vallum.engine.match import Match
from vallum.engine.ruleset import Position
from vallum.games.on_the_brink.rules.cures import CARDS_SAVED, SAMPLES_A_CURE, cards_for_cure, cards_owed
from vallum.games.on_the_brink.rules.notation import COLOUR, STRAIN_CARD, WORDS
from vallum.games.on_the_brink.rules.ruleset import RULES
from vallum.games.on_the_brink.rules.state import EVENTS_A_PLAYER, PURPLE, NewRole, NewVerb, State, StrainCard
from vallum.games.on_the_brink.rules.virulent_strain import closed_cities
from vallum.games.on_the_brink.types import BrinkBoard, BrinkFacts, StrainState
from vallum.games.on_the_brink.walks import played_walks
from vallum.games.pandemic.presenter import GamePresenter
from vallum.games.pandemic.rules.board import ALL_CITIES, CITIES_OF, COLOUR_OF
from vallum.games.pandemic.rules.notation import CITY
from vallum.games.pandemic.rules.state import Action, Role
from vallum.games.pandemic_family.journeys import Steps, journey
from vallum.games.pandemic_family.presenter import Button
from vallum.games.pandemic_family.rules.pieces import here, is_role, seat_with_role
from vallum.games.pandemic_family.rules.state import ACTIONS_A_TURN, Phase
from vallum.games.pandemic_family.rules.turn import threat_rate
from vallum.games.pandemic_family.types import CardControls, OutOfReach
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import bit, has, size
from vallum.tables.presenting.presenter import option
from vallum.tables.types.presenter import Option

LOW_SUPPLY = 4
"""With so few cubes left, a sample that goes back may save the game."""


def _as(role: int) -> Callable[[State], bool]:
    return lambda state: is_role(state, role)


def _diseases(state: State) -> dict[int, str]:
    return {colour: name for colour, name in COLOUR.names.items() if colour != PURPLE or state.mutation}


def _has_samples(state: State, seat: int, colour: int) -> bool:
    return state.roles[seat] == NewRole.FIELD_OPERATIVE and state.samples[colour] >= SAMPLES_A_CURE


def _nearest_cure(state: State) -> int:
    def missing(move: int) -> tuple[bool, int]:
        _, colour, with_samples, _ = unpack(move)
        cards = cards_for_cure(state, colour)
        lacks_purple_city = colour == PURPLE and not cards & state.present[PURPLE]
        return lacks_purple_city, cards_owed(state, colour, with_samples) - size(cards)

    uncured = (colour for colour in _diseases(state) if not has(state.settled, colour))
    return min((pack(Action.CURE, each, _has_samples(state, state.active, each)) for each in uncured), key=missing)


def _nearest_release(state: State) -> int:
    return pack(NewVerb.RELEASE, max(COLOUR.names, key=lambda colour: state.samples[colour]))


_NEW_BUTTONS = (
    Button[State](
        "recover",
        [NewVerb.RECOVER],
        lambda state: pack(NewVerb.RECOVER, here(state)),
        _as(NewRole.ARCHIVIST),
        is_free=True,
    ),
    Button[State](
        "obtain",
        [NewVerb.OBTAIN],
        lambda state: "refused.power-used" if state.power_used else "unavailable.obtain",
        _as(NewRole.EPIDEMIOLOGIST),
        is_free=True,
        costs_action=False,
    ),
    Button[State](
        "sample",
        [NewVerb.SAMPLE],
        lambda state: pack(NewVerb.SAMPLE, COLOUR_OF[here(state)]),
        _as(NewRole.FIELD_OPERATIVE),
        is_free=True,
    ),
    Button[State](
        "release",
        [NewVerb.RELEASE],
        _nearest_release,
        lambda state: not state.task and any(state.samples[colour] for colour in COLOUR.names),
        is_free=True,
        costs_action=False,
        is_out_of_turn=True,
    ),
)


def _strain(state: State) -> StrainState:
    acts_once = bit(StrainCard.CHRONIC_EFFECT) - 1
    return {
        "colour": COLOUR.names.get(state.strain),
        "lasting": STRAIN_CARD.listed(state.strain_cards & ~acts_once),
        "spent": STRAIN_CARD.listed(state.strain_cards & acts_once),
        "cubes_lost": state.strain_cubes_lost,
    }


def _is_commanded(state: State, seat: int) -> bool:
    return seat in (state.active, state.special_orders - 1) or is_role(state, Role.DISPATCHER)


class BrinkPresenter(GamePresenter[State]):
    rules = RULES
    suits = (*CITIES_OF, ALL_CITIES)
    buttons = (
        *(replace(each, nearest=_nearest_cure) if each.id == "cure" else each for each in GamePresenter.buttons),
        *_NEW_BUTTONS,
    )

    def facts(self) -> BrinkFacts:
        return {**super().facts(), "events_in_deck": {each: each * EVENTS_A_PLAYER for each in RULES.players}}

    def colours_in_play(self, state: State) -> Mapping[int, str]:
        return _diseases(state)

    def price(self, state: State, seat: int, colour: int) -> int:
        return super().price(state, seat, colour) - CARDS_SAVED * _has_samples(state, seat, colour)

    def cards_towards(self, state: State, seat: int, colour: int) -> int:
        cards = super().cards_towards(state, seat, colour)
        if colour != PURPLE:
            return cards
        return min(cards, self.price(state, seat, colour) - (not state.hands[seat] & state.present[PURPLE]))

    def board(self, game: Match, position: Position) -> BrinkBoard:
        state: State = game.state  # type: ignore[assignment]
        board, operative = super().board(game, position), seat_with_role(state, NewRole.FIELD_OPERATIVE)
        if state.travel_ban != NONE:
            board["rate"] = threat_rate(state, state.crises)
        if is_role(state, NewRole.GENERALIST):
            board["full_actions"] = ACTIONS_A_TURN + 1
        seats = {"commercial-travel-ban": position["travel_ban"], "special-orders": position["special_orders"]}
        effect_seats = {effect: seat for effect, seat in seats.items() if seat}
        return {
            **board,
            "effects": [*board["effects"], *effect_seats, *["mobile-hospital"] * position["mobile_hospital"]],
            "effect_seats": effect_seats,
            "strain": _strain(state) if state.virulent_strain else None,
            "samples": None if operative == NONE else position["seats"][operative]["samples"],
        }

    def roles_before(self, happening: Happening, roles: tuple[str, ...]) -> tuple[str, ...]:
        if happening.kind != "role-changed":
            return roles
        seat = SEAT.read(happening.args["seat"])
        return (*roles[:seat], str(happening.args["former"]), *roles[seat + 1 :])

    def with_price(self, state: State, move: int) -> Option:
        verb, colour, with_samples, _ = unpack(move)
        if (verb, colour) != (Action.CURE, PURPLE):
            return super().with_price(state, move)
        cards = cards_for_cure(state, colour)
        return option(RULES, move) | {
            "spends": WORDS.card.listed(cards),
            "price": cards_owed(state, colour, with_samples),
            "pays_first": WORDS.card.listed(cards & state.present[PURPLE]),
        }

    def is_free_step(self, state: State, move: int) -> bool:
        keeps_card = kind_of(move) == Action.DIRECT and is_role(state, NewRole.TROUBLESHOOTER)
        return keeps_card or super().is_free_step(state, move)

    def fare(self, state: State, move: int) -> int:
        return 0 if self.is_free_step(state, move) else super().fare(state, move)

    def walks(self, state: State, seat: int, first_steps: Steps) -> Sequence[Option]:
        clears_cubes = state.mobile_hospital or state.roles[seat] == NewRole.CONTAINMENT_SPECIALIST
        if not (clears_cubes or closed_cities(state) or is_role(state, NewRole.TROUBLESHOOTER)):
            return super().walks(state, seat, first_steps)

        def is_step(move: int) -> bool:
            return self.is_free_step(state, move) and self.pawn_moved(state, move) == seat

        return [journey(RULES, seat, walk) for walk in played_walks(state, seat, first_steps, is_step)]

    def out_of_reach(
        self, game: Match, state: State, journeys: Sequence[Option], words: Catalogue
    ) -> dict[str, OutOfReach]:
        reasons, closed = super().out_of_reach(game, state, journeys, words), closed_cities(state)
        for seat in range(state.seats) if state.actions and (closed or state.mobile_hospital) else ():
            name, origin = SEAT[seat], CITY[state.pawns[seat]]
            if name in reasons:
                own = [each for each in journeys if each["seat"] == name]
                reasons[name]["cities"] |= self._interrupted_walks(state, seat, own, words)
            elif _is_commanded(state, seat):
                reasons[name] = {
                    "cities": {origin: words.say("out-of-reach.here", seat=name, city=origin)},
                    "elsewhere": words.say("refused.interference", city=origin, colour=COLOUR[state.strain]),
                }
        return reasons

    def _interrupted_walks(
        self, state: State, seat: int, journeys: Sequence[Option], words: Catalogue
    ) -> dict[str, str]:
        """For each city that is near enough and yet has no walk, what ends the walk on the way."""
        read, reasons = RULES.notation.read, {}
        free = {each["city"]: each for each in journeys if "spends" not in each and each["verb"] != "gather"}
        first_steps = tuple(read(each["moves"][0]) for each in free.values() if each["cost"] == 1)
        for walk in super().walks(state, seat, first_steps):
            if walk["city"] not in free:
                for city, move in zip(walk["via"], walk["moves"], strict=False):
                    has_hospital = state.mobile_hospital and seat == state.active and move.startswith("drive")
                    colours = sum(has(state.present[colour], CITY.read(city)) for colour in COLOUR.names)
                    if colours > 1 if has_hospital else has(closed_cities(state), CITY.read(city)):
                        cause = "hospital" if has_hospital else "interference"
                        reasons[walk["city"]] = words.say(f"out-of-reach.{cause}", city=city)
                        break
        return reasons

    def reminder(self, state: State, controls: CardControls, words: Catalogue) -> str | None:
        vaccine = controls["events"].get("rapid-vaccine-deployment")
        if vaccine and vaccine["options"]:
            return words.say("reminder.vaccine")
        if not controls["acting"] or not state.actions:
            return None
        if has(closed_cities(state), here(state)):
            return words.say("reminder.interference", colour=COLOUR[state.strain])
        return words.say("reminder.special-orders") if state.special_orders else None

    def window_matters(self, game: Match, state: State) -> bool:
        """Samples open every window, but are worth a pause only while their colour's supply is low."""
        is_short = any(state.samples[colour] and state.supply[colour] <= LOW_SUPPLY for colour in COLOUR.names)
        if is_short and state.phase != Phase.BEFORE_INTENSIFY:
            return True
        may_play = game.header.every_window or any(kind_of(code) in WORDS.event.names for code in game.legal_codes)
        return may_play and super().window_matters(game, state)
