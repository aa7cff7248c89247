"""The exact chances of each Infection card in what is left of a turn, under either challenge."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from vallum.engine.codes import NONE, Journal
from vallum.engine.odds import CardOdds, Effect, Odds
from vallum.games.on_the_brink.rules.deck_odds import (
    EXPOSED,
    MUTATES,
    MUTATION,
    STRAIN,
    TIED,
    WATCHED,
    Deck,
    Seen,
    chances_seen,
)
from vallum.games.on_the_brink.rules.flow import infect_city
from vallum.games.on_the_brink.rules.mutation import SPREAD_CITIES, is_mutation_card
from vallum.games.on_the_brink.rules.notation import HAPPENING_READER, WORDS
from vallum.games.on_the_brink.rules.state import (
    MUTATION_CARDS,
    MUTATION_EVENTS,
    PURPLE,
    MutationEvent,
    NewPhase,
    State,
    StrainCard,
)
from vallum.games.on_the_brink.rules.virulent_strain import commonest_colours, unseen_strain_cards
from vallum.games.pandemic.rules.board import ALL_CITIES, CITIES_OF, CITY_IDS, COLOURS
from vallum.games.pandemic.rules.disease import protector, resolve_epidemic
from vallum.games.pandemic_family.rules.chances import draw_chances
from vallum.games.pandemic_family.rules.odds import card_effect, threat_groups
from vallum.games.pandemic_family.rules.player_deck import deck_size, take_from_deck
from vallum.games.pandemic_family.rules.state import CARDS_A_TURN, CRISIS, Phase
from vallum.games.pandemic_family.rules.turn import cards_in_step
from vallum.jit.bits import bit, card_bit, has, mask_of, members, size

_NO_EFFECT = Effect(None, (), False, ())
_CITIES_TURNED = {MutationEvent.MUTATION_THREATENS: 1, MutationEvent.MUTATION_SPREADS: SPREAD_CITIES}
_BEFORE_EPIDEMICS_CITY = (NewPhase.VIRULENT, Phase.BOTTOM)


class _Drawn(NamedTuple):
    """The Player cards of this turn that have yet to begin."""

    epidemics: int
    mutation_events: int


def _draws(state: State, cards: int, drawn: _Drawn) -> dict[_Drawn, float]:
    if not cards:
        return {drawn: 1.0}
    alike: dict[_Drawn, dict[int, float]] = defaultdict(dict)
    for card, chance in draw_chances(state).items():
        event = 0 if card == CRISIS else card_bit(card) & MUTATION_EVENTS
        alike[_Drawn(drawn.epidemics + (card == CRISIS), drawn.mutation_events | event)][card] = chance
    found: dict[_Drawn, float] = defaultdict(float)
    shares = {so_far: sum(chances.values()) for so_far, chances in sorted(alike.items()) if so_far != drawn}
    if drawn in alike:  # not by adding up its cards, as the rounding would tell how many Events are in private hands
        shares[drawn] = 1 - sum(shares.values())
    for so_far, share in shares.items():
        after = state.copy()
        take_from_deck(after, min(alike[so_far]))
        for result, later in _draws(after, cards - 1, so_far).items():
            found[result] += share * later
    return found


def _draws_to_come(state: State) -> dict[_Drawn, float]:
    """It is empty if the turn cannot get that far. The Troubleshooter's look changes no chance until it is seen."""
    cards = {NewPhase.LOOK: CARDS_A_TURN, Phase.ACTIONS: CARDS_A_TURN, Phase.DRAW: state.due}.get(state.phase, 0)
    if state.phase < Phase.ACTIONS or deck_size(state) < cards:
        return {}
    return _draws(state, cards, _Drawn(state.crises_due, state.mutations_due))


def _steps(state: State, drawn: _Drawn) -> tuple[str, list[str], str]:
    """For Mutations, for each Epidemic up to its Intensify, and for the Infect step."""
    if state.phase in (Phase.TURN_CARD, Phase.BETWEEN_CARDS) or is_mutation_card(state.mutating):
        return "b" * state.bottoms_due, [], "t" * (state.due - bool(state.mutating))
    cities = sum(_CITIES_TURNED.get(event, 0) for event in members(drawn.mutation_events))
    first = "b" * (state.bottoms_due + cities * (not has(state.eradicated, PURPLE)))
    begun = ["b"] if state.phase in _BEFORE_EPIDEMICS_CITY else [""] if state.phase == NewPhase.STRAIN else []
    first += "i" * (state.phase == Phase.BEFORE_INTENSIFY)
    return first, begun + ["b"] * drawn.epidemics, "t" * cards_in_step(state, state.crises + drawn.epidemics)


