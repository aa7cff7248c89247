"""The parts of reading and checking a position that both games share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Protocol

from pydantic import field_validator

from vallum.core.causes import CORE, at, reason_of
from vallum.core.errors import OptionError, PositionError
from vallum.core.schema import Schema, between, named, require
from vallum.engine.options import HAND_LIMITS, Options
from vallum.games.pandemic_family.rules.notation import Lexicon
from vallum.games.pandemic_family.rules.pieces import change_cubes
from vallum.games.pandemic_family.rules.player_deck import pool_size, recut_piles
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import BASE_LIMIT, CRISIS, HAND_LIMIT, MOST_PILES, CardGameState, Phase
from vallum.games.pandemic_family.rules.threat_deck import insert_group
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import SEAT, Vocabulary, squash
from vallum.jit.bits import lowest, size


class CardGamePosition(Schema):
    game: str
    version: int = 1
    step: str = "actions"
    turn: Annotated[int, between(1, 99)] = 1
    active: Annotated[int, named(SEAT)] = 0
    power_used: bool = False
    difficulty: str | None = None
    hand_limit: Annotated[int, between(HAND_LIMITS[0], HAND_LIMITS[-1])] = HAND_LIMIT
    # Written only at other steps, or after the end.
    pending: Any = None
    outcome: Any = None

    @field_validator("step")
    @classmethod
    def _at_actions_step(cls, step: str) -> str:
        if squash(step[:50]) != "actions":
            raise ValueError(CORE.message("position.step", step=step))
        return step


class Seat(Protocol):
    @property
    def role(self) -> int: ...
    @property
    def city(self) -> int: ...
    @property
    def hand(self) -> int: ...


class Whereabouts:
    """Where each card of one deck has been named, so that none is in two places."""

    def __init__(self, cards: Vocabulary, catalogue: Catalogue) -> None:
        self._cards, self._catalogue = cards, catalogue
        self._places: dict[str, int] = {}

    def claim(self, place: str, cards: int) -> int:
        for other, claimed in self._places.items():
            if both := cards & claimed:
                cause = self._catalogue.message("impossible.two-places", card=self._cards[lowest(both)], other=other)
                raise PositionError(at(place, cause))
        self._places[place] = cards
        return cards

    def rest(self, cards: int) -> int:
        return cards & ~sum(self._places.values())


def read_table(
    state: CardGameState, position: CardGamePosition, seats: Sequence[Seat], words: Lexicon, catalogue: Catalogue
) -> Whereabouts:
    """Seat the players and begin the turn. The result knows the cards in their hands."""
    require(position.outcome is None, "outcome", CORE.message("position.over"))
    require(position.pending is None, "pending", CORE.message("position.pending"))
    require(position.active < len(seats), "active", CORE.message("position.no-seat", seat=SEAT[position.active]))
    state.seats, state.active = len(seats), position.active
    state.phase, state.turn, state.power_used = Phase.ACTIONS, position.turn, position.power_used
    cards = Whereabouts(words.drawn, catalogue)
    for number, seat in enumerate(seats):
        taken = any(other.role == seat.role for other in seats[:number])
        require(not taken, f"seats.{number}.role", catalogue.message("impossible.role", role=words.role[seat.role]))
        state.roles[number], state.pawns[number] = seat.role, seat.city
        state.hands[number] = cards.claim(f"seats.{number}.hand", seat.hand)
    return cards


def read_cubes(
    state: CardGameState, cubes: Mapping[str, Mapping[str, int]], words: Lexicon, catalogue: Catalogue
) -> None:
    for colour, name in words.colour.names.items():
        total, supply = sum(counts.get(name, 0) for counts in cubes.values()), state.supply[colour]
        require(total <= supply, "cubes", catalogue.message("impossible.cubes", total=total, colour=name, limit=supply))
        for city, counts in cubes.items():
            change_cubes(state, words.city.read(city), colour, counts.get(name, 0))


def read_bases(state: CardGameState, place: str, bases: int, catalogue: Catalogue) -> None:
    require(
        size(bases) <= BASE_LIMIT, place, catalogue.message("impossible.bases", total=size(bases), limit=BASE_LIMIT)
    )
    state.bases = bases


def require_known(state: CardGameState, rules: CardGameRuleset[Any]) -> None:
    """An Event can be among the `unseen` cards only if everybody knows that it is in the game."""
    if events := state.unseen & rules.words.events & ~rules.known_events(state):
        key = "impossible.event-left-out" if state.events_are_chosen else "impossible.event-unseen"
        raise PositionError(at("unseen", rules.catalogue.message(key, card=rules.words.event[lowest(events)])))


def read_piles(
    state: CardGameState, rules: CardGameRuleset[Any], piles: Sequence[tuple[int, bool]], options: Options
) -> None:
    """The piles that are given, or else those that follow from the difficulty."""
    _cut_as_given(state, rules, piles)
    if options.difficulty is None:
        return
    try:
        limit = rules.crises_with(options)[rules.read_difficulty(options)]
    except OptionError as problem:
        raise PositionError(reason_of(problem)) from None
    total = state.crises + size(state.crisis_piles) + (state.top == CRISIS)
    cause = rules.catalogue.message("impossible.difficulty", total=total, crisis=rules.words.drawn[CRISIS], limit=limit)
    require(total == limit if piles else total <= limit, "difficulty", cause)
    if not piles:
        recut_piles(state, rules.cards_to_cut(state), limit - total)


def _cut_as_given(state: CardGameState, rules: CardGameRuleset[Any], piles: Iterable[tuple[int, bool]]) -> None:
    """Cut the pool into the given piles, top first, and a last one of whatever they leave."""
    crisis, most_crises, kept, left = rules.words.drawn[CRISIS], rules.crises[-1], [], pool_size(state)
    message = rules.catalogue.message
    for number, (cards, has_crisis) in enumerate(piles):
        require(cards or not has_crisis, f"piles.{number}", message("impossible.empty-pile", crisis=crisis))
        left -= cards - has_crisis
        kept += [(cards, has_crisis)] if cards else []
    require(left >= 0, "piles", message("impossible.piles", total=pool_size(state) - left, limit=pool_size(state)))
    kept += [(left, False)] if left else []
    require(len(kept) <= MOST_PILES, "piles", message("impossible.many-piles", limit=MOST_PILES))
    total = state.crises + sum(has_crisis for _, has_crisis in kept) + (state.top == CRISIS)
    require(total <= most_crises, "piles", message("impossible.crises", total=total, crisis=crisis, limit=most_crises))
    state.piles = len(kept)
    for pile, (cards, has_crisis) in enumerate(reversed(kept)):
        state.pile_sizes[pile] = cards
        state.crisis_piles |= has_crisis << pile


def read_threat_deck(
    state: CardGameState, name: str, groups: Sequence[int], discard: int, removed: int, rules: CardGameRuleset[Any]
) -> None:
    cards = Whereabouts(rules.words.threat, rules.catalogue)
    state.threat_discard = cards.claim(f"{name}_discard", discard)
    state.threat_removed = cards.claim(f"{name}_removed", removed)
    claimed = [cards.claim(f"{name}_deck.{number}", group) for number, group in enumerate(groups) if group]
    for group in [*claimed, cards.rest(rules.words.city_cards)]:
        if group:
            insert_group(state, 0, group, 0)
