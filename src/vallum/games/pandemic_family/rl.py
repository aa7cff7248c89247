"""What the observations and actions of Pandemic and Fall of Rome share."""

from collections.abc import Callable
from typing import Any

from vallum.engine.codes import NONE, unpack
from vallum.engine.coding import Fields, put_set
from vallum.games.pandemic_family.rules.pieces import hand_owner
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import CUBE_LIMIT, FATAL_DAMAGE, WHOLE_STEP, CardGameState, Phase, Verb
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has, members, size
from vallum.jit.decorators import rule
from vallum.jit.structs import Row, Struct

CHANCE_VERBS = (Verb.DEAL, Verb.DRAW, Verb.TURN, Verb.BOTTOM, Verb.REVEAL)
DEEPEST = 9
PILES = 7
LARGEST_PILE = 16
TASKS = 29


class CardGamePlaces(Struct):
    city_count: int
    colour_count: int
    card_count: int
    role_count: int

    cubes: int
    bases: int
    pawns: int
    roles: int
    hands: int
    hand_sizes: int
    seen: int
    active: int
    discard: int
    threat_layer: int
    threat_discard: int
    revealed: int
    settled: int
    supply: int
    damage: int
    crises: int
    deck: int
    pile_sizes: int
    pile_crises: int
    phase: int
    actions: int
    power_used: int
    cards_due: int
    crises_due: int
    respite: int
    task: int
    steps_owed: int
    pending: int


def card_game_fields(rules: CardGameRuleset[Any], at: CardGamePlaces) -> Fields:
    words, seats = rules.words, rules.players[-1]
    cities, colours, cards, threats = len(words.city), len(words.colour), len(words.card), len(words.threat)
    at.city_count, at.colour_count, at.card_count, at.role_count = cities, colours, cards, len(words.role)
    return {
        "cubes": ((cities, colours), CUBE_LIMIT),
        "bases": ((cities,), 1),
        "pawns": ((seats, cities), 1),
        "roles": ((seats, len(words.role)), 1),
        "hands": ((seats, cards), 1),
        "hand_sizes": ((seats,), 20),
        "seen": ((seats,), 1),
        "active": ((seats,), 1),
        "discard": ((cards,), 1),
        "threat_layer": ((threats,), DEEPEST),
        "threat_discard": ((threats,), 1),
        "revealed": ((threats,), 1),
        "settled": ((colours,), 1),
        "supply": ((colours,), 24),
        "damage": ((), FATAL_DAMAGE),
        "crises": ((), PILES),
        "deck": ((), 70),
        "pile_sizes": ((PILES,), LARGEST_PILE),
        "pile_crises": ((PILES,), 1),
        "phase": ((len(Phase.numbers),), 1),
        "actions": ((), 8),
        "power_used": ((), 1),
        "cards_due": ((), 10),
        "crises_due": ((), 4),
        "respite": ((), WHOLE_STEP),
        "task": ((TASKS,), 1),
        "steps_owed": ((), 8),
        "pending": ((4,), 80),
    }


def seated(rules: CardGameRuleset[Any]) -> Callable[[int, int, int, int], bool]:
    """Whether a move names only seats that the game can have."""
    missing = set(SEAT.listed(~((1 << rules.players[-1]) - 1) & 31))

    def is_seated(verb: int, *values: int) -> bool:
        slots = zip(rules.notation.forms[verb].slots, values, strict=False)
        return not any(slot.kind == "seat" and slot[value] in missing for slot, value in slots)

    return is_seated


@rule
def observe_seats(state: CardGameState, at: CardGamePlaces, out: Row, seen: int) -> int:
    """It gives the cards in the hands that are closed."""
    open_hands = hidden = 0
    for seat in range(state.seats):
        open_hands |= has(seen, seat) << hand_owner(state, seat)
    for seat in range(state.seats):
        if state.pawns[seat] != NONE:
            out[at.pawns + seat * at.city_count + state.pawns[seat]] = 1
        out[at.roles + seat * at.role_count + state.roles[seat]] = 1
        out[at.hand_sizes + seat] = size(state.hands[seat])
        out[at.seen + seat] = has(seen, seat)
        if has(open_hands, seat):
            put_set(out, at.hands + seat * at.card_count, state.hands[seat])
        else:
            hidden |= state.hands[seat]
    out[at.active + state.active] = 1
    return hidden


@rule
def observe_decks(state: CardGameState, at: CardGamePlaces, out: Row) -> None:
    put_set(out, at.discard, state.discard)
    put_set(out, at.threat_discard, state.threat_discard)
    put_set(out, at.revealed, state.revealed)
    for group in range(state.groups):
        layer = min(DEEPEST, state.groups - group)
        for card in members(state.group_cards[group]):
            out[at.threat_layer + card] = layer
    out[at.deck] = deck_size(state)
    for depth in range(min(PILES, state.piles)):
        out[at.pile_sizes + depth] = min(LARGEST_PILE, state.pile_sizes[state.piles - 1 - depth])
        out[at.pile_crises + depth] = has(state.crisis_piles, state.piles - 1 - depth)


@rule
def observe_table(state: CardGameState, at: CardGamePlaces, out: Row) -> None:
    for colour in range(at.colour_count):
        out[at.supply + colour] = state.supply[colour]
        for city in members(state.present[colour]):
            out[at.cubes + city * at.colour_count + colour] = state.cubes[city, colour]
    put_set(out, at.bases, state.bases)
    put_set(out, at.settled, state.settled)
    observe_decks(state, at, out)
    out[at.phase + state.phase] = out[at.task + state.task] = 1
    out[at.damage], out[at.crises], out[at.actions] = state.damage, state.crises, state.actions
    out[at.power_used], out[at.cards_due], out[at.crises_due] = state.power_used, state.due, state.crises_due
    out[at.respite], out[at.steps_owed] = min(WHOLE_STEP, state.respite), min(8, state.owed)
    out[at.pending], out[at.pending + 1], out[at.pending + 2], out[at.pending + 3] = unpack(state.pending)


@rule
def set_progress(state: CardGameState, colour: int, cards: int, price: int) -> float:
    """One colour's part of the progress, with its cubes."""
    best = 0
    for seat in range(state.seats):
        best = max(best, size(state.hands[seat] & cards))
    held = min(best, price) / price
    return (0.25 if has(state.settled, colour) else 0.12 * held * held) + 0.004 * state.supply[colour]


@rule
def track_progress(state: CardGameState) -> float:
    return 0.03 * state.turn - 0.03 * state.damage
