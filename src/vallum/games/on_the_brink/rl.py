"""On the Brink for a learner."""

from vallum.engine.codes import NONE, unpack
from vallum.engine.coding import Coding, observe, progress, put_set
from vallum.games.on_the_brink.rules.ruleset import RULES
from vallum.games.on_the_brink.rules.state import (
    DISEASES,
    PURPLE,
    MutationCard,
    MutationEvent,
    Need,
    NewPhase,
    NewVerb,
    State,
    StrainCard,
)
from vallum.games.on_the_brink.rules.virulent_strain import MOST_CUBES_LOST
from vallum.games.pandemic.rl import USUAL_PRICE, Places, pandemic_progress
from vallum.games.pandemic.rules.board import ALL_CITIES, CITIES, COLOURS, CUBES_A_COLOUR
from vallum.games.pandemic_family.rl import CHANCE_VERBS, PILES, card_game_fields, observe_seats, set_progress
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.state import HAND_LIMIT, Verb
from vallum.jit.bits import has, members, size, small
from vallum.jit.decorators import rule
from vallum.jit.structs import Row

_SEATS, _CARDS, _EVENTS, _THREATS = (
    RULES.players[-1],
    *map(len, (RULES.words.card, RULES.words.event, RULES.words.threat)),
)
_LAST_TURN = 99
_CUBE_PROGRESS = 0.004


class BrinkPlaces(Places):
    turn: int
    mover: int
    hand_limit: int
    strict_events: int
    unseen: int
    unseen_events: int
    hidden_events: int
    samples: int
    travel_ban: int
    travel_ban_stored: int
    extra_action: int
    mobile_hospital: int
    special_orders: int
    just_cured: int
    vaccinated: int
    virulent_strain: int
    strain: int
    strain_cards: int
    strain_cubes_lost: int
    treated: int
    extra_card: int
    mutation: int
    mutations_unseen: int
    mutations_due: int


@rule
def put_threats(out: Row, at: int, cards: int, value: int) -> None:
    """The Mutation cards come straight after the cities."""
    for card in members(cards):
        out[at + (card if card < CITIES else CITIES + card - MutationCard.MUTATION_1)] = value


@rule
def observe_board(state: State, at: BrinkPlaces, out: Row) -> None:
    for colour in range(DISEASES):
        out[at.supply + colour], out[at.samples + colour] = state.supply[colour], state.samples[colour]
        for city in members(state.present[colour]):
            out[at.cubes + city * DISEASES + colour] = state.cubes[city, colour]
    put_set(out, at.bases, state.bases)
    put_set(out, at.settled, state.settled)
    put_set(out, at.eradicated, state.eradicated)
    out[at.damage], out[at.crises] = state.damage, state.crises
    out[at.hand_limit], out[at.strict_events] = HAND_LIMIT + state.hand_limit_change, state.strict_events


@rule
def observe_infection_deck(state: State, at: BrinkPlaces, out: Row) -> None:
    put_threats(out, at.threat_discard, state.threat_discard, 1)
    put_threats(out, at.revealed, state.revealed, 1)
    for group in range(state.groups):
        put_threats(out, at.threat_layer, state.group_cards[group], state.groups - group)


@rule
def observe_player_cards(state: State, at: BrinkPlaces, out: Row, hidden: int) -> None:
    """The cards of closed hands count as unseen, so nothing tells them from those in the deck."""
    unknown_events = 0 if state.events_are_chosen else hidden & ~ALL_CITIES
    put_set(out, at.unseen, small(state.unseen) | hidden & ~unknown_events)
    put_set(out, at.unseen_events, (small(state.unseen_events) | unknown_events) >> CITIES)
    out[at.hidden_events], out[at.deck] = state.hidden_events + size(unknown_events), deck_size(state)
    put_set(out, at.discard, small(state.discard))
    put_set(out, at.stored, small(state.stored) >> CITIES)
    for depth in range(min(PILES, state.piles)):
        out[at.pile_sizes + depth] = state.pile_sizes[state.piles - 1 - depth]
        out[at.pile_crises + depth] = has(state.crisis_piles, state.piles - 1 - depth)


