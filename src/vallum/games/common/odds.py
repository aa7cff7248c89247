"""The exact chances of a crisis and of each threat card in what is left of a turn."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from vallum.core.bits import lowest, members, size
from vallum.core.codes import NONE, Journal
from vallum.core.happenings import Chronicle
from vallum.core.odds import CardOdds, Effect
from vallum.games.common.player_deck import crisis_chance, deck_size, take_from_deck
from vallum.games.common.state import CARDS_A_TURN, CRISIS, Phase, TableState
from vallum.games.common.turn import cards_in_step

S = TypeVar("S", bound=TableState)

_DISCARDS = -1


def _crises_in_draw(state: TableState, cards: int) -> dict[int, float]:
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


def crises_to_come(state: TableState, returning: bool) -> dict[int, float]:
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


class _Deck(NamedTuple):
    """The threat deck reduced to sizes, bottom first, and the place of the one card that is being followed."""

    sizes: tuple[int, ...]
    discards: int
    place: int

    def shuffled(self) -> "_Deck":
        if not self.discards:
            return self
        return _Deck((*self.sizes, self.discards), 0, len(self.sizes) if self.place == _DISCARDS else self.place)

    def without_card_of(self, group: int, *, followed: bool) -> "_Deck":
        left = (self.sizes[group] - 1,) if self.sizes[group] > 1 else ()
        place = _DISCARDS if followed else self.place - (not left and self.place > group)
        return _Deck(self.sizes[:group] + left + self.sizes[group + 1 :], self.discards + 1, place)


@lru_cache(maxsize=8192)
def _chance_of_turning(deck: _Deck, steps: str, counted: str) -> float:
    """That the followed card comes up in a step of a counted kind: `b` bottom card, `i` Intensify, `t` top card."""
    if not steps:
        return 0.0
    step, later = steps[0], steps[1:]
    if step == "i" or not deck.sizes:
        deck = deck.shuffled()
    if step == "i" or not deck.sizes:
        return _chance_of_turning(deck, later, counted)
    group = 0 if step == "b" else len(deck.sizes) - 1
    hit = 1 / deck.sizes[group] if deck.place == group else 0.0
    chance = 0.0
    if hit:
        after = deck.without_card_of(group, followed=True)
        chance += hit * (1.0 if step in counted else _chance_of_turning(after, later, counted))
    if hit < 1:
        chance += (1 - hit) * _chance_of_turning(deck.without_card_of(group, followed=False), later, counted)
    return chance


def _steps(state: TableState, crises: int) -> str:
    """What the threat deck has still to go through, if so many more crises begin."""
    if state.phase in (Phase.TURN_CARD, Phase.BETWEEN_CARDS):
        return "t" * state.due
    begun = {Phase.BOTTOM: "bi", Phase.BEFORE_INTENSIFY: "i"}.get(state.phase, "")
    return begun + "bi" * crises + "t" * cards_in_step(state, state.crises + crises)


def _effect(state: S, card: int, resolve: Callable[[S, Journal, int], int], chronicle: Chronicle) -> Effect:
    after, journal = state.copy(), Journal()
    journal.on = True
    city = resolve(after, journal, card)
    happenings = chronicle.drain(journal)
    overflows = tuple(str(each.args["city"]) for each in happenings if each.kind == "overflowed")
    return Effect(chronicle.vocabularies["city"][city], overflows, bool(after.outcome), happenings)


def card_odds(
    state: S,
    crises: dict[int, float],
    from_top: Callable[[S, Journal, int], int],
    from_bottom: Callable[[S, Journal, int], int],
    chronicle: Chronicle,
) -> dict[str, CardOdds]:
    """`from_top` and `from_bottom` are the rules that resolve a card, and give the city struck."""
    groups = [state.group_cards[group] for group in range(state.groups)]
    if state.revealed:  # they will go back in an order not yet chosen, beneath those already returned
        groups.insert(len(groups) - state.ordered, state.revealed)
    odds = {}
    for place, cards in [*enumerate(groups), (_DISCARDS, state.threat_discard)]:
        deck = _Deck(tuple(map(size, groups)), size(state.threat_discard), place)
        either, top, bottom = (
            sum((chance * _chance_of_turning(deck, _steps(state, n), counted) for n, chance in crises.items()), 0.0)
            for counted in ("bt", "t", "b")
        )
        for card in members(cards):
            effects = (_effect(state, card, resolve, chronicle) for resolve in (from_top, from_bottom))
            odds[chronicle.vocabularies["card"][card]] = CardOdds(either, top, bottom, *effects)
    return odds


def crisis_odds(state: TableState, crises: dict[int, float]) -> float:
    return 1.0 if state.phase == Phase.BOTTOM else sum((chance for count, chance in crises.items() if count), 0.0)
