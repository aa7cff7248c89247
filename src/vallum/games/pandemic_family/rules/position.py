"""The parts of a position that both games write."""

from typing import Any

from vallum.engine.codes import NONE
from vallum.games.pandemic_family.rules.notation import Lexicon
from vallum.games.pandemic_family.rules.state import CRISIS, CardGameState
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has, members


def write_seat(state: CardGameState, seat: int, words: Lexicon) -> dict[str, Any]:
    city = state.pawns[seat]
    return {
        "role": words.role[state.roles[seat]],
        "city": None if city == NONE else words.city[city],
        "hand": words.card.listed(state.hands[seat]),
    }


def write_cubes(state: CardGameState, words: Lexicon) -> dict[str, dict[str, int]]:
    cubes: dict[str, dict[str, int]] = {}
    for city, colour in sorted((city, c) for c in words.colour.names for city in members(state.present[c])):
        cubes.setdefault(words.city[city], {})[words.colour[colour]] = state.cubes[city, colour]
    return cubes


def write_turn(state: CardGameState) -> dict[str, Any]:
    return {
        "turn": state.turn,
        "active": SEAT[state.active],
        "actions": state.actions,
        "power_used": bool(state.power_used),
    }


def write_player_deck(state: CardGameState, words: Lexicon) -> dict[str, Any]:
    piles = [
        {"cards": state.pile_sizes[pile], words.drawn[CRISIS]: has(state.crisis_piles, pile)}
        for pile in reversed(range(state.piles))
    ]
    return {"discard": words.card.listed(state.discard), "unseen": words.drawn.listed(state.unseen), "piles": piles}


def write_threat_deck(state: CardGameState, words: Lexicon, name: str) -> dict[str, Any]:
    return {
        f"{name}_deck": [words.threat.listed(state.group_cards[group]) for group in reversed(range(state.groups))],
        f"{name}_discard": words.threat.listed(state.threat_discard),
        f"{name}_removed": words.threat.listed(state.threat_removed),
    }
