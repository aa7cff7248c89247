"""Which of Fall of Rome's moves are worth the search's time."""

from vallum.bots.network.feature_cache import between
from vallum.bots.search import hooks
from vallum.bots.search.hooks import OBVIOUS
from vallum.engine.codes import NONE, kind_of, unpack
from vallum.games.fall_of_rome.bot.geography import MARCHES, struck_by
from vallum.games.fall_of_rome.rules.actions import VESTALIS_DRAW, payable
from vallum.games.fall_of_rome.rules.battle import most_dice, special_hits
from vallum.games.fall_of_rome.rules.board import (
    ALLIANCE_PRICE,
    BAND_CUBES,
    CARDS,
    CARDS_OF_CITY,
    CARDS_OF_TRIBE,
    CITY_OF,
    ESCORT_LIMIT,
    ROMA,
    TRIBE_OF,
    TRIBES,
)
from vallum.games.fall_of_rome.rules.events import swap_partners_cards
from vallum.games.fall_of_rome.rules.follow_ups import is_corrupt
from vallum.games.fall_of_rome.rules.forces import barbarians_in, largest_escort, legions_available
from vallum.games.fall_of_rome.rules.state import Action, Event, Face, Free, Need, Role, State
from vallum.games.fall_of_rome.rules.vestalis import consulting_seat
from vallum.games.pandemic_family.rules.pieces import (
    active_hand,
    hand_owner,
    held_cards,
    here,
    holder_of,
    is_role,
    seat_over_limit,
    seats_in,
)
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.state import CRISIS, CUBE_LIMIT, FATAL_DAMAGE, Phase, Verb
from vallum.jit.bits import bit, has, members, size
from vallum.jit.decorators import rule

CALL_OF_CUBES = (0, 5, 14, 28)


@rule
def worth_to(state: State, seat: int, card: int) -> int:
    """Of a card to a seat, whether or not it holds it yet: 0 to 60."""
    if card >= CARDS:
        return 60
    tribe = TRIBE_OF[card]
    if has(state.settled, tribe):
        return 2 + size(state.present[tribe]) // 2
    own = size((state.hands[hand_owner(state, seat)] | bit(card)) & CARDS_OF_TRIBE[tribe])
    if own > ALLIANCE_PRICE[tribe]:
        return 5
    return (36 * own + 8 * size(held_cards(state) & CARDS_OF_TRIBE[tribe])) // ALLIANCE_PRICE[tribe]


@rule
def worth(state: State, card: int) -> int:
    return worth_to(state, holder_of(state, card), card)


@rule
def cheapest(state: State, cards: int) -> int:
    least = 60
    for card in members(cards):
        least = min(least, worth(state, card))
    return least


@rule
def menace(state: State, city: int, tribe: int) -> int:
    """Of one tribe's cubes in a city."""
    cubes = state.cubes[city, tribe]
    last = not has(state.settled, tribe) and size(state.settled) >= 3 and size(state.present[tribe]) <= 3
    is_fatal = city == ROMA and not state.barbarians_barred
    return CALL_OF_CUBES[cubes] * (1 + is_fatal) + (cubes > 0) * (15 * last + 2 * max(0, 5 - state.supply[tribe]))


@rule
def appeal(state: State, city: int) -> int:
    """Of going to a city: 0 to about 80."""
    call, hand = 0, active_hand(state)
    for tribe in range(TRIBES):
        if state.cubes[city, tribe]:
            held = size(hand & CARDS_OF_TRIBE[tribe])
            call += menace(state, city, tribe)
            call += 4 * (held > 0) if has(state.settled, tribe) else 35 * (held >= ALLIANCE_PRICE[tribe])
    wanted = (held_cards(state) | state.treasury) & CARDS_OF_CITY[city] != 0
    met = seats_in(state, city) != 0 or state.treasury & CARDS_OF_CITY[city] != 0
    return call + 8 * has(state.bases, city) + 5 * met + 4 * wanted + 16 * (met and wanted)


