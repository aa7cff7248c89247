"""Which of Pandemic's moves are worth the search's time."""

from vallum.bots.network.feature_cache import FAR, between
from vallum.bots.search import hooks
from vallum.bots.search.hooks import OBVIOUS
from vallum.engine.codes import NONE, Journal, kind_of, unpack
from vallum.games.pandemic.bot.features import DRIVES
from vallum.games.pandemic.rules.actions import cure_price, moved_seat, pawn_cities
from vallum.games.pandemic.rules.board import ALL_CITIES, CITIES, CITIES_OF, COLOUR_OF, COLOURS, NEIGHBOURS
from vallum.games.pandemic.rules.events import event_holder
from vallum.games.pandemic.rules.state import Action, Event, Role, State
from vallum.games.pandemic_family.rules.pieces import held_cards, here, holder_of, seat_over_limit
from vallum.games.pandemic_family.rules.state import CUBE_LIMIT, Phase, Verb
from vallum.jit.bits import bit, has, members, size
from vallum.jit.decorators import Hook, rule

CALL_OF_CUBES = (0, 3, 14, 30)


@Hook
def worth(state: State, card: int) -> int:
    """Of a card to the seat that holds it: 0 to 60."""
    raise NotImplementedError


@Hook
def appeal(state: State, city: int) -> int:
    """Of going to a city: 0 to about 60."""
    raise NotImplementedError


@worth.of(State)
def usual_worth(state: State, card: int) -> int:
    if card >= CITIES:
        return 60
    colour, holder = COLOUR_OF[card], holder_of(state, card)
    if has(state.settled, colour):
        return state.cubes[card, colour]
    own = size(state.hands[holder] & CITIES_OF[colour])
    price = cure_price(state, holder, colour)
    return 4 if own > price else 7 * own + 2 * size(held_cards(state) & CITIES_OF[colour]) + 4 * (price < 5)


@appeal.of(State)
def usual_appeal(state: State, city: int) -> int:
    call = 0
    for colour in range(COLOURS):
        call += CALL_OF_CUBES[state.cubes[city, colour]]
    if has(state.threat_discard | state.group_cards[0], city):
        call -= call // 4
    wanted = has(held_cards(state), city) and not has(state.settled, COLOUR_OF[city])
    met = has(pawn_cities(state), city)
    return call + 10 * has(state.bases, city) + 10 * met + 8 * wanted + 12 * (met and wanted)


@rule
def to_station(state: State, city: int) -> int:
    steps = FAR
    for station in members(state.bases):
        steps = min(steps, DRIVES[between(city, station)])
    return steps


@Hook
def holds_cure(state: State, seat: int) -> bool:
    raise NotImplementedError


@holds_cure.of(State)
def holds_usual_cure(state: State, seat: int) -> bool:
    for colour in range(COLOURS):
        held = size(state.hands[seat] & CITIES_OF[colour])
        if held >= cure_price(state, seat, colour) and not has(state.settled, colour):
            return True
    return False


@rule
def flight_appeal(state: State, seat: int, city: int) -> int:
    """Negative where a drive or shuttle flight would do."""
    origin = state.pawns[seat]
    if DRIVES[between(origin, city)] < 2 or (has(state.bases, origin) and has(state.bases, city)):
        return -1000
    cures = has(state.bases, city) and holds_cure(state, seat)
    return appeal(state, city) + 40 * cures + min(4, DRIVES[between(origin, city)])


@rule
def rate_travel(state: State, verb: int, city: int, pawn: int) -> int:
    seat = moved_seat(state, pawn)
    if verb == Action.DRIVE or verb == Action.SHUTTLE:
        return 50 + appeal(state, city) + 20 * (state.roles[seat] == Role.MEDIC) if pawn else 120
    gain = flight_appeal(state, seat, city)
    if verb == Action.DIRECT:
        return (10 if pawn else 30) + 2 * gain - worth(state, city)
    return (2 * gain - 20 if pawn else 2 * gain) - worth(state, state.pawns[seat])


