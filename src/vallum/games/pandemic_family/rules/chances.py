"""The probability of each card that a chance step can show."""

from vallum.engine.codes import NONE, Chances, offer_chance, offer_evenly, pack
from vallum.games.pandemic_family.rules.player_deck import cards_in_reach, crisis_chance, events_in_reach
from vallum.games.pandemic_family.rules.state import CRISIS, CardGameState, Verb
from vallum.games.pandemic_family.rules.threat_deck import next_group
from vallum.games.pandemic_family.rules.turn import awaited_card
from vallum.jit.bits import members, size
from vallum.jit.decorators import rule


@rule
def offer_pool_cards(state: CardGameState, chances: Chances, verb: int, share: float) -> None:
    """Together they have this `share` of the probability."""
    unseen, events = cards_in_reach(state, verb == Verb.DEAL), events_in_reach(state, verb == Verb.DEAL)
    cards = size(unseen) + events
    for card in members(unseen):
        offer_chance(chances, pack(verb, card), 1 / cards * share)
    if events:
        for card in members(state.unseen_events):
            offer_chance(chances, pack(verb, card), events / cards / size(state.unseen_events) * share)


@rule
def offer_draws(state: CardGameState, chances: Chances) -> None:
    if state.top != NONE:
        offer_chance(chances, pack(Verb.DRAW, state.top), 1.0)
        return
    crisis = crisis_chance(state)
    if crisis > 0:
        offer_chance(chances, pack(Verb.DRAW, CRISIS), crisis)
    if crisis < 1:
        offer_pool_cards(state, chances, Verb.DRAW, 1 - crisis)


@rule
def offer_cards(state: CardGameState, chances: Chances) -> None:
    verb = awaited_card(state)
    if verb == Verb.DEAL:
        offer_pool_cards(state, chances, verb, 1.0)
    elif verb == Verb.DRAW:
        offer_draws(state, chances)
    else:
        offer_evenly(chances, verb, state.group_cards[0 if verb == Verb.BOTTOM else next_group(state)])


def draw_chances(state: CardGameState) -> dict[int, float]:
    """By card, for the next draw."""
    offer_draws(state, chances := Chances())
    return {code >> 8: chance for code, chance in chances.by_code().items()}