@rule
def rate_journey(state: State, verb: int, city: int, legions: int, band: int) -> int:
    most = 0 if has(state.barred, city) else largest_escort(state, state.active)
    if band:
        cubes = kinds = relief = 0
        for tribe in range(TRIBES):
            if BAND_CUBES[band][tribe]:
                cubes, kinds = cubes + BAND_CUBES[band][tribe], kinds + 1
                relief += 4 * state.cubes[here(state), tribe] + 8 * has(state.settled, tribe)
        sensible = verb == Action.MARCH and kinds == 1 and legions == min(most, ESCORT_LIMIT - cubes)
        return 25 + relief if sensible else 0
    if verb == Action.MARCH:
        return 120 if legions == most else 45 if legions == most - 1 else 35 if legions == 0 else 8
    if MARCHES[between(here(state), city)] < 2:
        return 0
    fare = 0 if verb == Action.VOYAGE else cheapest(state, payable(state, verb, city))
    return (
        2 * appeal(state, city)
        + 10
        - fare
        - (0 if legions == most else 40 if legions == 0 or legions == most - 1 else 200)
    )


@rule
def rate_event_between_cards(state: State, event: int) -> int:
    """Only what can blunt the cards that are still to come, if one of them may sack a city."""
    defends = event == Event.HIC_MANEBIMUS_OPTIME or event == Event.MORS_TUA_VITA_MEA
    if defends or event == Event.MORTUI_NON_MORDENT or event == Event.MELIUS_CAVERE_QUAM_PAVERE:
        for card in members(state.group_cards[max(0, state.groups - 1)]):
            struck = struck_by(state, card)
            if state.cubes[CITY_OF[struck], TRIBE_OF[struck]] == CUBE_LIMIT and not state.legions[CITY_OF[struck]]:
                return 1
    return 0


@rule
def rate_event(state: State, event: int, corrupt: int, city: int) -> int:
    if corrupt and state.damage >= FATAL_DAMAGE - 1:
        return 0
    if state.phase == Phase.BETWEEN_CARDS:
        return rate_event_between_cards(state, event)
    crowded = seat_over_limit(state) != NONE
    if event == Event.ABUNDANS_CAUTELA_NON_NOCET:
        return 1 if state.phase == Phase.BEFORE_CARDS or (crowded and state.phase == Phase.ACTIONS) else 0
    if event == Event.MELIUS_CAVERE_QUAM_PAVERE or event == Event.AUDENTES_FORTUNA_IUVAT:
        return 1 if state.phase == Phase.BEFORE_CARDS else 0
    if state.phase != Phase.ACTIONS and state.phase != Phase.BEFORE_CARDS:
        return 0
    if event == Event.CARPE_DIEM:
        return 1 if not state.actions or crowded or deck_size(state) < 2 else 0
    if event == Event.ALEA_IACTA_EST:
        return 1 if (state.actions and most_dice(state) and not state.alea) or crowded else 0
    if event == Event.VENI_VIDI_VICI:
        return appeal(state, city) - 8 - 8 * corrupt
    if event == Event.FESTINA_LENTE or event == Event.SI_VIS_PACEM_PARA_BELLUM:
        if state.phase == Phase.BEFORE_CARDS and not crowded:
            return 0
        fort = event == Event.SI_VIS_PACEM_PARA_BELLUM
        draw = appeal(state, city) + 4 * min(3, state.legions[city]) * fort + 20 * (city == here(state))
        return draw - 10 - 12 * corrupt
    return 1


@rule
def rate_pick(state: State, card: int) -> int:
    if state.task == Need.SWAP:
        gain = -100
        for other in members(swap_partners_cards(state, holder_of(state, card), is_corrupt(state))):
            gain = max(gain, worth_to(state, holder_of(state, other), card))
        return OBVIOUS + 200 + 2 * gain - worth(state, card)
    if state.task == Need.SWAP_WITH:
        gain = worth_to(state, holder_of(state, state.picked), card) - worth(state, card)
        return 100 + gain + worth_to(state, holder_of(state, card), state.picked)
    if state.task == Need.RECOVER:
        return worth_to(state, state.active, card)
    return OBVIOUS + blow(state, card)


@rule
def blow(state: State, card: int) -> int:
    """How much a Barbarian card would hurt now."""
    struck = struck_by(state, card)
    city = CITY_OF[struck]
    return 1 if state.legions[city] else 2 + menace(state, city, TRIBE_OF[struck])