@rule
def rate_event_between_cards(state: State, event: int, seat: int, city: int) -> int:
    """Only what can stop the cards that are still to come, if one of them may cause an outbreak."""
    full = 0
    for card in members(state.group_cards[max(0, state.groups - 1)] & ALL_CITIES):
        full |= (state.cubes[card, COLOUR_OF[card]] == CUBE_LIMIT) << card
    if event == Event.FORECAST:
        return 1 if full else 0
    if event != Event.AIRLIFT:
        return 0
    if state.roles[seat] == Role.QUARANTINE_SPECIALIST:
        return 20 * size(full & (bit(city) | NEIGHBOURS[city]))
    return 20 if state.roles[seat] == Role.MEDIC and has(full, city) and has(state.settled, COLOUR_OF[city]) else 0


@rule
def rate_event(state: State, event: int, first: int, second: int) -> int:
    crowded = seat_over_limit(state) != NONE and state.phase != Phase.BEFORE_INTENSIFY
    if event == Event.RESILIENT_POPULATION:
        timely = state.phase == Phase.BEFORE_INTENSIFY and not state.crises_due
        return 1 + CALL_OF_CUBES[state.cubes[first, COLOUR_OF[first]]] if timely or crowded else 0
    if state.phase == Phase.BETWEEN_CARDS:
        return rate_event_between_cards(state, event, first, second)
    if event == Event.FORECAST or event == Event.ONE_QUIET_NIGHT:
        return (
            1
            if (state.phase == Phase.BEFORE_CARDS or (crowded and event != Event.FORECAST)) and not state.respite
            else 0
        )
    if state.phase != Phase.ACTIONS and state.phase != Phase.BEFORE_CARDS:
        return 0
    if event == Event.GOVERNMENT_GRANT:
        if state.phase == Phase.BEFORE_CARDS and not crowded:
            return 0
        near_mover = state.actions > 0 and first == here(state)
        return (
            100 * near_mover
            + 6 * has(pawn_cities(state), first)
            + appeal(state, first) // 2
            + 4 * to_station(state, first)
            - 10
        )
    role, gain = state.roles[first], flight_appeal(state, first, second)
    if state.phase == Phase.BEFORE_CARDS and not crowded:
        return gain - 20 if role == Role.QUARANTINE_SPECIALIST or (role == Role.MEDIC and state.settled) else 0
    if state.actions:
        return gain - 8 if first == state.active else 25 + gain if second == here(state) else 0
    return gain - 12 + 8 * (first == (state.active + 1) % state.seats) + 4 * (role == Role.MEDIC)


@hooks.rate.of(State)
def rate(state: State, move: int) -> int:
    verb, first, second, _ = unpack(move)
    if Action.DRIVE <= verb <= Action.SHUTTLE:
        return rate_travel(state, verb, first, second)
    if verb >= Event.AIRLIFT:
        return rate_event(state, verb, first, second)
    if verb == Action.OPERATIONS:
        return 2 * flight_appeal(state, state.active, first) - 10
    if verb == Action.GATHER:
        return 90
    if verb == Action.BUILD:
        return 100 if to_station(state, here(state)) > 1 or holds_cure(state, state.active) else 20
    if verb == Verb.GIVE or verb == Verb.TAKE:
        return 15 if has(state.settled, COLOUR_OF[first]) else 110
    if verb == Verb.DISCARD:
        return 100 - worth(state, first)
    if verb == Verb.PAY:
        return OBVIOUS + 100 - worth(state, first) - has(pawn_cities(state), first)
    if verb == Verb.ORDER:
        cubes = state.cubes[first, COLOUR_OF[first]]
        return OBVIOUS + (CUBE_LIMIT + 1 if has(state.eradicated, COLOUR_OF[first]) else CUBE_LIMIT - cubes)
    if verb == Verb.RELOCATE:
        return 100 - appeal(state, first)
    return 0 if verb == Verb.END else OBVIOUS if verb == Verb.START else 150


@hooks.player_of.of(State)
def player_of(state: State, move: int) -> int:
    return event_holder(state, kind_of(move)) if kind_of(move) >= Event.AIRLIFT else NONE


@hooks.pass_move.of(State)
def pass_move(state: State) -> int:
    return Verb.END if state.phase == Phase.ACTIONS else Verb.CONTINUE


@hooks.throws.of(State)
def no_throws(state: State) -> int:
    return 0


@hooks.throw.of(State)
def no_throw(state: State, journal: Journal, way: int) -> float:
    return 1.0


@hooks.forget_dice.of(State)
def no_dice(state: State) -> None:
    return
