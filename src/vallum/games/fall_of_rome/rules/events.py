"""Fall of Rome's fourteen Events: when each form may be played, and how it begins. `follow_ups` has the rest."""

from vallum.engine.codes import Journal, Moves, note, offer, offer_each, pack, unpack
from vallum.games.fall_of_rome.rules.board import ALL_CITIES, ALL_TRIBES, CARDS_OF_CITY, CITY_CARDS
from vallum.games.fall_of_rome.rules.forces import close_move, occupied_cities
from vallum.games.fall_of_rome.rules.state import ALL_EVENTS, Alea, Event, Free, Need, Noted, State
from vallum.games.fall_of_rome.rules.vestalis import event_deck_size, offerings
from vallum.games.pandemic_family.rules.pieces import (
    add_damage,
    all_seats,
    hand_user,
    held_cards,
    here,
    seats_in,
    spend,
)
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.state import WHOLE_STEP, Phase, Task
from vallum.games.pandemic_family.rules.tasks import ask, begin_move, build
from vallum.games.pandemic_family.rules.turn import begin_draw, offer_events
from vallum.jit.bits import bit, has, members
from vallum.jit.decorators import rule

ACTIONS_STEP_EVENTS = 1 << Event.ALEA_IACTA_EST | 1 << Event.CARPE_DIEM | 1 << Event.VENI_VIDI_VICI
CITY_EVENTS = 1 << Event.FESTINA_LENTE | 1 << Event.SI_VIS_PACEM_PARA_BELLUM | 1 << Event.VENI_VIDI_VICI

# Each for the standard form, then the corrupt.
CARDS_SPARED = (2, WHOLE_STEP)
EXTRA_CARDS = (2, 4)
EXTRA_ACTIONS = (2, 4)
PAWNS_SENT = (1, 5)
FORTS_REINFORCED = (3, 6)
LEGIONS_A_REINFORCEMENT = (2, 3)
BARBARIANS_TURNED = (1, 3)
BARBARIANS_BURIED = (2, 4)


@rule
def timing_fits(state: State, event: int) -> bool:
    if has(ACTIONS_STEP_EVENTS, event):
        return state.phase == Phase.ACTIONS
    if event == Event.AUDENTES_FORTUNA_IUVAT:
        return state.phase == Phase.BEFORE_CARDS
    return event != Event.VAE_VICTIS or state.toll > 0


@rule
def swap_partners_cards(state: State, seat: int, corrupt: int) -> int:
    cards = 0
    for other in range(state.seats):
        if other != seat and (corrupt or state.pawns[other] == state.pawns[seat]):
            cards |= state.hands[other]
    return cards & CITY_CARDS


@rule
def swappable_cards(state: State, corrupt: int) -> int:
    cards = 0
    for seat in range(state.seats):
        if swap_partners_cards(state, seat, corrupt):
            cards |= state.hands[seat]
    return cards & CITY_CARDS


@rule
def targets(state: State, event: int, corrupt: int) -> int:
    """The cities or cards that an Event could begin with. For one that takes none, whether it can work at all."""
    if event == Event.FESTINA_LENTE:
        return ALL_CITIES & ~bit(here(state)) if seats_in(state, here(state)) == all_seats(state) else ALL_CITIES
    if event == Event.SI_VIS_PACEM_PARA_BELLUM:
        return ALL_CITIES & ~state.bases
    if event == Event.VENI_VIDI_VICI:
        return ALL_CITIES & ~bit(here(state))
    if event == Event.DO_UT_DES:
        return swappable_cards(state, corrupt)
    if event == Event.HIC_MANEBIMUS_OPTIME:
        return state.bases & ~state.barred if state.legion_supply else 0
    if event == Event.HOMO_FABER_FORTUNAE_SUAE:
        return state.discard & (CITY_CARDS if corrupt else CARDS_OF_CITY[here(state)])
    if event == Event.VAE_VICTIS:
        return occupied_cities(state) & ~bit(here(state))
    if event == Event.MELIUS_CAVERE_QUAM_PAVERE:
        return state.groups
    if event == Event.AUDENTES_FORTUNA_IUVAT:
        return 1 if deck_size(state) >= EXTRA_CARDS[corrupt] else 0
    return ALL_CITIES  # a game that is not yet won has a barbarian somewhere


