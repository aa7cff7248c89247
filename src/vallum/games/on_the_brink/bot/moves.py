"""Which of On the Brink's moves are worth the search's time. What it leaves alone is rated as in Pandemic."""

from vallum.bots.network.collecting import cards_missing, cards_to_collect
from vallum.bots.search import hooks
from vallum.bots.search.finishing import ANY_RATING
from vallum.bots.search.hooks import OBVIOUS
from vallum.engine.codes import NONE, kind_of, pack, unpack
from vallum.games.on_the_brink.bot.collecting import needs_purple_cure
from vallum.games.on_the_brink.bot.events import rate_new_event, use_of
from vallum.games.on_the_brink.rules.cures import SAMPLES_A_CURE
from vallum.games.on_the_brink.rules.roles import has_power
from vallum.games.on_the_brink.rules.state import (
    PURPLE,
    MutationEvent,
    Need,
    NewEvent,
    NewRole,
    NewVerb,
    State,
)
from vallum.games.pandemic.bot import moves as usual
from vallum.games.pandemic.bot.moves import CALL_OF_CUBES, holds_usual_cure, usual_appeal, usual_worth, worth
from vallum.games.pandemic.bot.moves import player_of as usual_player
from vallum.games.pandemic.bot.moves import rate as rate_as_usual
from vallum.games.pandemic.rules.board import CITIES, COLOUR_OF, COLOURS, NEIGHBOURS
from vallum.games.pandemic.rules.state import Action, Event
from vallum.games.pandemic_family.rules.pieces import here, is_role, partners, seat_with_role
from vallum.games.pandemic_family.rules.state import CUBE_LIMIT, Phase, Verb
from vallum.jit.bits import has, size
from vallum.jit.decorators import rule

EVENT_WORTH = (26, 34, 17, 34, 22, 34, 34, 13)  # of the new ones, in their order. Some cannot be played after a draw.
LOW_SUPPLY = 5


@usual.worth.of(State)
def worth_with_purple(state: State, card: int) -> int:
    if card >= NewEvent.BORROWED_TIME:
        return EVENT_WORTH[card - NewEvent.BORROWED_TIME]
    if card >= CITIES or not needs_purple_cure(state) or state.pending & 0xFFFF == pack(Action.CURE, PURPLE):
        return usual_worth(state, card)
    return min(60, usual_worth(state, card) + 2 + 18 * has(state.present[PURPLE], card))


@usual.appeal.of(State)
def appeal_with_new_needs(state: State, city: int) -> int:
    cubes = state.cubes[city, PURPLE]
    call = CALL_OF_CUBES[cubes] + (3 * size(state.settled) if cubes and needs_purple_cure(state) else 0)
    if is_role(state, NewRole.ARCHIVIST) and has(state.discard, city):
        call += use_of(state, state.active, city) // 2
    return usual_appeal(state, city) + call


@usual.holds_cure.of(State)
def holds_any_cure(state: State, seat: int) -> bool:
    if state.roles[seat] != NewRole.FIELD_OPERATIVE and not needs_purple_cure(state):
        return holds_usual_cure(state, seat)
    for colour in range(COLOURS + state.mutation):
        if not has(state.settled, colour) and not cards_missing(state, seat, colour):
            return True
    return False


@rule
def rate_removal(state: State, city: int, colour: int) -> int:
    """A vaccine also needs neighbours to go on to."""
    cubes, waiting = state.cubes[city, colour], not has(state.threat_discard | state.group_cards[0], city)
    is_last = size(state.present[colour]) <= 2 and (colour == PURPLE or has(state.settled, colour))
    onward = size(NEIGHBOURS[city] & state.present[colour]) if state.task == Need.VACCINATE else 0
    return 1 + CALL_OF_CUBES[cubes] * (2 + waiting) + 6 * onward + 25 * is_last + 9 * (colour == state.strain)


@rule
def rate_obtaining(state: State, card: int) -> int:
    """The card of this city also pays for a station or a charter."""
    gain = use_of(state, state.active, card) + 20 * (card == here(state))
    if needs_purple_cure(state) and has(cards_to_collect(state, state.active, PURPLE), card):
        gain += 6
    return 90 + 2 * gain - worth(state, card) if gain else 0


@rule
def rate_new_verb(state: State, verb: int, first: int, second: int) -> int:
    if verb == NewVerb.REMOVE:
        return rate_removal(state, first, second)
    if verb == NewVerb.DONE:  # another cube is never worse
        return ANY_RATING
    if verb == NewVerb.RESOLVE:
        return OBVIOUS + (first == MutationEvent.MUTATION_INTENSIFIES)
    if verb == NewVerb.OBTAIN:
        return rate_obtaining(state, first)
    if verb == NewVerb.RECOVER:
        return 100 + use_of(state, state.active, first)
    is_spare = has(state.settled, first) or state.samples[first] >= SAMPLES_A_CURE + (verb == NewVerb.RELEASE)
    if verb == NewVerb.SAMPLE:
        return 0 if is_spare else 160
    cubes_are_due = state.phase != Phase.ACTIONS or not state.actions
    return 1 if cubes_are_due and state.supply[first] <= LOW_SUPPLY * (1 + is_spare) else 0


@rule
def rate_forecast_card(state: State, card: int) -> int:
    """The harmless ones go on top. A Mutation card is as bad as a city with one cube."""
    if card >= CITIES:
        return OBVIOUS + CUBE_LIMIT - (-1 if has(state.eradicated, PURPLE) else 1)
    purple = state.cubes[card, PURPLE]
    rating = rate_as_usual(state, pack(Verb.ORDER, card))
    return max(OBVIOUS, min(rating, OBVIOUS + CUBE_LIMIT - purple) - 1) if purple else rating


@hooks.rate.of(State)
def rate(state: State, move: int) -> int:
    verb, first, second, _ = unpack(move)
    if verb >= NewVerb.RECOVER:
        return rate_new_verb(state, verb, first, second)
    if verb >= NewEvent.BORROWED_TIME:
        return rate_new_event(state, verb, first, second)
    if verb == Verb.ORDER:
        return rate_forecast_card(state, first)
    rating = rate_as_usual(state, move)
    if verb == Action.DIRECT and is_role(state, NewRole.TROUBLESHOOTER):
        return rating + worth(state, first) + 60
    if verb == Action.DIRECT and not second and has_power(state, NewRole.ARCHIVIST):  # who can take the card back
        return rating + worth(state, first)
    if (verb == Verb.GIVE or verb == Verb.TAKE) and needs_purple_cure(state):
        return max(rating, 110 if has(state.present[PURPLE], first) else 20 * size(state.settled))
    if verb == Event.RESILIENT_POPULATION and rating:
        return rating + CALL_OF_CUBES[state.cubes[first, PURPLE]] + 4 * (COLOUR_OF[first] == state.strain)
    return rating


@hooks.player_of.of(State)
def player_of(state: State, move: int) -> int:
    if kind_of(move) == NewVerb.RELEASE:
        return seat_with_role(state, NewRole.FIELD_OPERATIVE)
    return NONE if kind_of(move) >= NewVerb.RECOVER else usual_player(state, move)


@hooks.has_free_action.of(State)
def can_obtain(state: State) -> bool:
    return state.phase == Phase.ACTIONS and has_power(state, NewRole.EPIDEMIOLOGIST) and partners(state) != 0
