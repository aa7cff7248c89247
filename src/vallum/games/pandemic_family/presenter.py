"""What the presenters of the two Pandemic games share."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Generic, TypeVar, cast

from vallum.engine import hooks
from vallum.engine.codes import Journal, Moves, kind_of, pack
from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.ruleset import Position
from vallum.games.pandemic_family.journeys import Steps, journey, known_steps, walks
from vallum.games.pandemic_family.rules.pieces import hands_of
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import (
    BASE_LIMIT,
    CRISIS,
    CUBE_LIMIT,
    FATAL_DAMAGE,
    CardGameState,
    Phase,
    Task,
    Verb,
)
from vallum.games.pandemic_family.rules.turn import seat_to_discard
from vallum.games.pandemic_family.types import (
    BattleResult,
    ButtonOffer,
    CardControls,
    CardGameBoard,
    CardGameFacts,
    CardGameOdds,
    CityFacts,
    ColourState,
    Danger,
    OutOfReach,
)
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has, mask_of, members, size
from vallum.jit.structs import leading
from vallum.tables.presenting.presenter import Presenter, option, refusal
from vallum.tables.types.presenter import Offer, Option

S = TypeVar("S", bound=CardGameState)


@dataclass(frozen=True)
class Button(Generic[S]):
    """An action that is not travel."""

    id: str
    verbs: Collection[int]
    nearest: Callable[[S], int | str]
    """The move that comes nearest to being legal, whose refusal says why not; or the key of that reason."""
    shown: Callable[[S], bool] = lambda state: True
    is_free: bool = False
    """It never costs a card, so its moves need not be tried for their price."""


class CardGamePresenter(Presenter, Generic[S]):
    rules: CardGameRuleset[S]
    buttons: Sequence[Button[S]]
    free_travel: Collection[int]
    """The verbs that a walk is made of."""
    other_travel: Collection[int]
    suits: Sequence[int]
    """The City cards of each colour."""
    rates: Sequence[int]
    threat: str
    too_far: str
    """The key of what is said of a city beyond a walk."""

    @abstractmethod
    def price(self, state: S, seat: int, colour: int) -> int:
        """Of a cure or an alliance."""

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

    def cards_to_ask_for(self, state: S, giver: int) -> int:
        """Those that a hidden hand might be able to hand over here. They depend on no hand."""
        return mask_of(self.rules.words.city.names)

    def obstacles(self, game: Match, state: S, journeys: Sequence[Option], words: Catalogue) -> dict[str, str]:
        """By city, whatever but the distance keeps the active pawn out, or some of its company."""
        return {}

    @abstractmethod
    def events_held(self, state: S, open_seats: int) -> int: ...

    @abstractmethod
    def cities(self) -> Mapping[str, CityFacts]:
        """With their names in English."""

    @abstractmethod
    def is_protected(self, state: S, city: int, colour: int) -> bool:
        """Whether something would stop the next cube of this colour from entering the city."""

    def endangered(self, state: S, cubes: Mapping[str, Mapping[str, int]]) -> dict[str, str]:
        words = self.rules.words
        return {
            city: colour
            for city, counts in cubes.items()
            for colour, count in counts.items()
            if count == CUBE_LIMIT and not self.is_protected(state, words.city.read(city), words.colour.read(colour))
        }

    def facts(self) -> CardGameFacts:
        words = self.rules.words
        return {
            **super().facts(),
            "roles": list(words.role.names.values()),
            "colours": list(words.colour.names.values()),
            "events": list(words.event.names.values()),
            "crisis": words.drawn[CRISIS],
            "crises": self.rules.crises_with(Options()),
            "rates": self.rates,
            "fatal_damage": FATAL_DAMAGE,
            "cities": self._translated(self.cities()),
        }

    def _translated(self, cities: Mapping[str, CityFacts]) -> dict[str, CityFacts]:
        """In another language, a city's second name is the one on the printed board."""
        names = {city: self.rules.catalogue.name(city) for city in cities}
        return {
            city: facts if names[city] == facts["name"] else facts | {"name": names[city], "modern": facts["name"]}
            for city, facts in cities.items()
        }

    def board(self, game: Match, position: Position) -> CardGameBoard:
        state: S = game.state  # type: ignore[assignment]
        words, unseen = self.rules.words, set(position["unseen"])
        face_up = [seat for seat, fields in enumerate(position["seats"]) if fields["hand"] is not None]
        colours: dict[str, ColourState] = {}
        for colour, name in words.colour.names.items():
            cards_left = len(unseen.intersection(words.card.listed(self.suits[colour])))
            colours[name] = self._colour(state, colour, face_up, cards_left, name in position.get("eradicated", ()))
        return {
            "turn": position["turn"],
            "step": position["step"],
            "active": position["active"],
            "actions": position["actions"],
            "seats": position["seats"],
            "cubes": position["cubes"],
            "discard": position["discard"],
            "threat_deck": position[f"{self.threat}_deck"],
            "threat_discard": position[f"{self.threat}_discard"],
            "threat_removed": position[f"{self.threat}_removed"],
            "colours": colours,
            "endangered": self.endangered(state, position["cubes"]),
            "bases": words.city.listed(state.bases),
            "base_supply": BASE_LIMIT - size(state.bases),
            "damage": state.damage,
            "crises": state.crises,
            "deck": deck_size(state),
            "piles": [{"cards": pile.pop("cards"), "crisis": any(pile.values())} for pile in position["piles"]],
            "legions": {},
            "treasury": None,
            "effects": [],
        }

    def _colour(self, state: S, colour: int, face_up: Sequence[int], cards_left: int, eradicated: bool) -> ColourState:
        suit = self.suits[colour]
        best = min(face_up, key=lambda s: self.price(state, s, colour) - size(state.hands[s] & suit), default=None)
        return {
            "supply": state.supply[colour],
            "cards_left": cards_left,
            "settled": has(state.settled, colour),
            "eradicated": eradicated,
            "collector": None if best is None else SEAT[best],
            "held": 0 if best is None else size(state.hands[best] & suit),
            "price": self.price(state, state.active if best is None else best, colour),
        }

    def with_hands(self, board: CardGameBoard, state: S, open_seats: int) -> CardGameBoard:
        """A board that shows no hand, with some hands turned face up. This costs much less than another `board`."""
        words, face_up, shown = self.rules.words, members(open_seats), hands_of(state, open_seats)
        seats, colours = list(board["seats"]), {}
        for seat in face_up:
            seats[seat] = seats[seat] | {"hand": words.card.listed(state.hands[seat])}
        for colour, name in words.colour.names.items():
            public = board["colours"][name]
            cards_left = public["cards_left"] - size(shown & self.suits[colour])
            colours[name] = self._colour(state, colour, face_up, cards_left, public["eradicated"])
        return {**board, "seats": seats, "colours": colours}

    def controls(
        self,
        game: Match,
        moves: Sequence[int],
        open_seats: int,
        words: Catalogue,
        *,
        aside: bool = False,
        asks: Mapping[int, Sequence[int]] | None = None,
    ) -> CardControls:
        """`aside` is for a player who is not deciding, and so has only what can be played out of turn.

        `asks` has, for each hidden hand, the moves that would take a card from it if it held that card.
        """
        state: S = game.state  # type: ignore[assignment]
        by_verb: defaultdict[int, list[int]] = defaultdict(list)
        for move in moves:
            by_verb[kind_of(move)].append(move)

        def take(verbs: Collection[int]) -> list[int]:
            return [move for verb in verbs for move in by_verb.pop(verb, ())]

        acting = state.phase == Phase.ACTIONS and not state.task and seat_to_discard(state) < 0 and not aside
        buttons = [
            button
            for button in self.buttons
            if (by_verb.keys() & button.verbs if aside else button.shown(state) and (acting or button.id == "consult"))
        ]
        asking = [self._ask_for_card(seat, takes) for seat, takes in (asks or {}).items()]
        journeys = list(self._journeys(state, take([*self.free_travel, *self.other_travel])))
        controls: CardControls = {
            "journeys": journeys,
            "out_of_reach": self._out_of_reach(game, state, journeys, words) if acting else {},
            "buttons": [self._button(game, state, each, take(each.verbs), asking, words) for each in buttons],
            "events": {
                self.rules.words.card[event]: self._event(game, event, take([event]), words)
                for event in members(self.events_held(state, open_seats))
            },
            "window": {"matters": self.window_matters(game, state)} if take([Verb.CONTINUE]) else None,
            "acting": acting,
            "mid_move": bool(state.task) and not aside,
            "ends": [],
            "asked": [],
        }
        for move in take(list(by_verb)):
            parts = option(self.rules, move)
            controls["ends" if parts["verb"] in ("end", "end 3", "done") else "asked"].append(parts)
        return controls

    def window_matters(self, game: Match, state: S) -> bool:
        """Whether the page pauses here by default. Between two cards, the last must have done damage."""
        if state.phase != Phase.BETWEEN_CARDS:
            return True
        return any(each.kind in ("overflowed", "turned-away") for each in game.steps[-1].caused)

    def _journeys(self, state: S, moves: Sequence[int]) -> Iterator[Option]:
        cards = self.rules.words.card
        first_steps: defaultdict[int, list[int]] = defaultdict(list)
        for move in moves:
            seat, fare = self.pawn_moved(state, move), self.fare(state, move)
            parts = journey(self.rules, seat, (move,))
            yield parts | {"spends": cards.listed(fare)} if fare else parts
            if kind_of(move) in self.free_travel:
                first_steps[seat].append(move)
        for seat, steps in first_steps.items():
            yield from self._walks(state, seat, tuple(steps)) if state.actions > 1 else ()

    def _walks(self, state: S, seat: int, first_steps: Steps) -> Sequence[Option]:
        known, scratch = known_steps(self.rules, self.travel_conditions(state, seat)), cache(state.copy)

        def steps_from(seat: int, city: int) -> Steps:
            if city not in known:
                self.travel_from(scratch(), offered := Moves(), seat, city)
                codes = leading(offered.codes, offered.count)
                known[city] = tuple([move for move in codes if move & 255 in self.free_travel])
            return known[city]

        found = walks(seat, state.pawns[seat], first_steps, state.actions, steps_from)
        return [journey(self.rules, seat, walk) for walk in found]

    def _out_of_reach(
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

    def _with_price(self, state: S, move: int) -> Option:
        """Found by making the move on a copy, as far as it goes without a choice or a chance."""
        after = state.copy()
        hooks.play(after, Journal(), Moves(), move)
        asked = after.task == Task.PAY
        cards = after.choices if asked else after.discard & ~state.discard
        parts, price = option(self.rules, move), after.owed if asked else size(cards)
        return parts | {"spends": self.rules.words.card.listed(cards), "price": price} if cards else parts

    def _ask_for_card(self, seat: int, takes: Sequence[int]) -> Option:
        """Of a hand that could give one of several cards, no card is named: its holder picks."""
        if len(takes) == 1:
            return option(self.rules, takes[0]) | {"ask": True}
        return {"moves": [], "verb": "take", "seat": SEAT[seat], "ask": True}

    def _button(
        self, game: Match, state: S, button: Button[S], moves: Sequence[int], asking: Sequence[Option], words: Catalogue
    ) -> ButtonOffer:
        options = [option(self.rules, move) if button.is_free else self._with_price(state, move) for move in moves]
        options += asking if Verb.TAKE in button.verbs else ()
        why = None
        if not options:
            nearest = button.nearest(state) if state.actions or button.id == "consult" else "refused.no-actions"
            why = refusal(game, nearest, words) if isinstance(nearest, int) else words.say(nearest)
        return {"id": button.id, "options": options, "why": why}

    def _event(self, game: Match, event: int, moves: Sequence[int], words: Catalogue) -> Offer:
        why = None if moves else refusal(game, pack(event), words) or words.say("unavailable.event")
        return {"options": [option(self.rules, move) for move in moves], "why": why}

    def odds(self, game: Match) -> CardGameOdds:
        odds = game.odds()
        dangers: dict[str, list[Danger]] = defaultdict(list)
        for card, each in odds.cards.items():
            for city in each.effect.overflows if each.from_top else ():
                dangers[city].append({"card": card, "chance": each.from_top})
            if each.from_top and each.effect.turned_away:
                dangers["roma"].append({"card": card, "chance": each.from_top, "decline": True})
        battles = {
            dice: [cast(BattleResult, asdict(each)) for each in outcomes] for dice, outcomes in odds.battles.items()
        }
        return {"crisis": odds.crisis, "cities": odds.cities, "dangers": dangers, "battles": battles}