@offer_events.of(State)
def offer_all_events(state: State, moves: Moves) -> None:
    for event in members(held_cards(state) & ALL_EVENTS):
        if timing_fits(state, event):
            for corrupt in range(2):
                found = targets(state, event, corrupt)
                if has(CITY_EVENTS, event):
                    offer_each(moves, pack(event, corrupt), found, 2)
                elif found:
                    offer(moves, pack(event, corrupt))
    if offerings(state) and event_deck_size(state):
        offer(moves, Free.CONSULT)


@rule
def play_event(state: State, journal: Journal, move: int) -> None:
    event, corrupt, city, _ = unpack(move)
    begin_move(state, move, spend(state, event))
    if corrupt:
        add_damage(state)
        note(journal, Noted.CORRUPT_EVENT_PLAYED, hand_user(state, state.mover), event, state.damage)
    else:
        note(journal, Noted.EVENT_PLAYED, hand_user(state, state.mover), event)
    if not state.outcome:
        begin_effect(state, journal, event, corrupt, city)
    if not state.task:
        close_move(state)


@rule
def begin_effect(state: State, journal: Journal, event: int, corrupt: int, city: int) -> None:
    choices = targets(state, event, corrupt)
    if event == Event.ABUNDANS_CAUTELA_NON_NOCET:
        state.respite = min(state.respite + CARDS_SPARED[corrupt], WHOLE_STEP)
    elif event == Event.ALEA_IACTA_EST:
        state.alea = Alea.ALL_BATTLES if corrupt or state.alea == Alea.ALL_BATTLES else Alea.NEXT_BATTLE
    elif event == Event.AUDENTES_FORTUNA_IUVAT:
        begin_draw(state, EXTRA_CARDS[corrupt])
    elif event == Event.CARPE_DIEM:
        state.actions += EXTRA_ACTIONS[corrupt]
        note(journal, Noted.ACTIONS_GAINED, state.active, EXTRA_ACTIONS[corrupt])
    elif event == Event.DO_UT_DES:
        ask(state, Need.SWAP, choices, 1)
    elif event == Event.FESTINA_LENTE:
        ask(state, Need.SEND, all_seats(state), PAWNS_SENT[corrupt])
    elif event == Event.HIC_MANEBIMUS_OPTIME:
        ask(state, Need.REINFORCE, choices, FORTS_REINFORCED[corrupt])
    elif event == Event.HOMO_FABER_FORTUNAE_SUAE:
        ask(state, Need.RECOVER, choices, 1)
    elif event == Event.MELIUS_CAVERE_QUAM_PAVERE:
        ask(state, Task.REVEAL, 0, 0)
    elif event == Event.MORS_TUA_VITA_MEA:
        ask_removals(state, choices, BARBARIANS_TURNED[corrupt])
    elif event == Event.MORTUI_NON_MORDENT:
        ask_removals(state, choices, BARBARIANS_BURIED[corrupt])
    elif event == Event.SI_VIS_PACEM_PARA_BELLUM:
        if build(state, journal, city):
            after_building(state)
    elif event == Event.VAE_VICTIS:
        ask_removals(state, choices, state.toll)
        state.toll = 0
    else:
        ask(state, Need.SEND, bit(state.active), 1)


@rule
def ask_removals(state: State, cities: int, most: int) -> None:
    ask(state, Need.REMOVE, cities, most)
    state.tribes = ALL_TRIBES


@rule
def after_building(state: State) -> None:
    verb, corrupt, _, _ = unpack(state.pending)
    if verb == Event.SI_VIS_PACEM_PARA_BELLUM and corrupt:
        ask(state, Need.SEND, all_seats(state), 1)
        state.may_stop = True
    else:
        close_move(state)