@rule
def observe_turn(state: State, at: BrinkPlaces, out: Row) -> None:
    out[at.phase + state.phase] = out[at.task + state.task] = 1
    out[at.turn], out[at.actions], out[at.power_used] = min(_LAST_TURN, state.turn), state.actions, state.power_used
    out[at.cards_due], out[at.crises_due], out[at.respite] = state.due, state.crises_due, state.respite
    out[at.mover + state.mover], out[at.steps_owed] = state.task != 0, state.owed
    out[at.pending], out[at.pending + 1], out[at.pending + 2], out[at.pending + 3] = unpack(state.pending)
    out[at.extra_action], out[at.mobile_hospital] = state.extra_action, state.mobile_hospital
    put_set(out, at.just_cured, state.just_cured)
    if state.task == Need.VACCINATE:  # any other task's choices may be cards in a hand
        put_set(out, at.vaccinated, small(state.choices))
    if state.special_orders:
        out[at.special_orders + state.special_orders - 1] = 1
    if state.travel_ban != NONE:
        out[at.travel_ban + state.travel_ban], out[at.travel_ban_stored] = 1, state.travel_ban_stored


@rule
def observe_challenges(state: State, at: BrinkPlaces, out: Row) -> None:
    out[at.virulent_strain], out[at.mutation] = state.virulent_strain, state.mutation
    if state.strain != NONE:
        out[at.strain + state.strain] = 1
    put_set(out, at.strain_cards, state.strain_cards)
    out[at.strain_cubes_lost], out[at.extra_card] = state.strain_cubes_lost, state.extra_card
    for colour in range(COLOURS):
        put_set(out, at.treated + colour * CITIES, state.treated[colour])
    for event in range(MutationEvent.MUTATION_THREATENS, MutationEvent.MUTATION_INTENSIFIES + 1):
        place = event - MutationEvent.MUTATION_THREATENS
        out[at.mutations_unseen + place] = has(state.unseen, event)
        out[at.mutations_due + place] = has(state.mutations_due, event)


@observe.of(State)
def observe_brink(state: State, at: BrinkPlaces, out: Row, seen: int) -> None:
    observe_board(state, at, out)
    observe_infection_deck(state, at, out)
    observe_player_cards(state, at, out, small(observe_seats(state, at, out, seen)))
    observe_turn(state, at, out)
    observe_challenges(state, at, out)


@progress.of(State)
def brink_progress(state: State) -> float:
    """Any cards pay for purple's cure, so none counts toward it. A sample is as good as a cube in the supply."""
    total = pandemic_progress(state) + set_progress(state, PURPLE, 0, USUAL_PRICE)
    for colour in range(DISEASES):
        total += _CUBE_PROGRESS * state.samples[colour]
    return total


def _wanted(verb: int, first: int, second: int, third: int) -> bool:
    return verb not in (Verb.GIVE, Verb.TAKE, Verb.PAY, NewVerb.OBTAIN) or first < CITIES


_at, _FLAG = BrinkPlaces(), ((), 1)
_USUAL = card_game_fields(RULES, _at)
_FIELDS = {
    **_USUAL,
    "threat_layer": ((_THREATS,), _THREATS),
    "pile_sizes": ((PILES,), _USUAL["deck"][1]),
    "phase": ((max(NewPhase) + 1,), 1),
    "eradicated": ((DISEASES,), 1),
    "stored": ((_EVENTS,), 1),
    "turn": ((), _LAST_TURN),
    "mover": ((_SEATS,), 1),
    "hand_limit": ((), 9),
    "strict_events": _FLAG,
    "unseen": ((_CARDS,), 1),
    "unseen_events": ((_EVENTS,), 1),
    "hidden_events": ((), _EVENTS),
    "samples": ((DISEASES,), CUBES_A_COLOUR),
    "travel_ban": ((_SEATS,), 1),
    "travel_ban_stored": _FLAG,
    "extra_action": _FLAG,
    "mobile_hospital": _FLAG,
    "special_orders": ((_SEATS,), 1),
    "just_cured": ((DISEASES,), 1),
    "vaccinated": ((CITIES,), 1),
    "virulent_strain": _FLAG,
    "strain": ((COLOURS,), 1),
    "strain_cards": ((len(StrainCard.numbers),), 1),
    "strain_cubes_lost": ((), MOST_CUBES_LOST),
    "treated": ((COLOURS, CITIES), 1),
    "extra_card": _FLAG,
    "mutation": _FLAG,
    "mutations_unseen": ((len(MutationEvent.numbers),), 1),
    "mutations_due": ((len(MutationEvent.numbers),), 1),
}
CODING = Coding(RULES, _FIELDS, _at, (*CHANCE_VERBS, NewVerb.VIRULENT, NewVerb.STRAIN), (), _wanted)