def _strain_cards(state: State, epidemics: int) -> list[tuple[int, ...]]:
    """The cards that so many Epidemics may be, in order. All are equally likely."""
    if not state.virulent_strain:
        return [(NONE,) * epidemics]
    known = () if state.strain_card == NONE else (state.strain_card,)
    unseen = members(unseen_strain_cards(state) & ~mask_of(known))
    return [known + others for others in permutations(unseen, epidemics - len(known))]


def _with_strain(state: State, drawn: _Drawn) -> Iterator[tuple[int, str, float]]:
    """Each course that the deck may take: the strain if Rate Effect makes it matter, the steps, and their chance."""
    first, epidemics, infect = _steps(state, drawn)
    orders = _strain_cards(state, len(epidemics))
    for cards in orders:
        is_in_force = has(state.strain_cards, StrainCard.RATE_EFFECT) or StrainCard.RATE_EFFECT in cards
        if not is_in_force or state.extra_card or state.threat_removed == ALL_CITIES:
            yield NONE, first + "".join(each + "i" for each in epidemics) + infect, 1 / len(orders)
            continue
        by_next_city = state.strain == NONE and state.phase != NewPhase.STRAIN
        tied = commonest_colours(state) if state.strain == NONE else bit(state.strain)
        for colour in range(COLOURS) if by_next_city else members(tied):
            is_gone = has(state.eradicated, colour)
            middle = "".join(
                each + "h" * (is_gone and card == StrainCard.HIDDEN_POCKET) + "i"
                for each, card in zip(epidemics, cards, strict=True)
            )
            steps = first + ("s" + middle[1:] if by_next_city else middle) + (infect if is_gone else infect.upper())
            yield colour, steps, 1 / len(orders) / (1 if by_next_city else size(tied))


def _strains_after(state: State, city: int) -> int:
    """The colours that could become the strain, if the first Epidemic struck this city."""
    after = state.copy()
    resolve_epidemic(after, Journal(), city)
    return commonest_colours(after)


class _Turn:
    """Every course that the rest of the turn may take, ready to be asked about any cards."""

    def __init__(self, state: State) -> None:
        self.state, self.draws = state, _draws_to_come(state)
        self.courses: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for drawn, chance in self.draws.items():
            for colour, steps, share in _with_strain(state, drawn):
                self.courses[colour][steps] += chance * share
        self.piles = [list(members(pile)) for pile in (*threat_groups(state), state.threat_discard)]
        self.cards = [card for pile in self.piles for card in pile]
        is_choosing = any("s" in steps for courses in self.courses.values() for steps in courses)
        cities = members(ALL_CITIES) if is_choosing else ()
        self.strains = {city: _strains_after(state, city) for city in cities}
        self.flags = {colour: {card: self._flags(card, colour) for card in self.cards} for colour in self.courses}

    def _flags(self, card: int, strain: int) -> int:
        if has(MUTATION_CARDS, card):
            return MUTATION | MUTATES * (not has(self.state.eradicated, PURPLE))
        if strain == NONE:
            return 0
        colours = self.strains.get(card, 0)
        flags = TIED * size(colours) * has(colours, strain)
        if has(CITIES_OF[strain], card):
            is_exposed = has(self.state.eradicated, strain) and protector(self.state, card, strain) == NONE
            flags |= STRAIN | EXPOSED * is_exposed
        return flags

    def seen(self, watched: int) -> Seen:
        found = [0.0] * len(Seen._fields)
        for colour, courses in self.courses.items():
            flags = self.flags[colour]
            *groups, discards = (
                bytes(sorted(flags[card] | WATCHED * (watched >> card & 1) for card in pile)) for pile in self.piles
            )
            for steps, chance in courses.items():
                for place, share in enumerate(chances_seen(Deck(tuple(groups), discards), steps)):
                    found[place] += chance * share
        return Seen(*found)


def chance_from_top(state: State, watched: int) -> float:
    """That this turn's Infect step turns at least one of a set of cards."""
    seen = _Turn(state).seen(watched)
    return seen.top + seen.both


def _card_odds(turn: _Turn, card: int) -> CardOdds:
    _, top, bottom, both = turn.seen(bit(card))
    effects = (
        _NO_EFFECT if is_mutation_card(card) else card_effect(turn.state, card, resolve, HAPPENING_READER)
        for resolve in (infect_city, resolve_epidemic)
    )
    return CardOdds(top + bottom + both, top + both, bottom + both, *effects)


def turn_odds(state: State) -> Odds:
    turn = _Turn(state)
    cards = {WORDS.threat[card]: _card_odds(turn, card) for card in turn.cards}
    epidemic = sum((chance for drawn, chance in turn.draws.items() if drawn.epidemics), 0.0)
    return Odds(
        crisis=1.0 if state.phase in _BEFORE_EPIDEMICS_CITY else epidemic,
        cards=cards,
        cities={city: cards[city].chance if city in cards else 0.0 for city in CITY_IDS},
        mutation_event=sum((chance for drawn, chance in turn.draws.items() if drawn.mutation_events), 0.0),
    )