@rule
def rate_face(state: State, face: int) -> int:
    left = barbarians_in(state, here(state)) - state.hits - state.specials * special_hits(state)
    if face == Face.SPECIAL:
        gains = is_role(state, Role.REGINA_FOEDERATA) or (is_role(state, Role.CONSUL) and left < state.owed)
        return 5 if special_hits(state) == 2 or gains else 1
    return 4 * (left > state.owed) if face == Face.ROUT else 3 if face == Face.BARBARIAN else 0


@rule
def rate_follow_up(state: State, verb: int, first: int, second: int) -> int:
    if verb == Verb.PAY:
        return OBVIOUS + 200 - 2 * worth(state, first) - (seats_in(state, CITY_OF[first]) != 0)
    if verb == Free.REMOVE:
        return menace(state, first, second) + (0 if state.task == Need.REMOVE else OBVIOUS)
    if verb == Free.SEND:
        return 10 + 20 * (second == largest_escort(state, first)) + 5 * (first == state.active) + second
    if verb == Free.REINFORCE:
        return 20 * second - state.legions[first] + (OBVIOUS if size(state.choices) <= state.owed else 0)
    if verb == Free.CHOOSE:
        return OBVIOUS + rate_face(state, first)
    if verb == Free.PICK:
        return rate_pick(state, first)
    if verb == Verb.ORDER:
        return OBVIOUS + 200 - blow(state, first)
    if verb == Verb.RELOCATE:
        return 100 - 10 * state.legions[first] - barbarians_in(state, first)
    if verb == Action.BATTLE:
        return OBVIOUS + (first if first <= barbarians_in(state, here(state)) + 1 else 0)
    return 40 if state.task == Need.SEND else 0


@hooks.rate.of(State)
def rate(state: State, move: int) -> int:
    verb, first, second, third = unpack(move)
    if state.task:
        return rate_follow_up(state, verb, first, second)
    if Action.MARCH <= verb <= Action.TRANSFER:
        return rate_journey(state, verb, first, second, third)
    if Event.ABUNDANS_CAUTELA_NON_NOCET <= verb <= Event.VENI_VIDI_VICI:
        return rate_event(state, verb, first, second)
    if verb == Action.BATTLE:
        wanted = min(most_dice(state), barbarians_in(state, here(state)))
        return 130 if first == wanted or (first == most_dice(state) and first == wanted + 1) else 10 * (first > wanted)
    if verb == Action.ENLIST:
        most = min(state.cubes[here(state), first], legions_available(state, here(state)), CUBE_LIMIT)
        return 130 + third if second == most else 0
    if verb == Action.MUSTER:
        return 100 if first == here(state) else 40 + barbarians_in(state, first)
    if verb == Action.LEVY:
        return 100 if first == min(2, state.legion_supply) else 0
    if verb == Verb.DISCARD:
        return 100 - worth(state, first)
    if verb == Free.RETURN:
        if first == CRISIS:
            return OBVIOUS
        return (
            100 + worth_to(state, (state.active + 1) % state.seats, first) - worth(state, first) - (first >= CARDS) * 30
        )
    if verb == Free.CONSULT:
        return 1 if state.phase == Phase.BEFORE_CARDS else 0
    if verb == Free.PLACE:
        return OBVIOUS + barbarians_in(state, first) + 10 - MARCHES[between(first, ROMA)]
    return 0 if verb == Verb.END or verb == Free.END_THREE else OBVIOUS if verb == Verb.START else 125


@hooks.player_of.of(State)
def player_of(state: State, move: int) -> int:
    verb = kind_of(move)
    if verb == Free.CONSULT:
        return consulting_seat(state)
    return holder_of(state, verb) if Event.ABUNDANS_CAUTELA_NON_NOCET <= verb <= Event.VENI_VIDI_VICI else NONE


@hooks.pass_move.of(State)
def pass_move(state: State) -> int:
    if state.phase != Phase.ACTIONS:
        return Verb.CONTINUE
    return Free.END_THREE if is_role(state, Role.VESTALIS) and deck_size(state) >= VESTALIS_DRAW else Verb.END
