"""The exact chances of a crisis and of each threat card in what is left of a turn."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias, TypeVar

from vallum.engine.codes import NONE, Journal
from vallum.engine.happenings import HappeningReader
from vallum.engine.odds import CardOdds, Effect, Odds
from vallum.games.pandemic_family.rules.player_deck import crisis_chance, deck_size, take_from_deck
from vallum.games.pandemic_family.rules.state import CARDS_A_TURN, CRISIS, CardGameState, Phase
from vallum.games.pandemic_family.rules.turn import cards_in_step
from vallum.jit.bits import bit, lowest, members, size

S = TypeVar("S", bound=CardGameState)


def _crises_in_draw(state: CardGameState, cards: int) -> dict[int, float]:
    """The chance of each number of crises among the next cards."""
    if not cards:
        return {0: 1.0}
    found: dict[int, float] = defaultdict(float)
    crisis = crisis_chance(state)
    other = state.top if state.top != NONE else lowest(state.unseen or state.unseen_events)
    for card, chance in ((CRISIS, crisis), (other, 1 - crisis)):
        if chance:
            after = state.copy()
            take_from_deck(after, card)
            for crises, later in _crises_in_draw(after, cards - 1).items():
                found[crises + (card == CRISIS)] += chance * later
    return found


def _crises_to_come(state: CardGameState, returning: bool) -> dict[int, float]:
    """The chance of each number of crises that are still to begin. Empty if the turn cannot get that far.

    `returning` says that one of the cards drawn goes back, and it is taken to be a crisis if it can be.
    """
    to_draw = {Phase.ACTIONS: CARDS_A_TURN, Phase.DRAW: state.due}.get(state.phase, 0)
    if state.phase < Phase.ACTIONS or deck_size(state) < to_draw:
        return {}
    found: dict[int, float] = defaultdict(float)
    for crises, chance in _crises_in_draw(state, to_draw).items():
        found[max(0, crises + state.crises_due - returning)] += chance
    return found


_Pile: TypeAlias = tuple[int, int]
"""How many cards, and how many of them are being watched for."""


class _Deck(NamedTuple):
    """The threat deck reduced to counts, bottom first."""

    groups: tuple[_Pile, ...]
    discards: _Pile

    def shuffled(self) -> "_Deck":
        return _Deck((*self.groups, self.discards), (0, 0)) if self.discards[0] else self

    def without_card_of(self, group: int, *, watched: bool) -> "_Deck":
        cards, wanted = self.groups[group]
        left = ((cards - 1, wanted - watched),) if cards > 1 else ()
        return _Deck(
            self.groups[:group] + left + self.groups[group + 1 :], (self.discards[0] + 1, self.discards[1] + watched)
        )


@lru_cache(maxsize=8192)
def _chance_of_turning(deck: _Deck, steps: str, counted: str) -> float:
    """That a watched card comes up in a step of a counted kind: `b` bottom card, `i` Intensify, `t` top card."""
    if not steps:
        return 0.0
    step, later = steps[0], steps[1:]
    if step == "i" or not deck.groups:
        deck = deck.shuffled()
    if step == "i" or not deck.groups:
        return _chance_of_turning(deck, later, counted)
    group = 0 if step == "b" else len(deck.groups) - 1
    cards, wanted = deck.groups[group]
    hit, chance = wanted / cards, 0.0
    if hit:
        after = deck.without_card_of(group, watched=True)
        chance += hit * (1.0 if step in counted else _chance_of_turning(after, later, counted))
    if hit < 1:
        chance += (1 - hit) * _chance_of_turning(deck.without_card_of(group, watched=False), later, counted)
    return chance


def chance_of_turning(groups: Sequence[int], discard: int, watched: int, steps: str, counted: str = "bt") -> float:
    """The same for sets of cards, the bottom group first."""
    *piles, discards = ((size(cards), size(cards & watched)) for cards in (*groups, discard))
    return _chance_of_turning(_Deck(tuple(piles), discards), steps, counted)


def _steps(state: CardGameState, crises: int) -> str:
    """What the threat deck has still to go through, if so many more crises begin."""
    if state.phase in (Phase.TURN_CARD, Phase.BETWEEN_CARDS):
        return "t" * state.due
    begun = {Phase.BOTTOM: "bi", Phase.BEFORE_INTENSIFY: "i"}.get(state.phase, "")
    return begun + "bi" * crises + "t" * cards_in_step(state, state.crises + crises)


def threat_groups(state: CardGameState) -> list[int]:
    groups = [state.group_cards[group] for group in range(state.groups)]
    if state.revealed:  # they will go back in an order not yet chosen, beneath those already returned
        groups.insert(len(groups) - state.ordered, state.revealed)
    return groups


def _chance_in_turn(state: CardGameState, crises: dict[int, float], watched: int, counted: str) -> float:
    turning = partial(chance_of_turning, threat_groups(state), state.threat_discard, watched, counted=counted)
    return sum((odds * turning(_steps(state, count)) for count, odds in crises.items()), 0.0)


def chance_from_top(state: CardGameState, watched: int, *, returning: bool = False) -> float:
    """That this turn's threat step turns at least one of a set of cards."""
    return _chance_in_turn(state, _crises_to_come(state, returning), watched, "t")


def card_effect(
    state: S, card: int, resolve: Callable[[S, Journal, int], int], happening_reader: HappeningReader
) -> Effect:
    after, journal = state.copy(), Journal()
    journal.on = True
    city = resolve(after, journal, card)
    happenings = happening_reader.drain(journal)
    overflows = tuple(str(each.args["city"]) for each in happenings if each.kind == "overflowed")
    return Effect(happening_reader.vocabularies["city"][city], overflows, bool(after.outcome), happenings)


def turn_odds(
    state: S,
    from_top: Callable[[S, Journal, int], int],
    from_bottom: Callable[[S, Journal, int], int],
    happening_reader: HappeningReader,
    *,
    cards_by_city: Sequence[int],
    returning: bool = False,
) -> Odds:
    """`from_top` and `from_bottom` are the rules that resolve a card, and give the city struck."""
    crises, groups = _crises_to_come(state, returning), threat_groups(state)
    chance = partial(_chance_in_turn, state, crises)
    names, cards = happening_reader.vocabularies, {}
    for group in filter(None, [*groups, state.threat_discard]):
        either, top, bottom = (chance(bit(lowest(group)), counted) for counted in ("bt", "t", "b"))
        for card in members(group):
            effects = (card_effect(state, card, resolve, happening_reader) for resolve in (from_top, from_bottom))
            cards[names["card"][card]] = CardOdds(either, top, bottom, *effects)
    cities = {names["city"][city]: chance(watched, "bt") for city, watched in enumerate(cards_by_city)}
    crisis = 1.0 if state.phase == Phase.BOTTOM else sum((odds for count, odds in crises.items() if count), 0.0)
    return Odds(crisis, cards, cities)
