"""What the page draws of either card game: its facts, its board and its odds."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Generic, TypeVar, cast

from vallum.engine.match import Match
from vallum.engine.options import Options
from vallum.engine.ruleset import Position
from vallum.games.pandemic_family.rules.pieces import hand_limit, hands_of
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import (
    BASE_LIMIT,
    CRISIS,
    CUBE_LIMIT,
    FATAL_DAMAGE,
    HAND_LIMIT,
    CardGameState,
)
from vallum.games.pandemic_family.types import (
    BattleResult,
    CardGameBoard,
    CardGameFacts,
    CardGameOdds,
    CityFacts,
    ColourState,
    Danger,
)
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has, members, size
from vallum.tables.presenting.presenter import Presenter

S = TypeVar("S", bound=CardGameState)


class BoardPresenter(Presenter, Generic[S]):
    rules: CardGameRuleset[S]
    suits: Sequence[int]
    """The City cards of each colour."""
    rates: Sequence[int]
    threat: str

    @abstractmethod
    def price(self, state: S, seat: int, colour: int) -> int:
        """Of a cure or an alliance."""

    def colours_in_play(self, state: S) -> Mapping[int, str]:
        return self.rules.words.colour.names

    def cards_towards(self, state: S, seat: int, colour: int) -> int:
        """How many cards of a hand count towards that price."""
        return size(state.hands[seat] & self.suits[colour])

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
        for seat, fields in enumerate(position["seats"]):
            if (limit := hand_limit(state, seat)) != HAND_LIMIT:
                fields["hand_limit"] = limit
        colours: dict[str, ColourState] = {}
        for colour, name in self.colours_in_play(state).items():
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
        held = {seat: self.cards_towards(state, seat, colour) for seat in face_up}
        best = min(held, key=lambda seat: self.price(state, seat, colour) - held[seat], default=None)
        return {
            "supply": state.supply[colour],
            "cards_left": cards_left,
            "settled": has(state.settled, colour),
            "eradicated": eradicated,
            "collector": None if best is None else SEAT[best],
            "held": 0 if best is None else held[best],
            "price": self.price(state, state.active if best is None else best, colour),
        }

    def with_hands(self, board: CardGameBoard, state: S, open_seats: int) -> CardGameBoard:
        """A board that shows no hand, with some hands turned face up. This costs much less than another `board`."""
        words, face_up, shown = self.rules.words, members(open_seats), hands_of(state, open_seats)
        seats, colours = list(board["seats"]), {}
        for seat in face_up:
            seats[seat] = seats[seat] | {"hand": words.card.listed(state.hands[seat])}
        for colour, name in self.colours_in_play(state).items():
            public = board["colours"][name]
            cards_left = public["cards_left"] - size(shown & self.suits[colour])
            colours[name] = self._colour(state, colour, face_up, cards_left, public["eradicated"])
        return {**board, "seats": seats, "colours": colours}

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
        return {
            "crisis": odds.crisis,
            "mutation_event": odds.mutation_event,
            "cities": odds.cities,
            "dangers": dangers,
            "battles": battles,
        }
