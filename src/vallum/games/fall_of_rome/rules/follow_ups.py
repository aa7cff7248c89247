"""The steps of an unfinished move: what is on offer, and what each does."""

from vallum.engine.codes import Journal, Moves, kind_of, note, offer, offer_each, pack, unpack
from vallum.games.fall_of_rome.rules.actions import carry_out, offer_battles
from vallum.games.fall_of_rome.rules.battle import begin_battle, land_hit, offer_hits, show_face
from vallum.games.fall_of_rome.rules.events import LEGIONS_A_REINFORCEMENT, after_building, swap_partners_cards
from vallum.games.fall_of_rome.rules.forces import add_legions, close_move, largest_escort, lead, remove_barbarians
from vallum.games.fall_of_rome.rules.state import Action, Event, Face, Free, Need, Noted, State
from vallum.games.fall_of_rome.rules.vestalis import draw_event
from vallum.games.pandemic_family.rules.pieces import hand_owner, holder_of, pass_card, seats_in
from vallum.games.pandemic_family.rules.state import Task, Verb
from vallum.games.pandemic_family.rules.tasks import ask, offer_common_follow_ups, pay, relocate
from vallum.games.pandemic_family.rules.threat_deck import banish, put_back, reveal
from vallum.jit.bits import bit, members
from vallum.jit.decorators import rule


@rule
def is_corrupt(state: State) -> int:
    return unpack(state.pending)[1]


@rule
def destination(state: State) -> int:
    return unpack(state.pending)[2]


@rule
def largest_reinforcement(state: State) -> int:
    return min(LEGIONS_A_REINFORCEMENT[is_corrupt(state)], state.legion_supply)


@rule
def offer_follow_ups(state: State, moves: Moves) -> None:
    task = state.task
    if task < Need.DRAW_EVENT:
        offer_common_follow_ups(state, moves)
    elif task == Need.CHOOSE:
        offer_each(moves, Free.CHOOSE, bit(Face.SPECIAL + 1) - 1)
    elif task == Need.HITS or task == Need.REGINA_HIT:
        offer_hits(state, moves)
    elif task == Need.REMOVE:
        for tribe in members(state.tribes):
            offer_each(moves, pack(Free.REMOVE, 0, tribe), state.present[tribe] & state.choices)
    elif task == Need.SEND:
        for seat in members(state.choices & ~seats_in(state, destination(state))):
            most = 0 if state.barred & bit(destination(state)) else largest_escort(state, seat)
            offer_each(moves, pack(Free.SEND, seat), bit(most + 1) - 1, 2)
    elif task == Need.REINFORCE:
        for legions in range(1, largest_reinforcement(state) + 1):
            offer_each(moves, pack(Free.REINFORCE, 0, legions), state.choices)
    elif task == Need.FREE_BATTLE:
        offer_battles(state, moves)
    else:
        offer_each(moves, Free.PICK, state.choices)
    if state.may_stop:
        offer(moves, Free.DONE)


@rule
def follow_up(state: State, journal: Journal, move: int) -> None:
    verb, first, second, _ = unpack(move)
    if verb == Verb.PAY:
        if pay(state, journal, first):
            after_payment(state, journal)
    elif verb == Free.ROLL or verb == Free.CHOOSE:
        show_face(state, journal, first)
    elif verb == Free.REMOVE and state.task == Need.REMOVE:
        remove_by_event(state, journal, first, second)
    elif verb == Free.REMOVE:
        land_hit(state, journal, second)
    elif verb == Verb.RELOCATE:
        relocate(state, journal, first)
        after_building(state)
    elif verb == Verb.DRAW:
        draw_event(state, journal, first)
    elif verb == Verb.REVEAL:
        reveal(state, journal, first)
        if state.task == Task.ORDER and is_corrupt(state):
            ask(state, Need.BANISH, state.revealed, 1)
    elif verb == Verb.ORDER:
        put_back(state, journal, first)
        order_the_rest(state)
    elif verb == Free.PICK:
        pick(state, journal, first)
    elif verb == Free.SEND:
        send(state, journal, first, second)
    elif verb == Free.REINFORCE:
        add_legions(state, journal, first, second)
        state.choices &= ~bit(first)
        count_step(state)
    elif verb == Action.BATTLE:
        begin_battle(state, journal, first)
    else:
        close_move(state)


@rule
def after_payment(state: State, journal: Journal) -> None:
    if state.pending == Free.CONSULT:
        ask(state, Need.DRAW_EVENT, 0, 0)
    else:
        carry_out(state, journal)


@rule
def count_step(state: State) -> None:
    """One step of an "up to" is done, so the player may now stop."""
    state.owed -= 1
    state.may_stop = True
    if not state.owed:
        close_move(state)


@rule
def order_the_rest(state: State) -> None:
    if state.revealed:
        ask(state, Task.ORDER, 0, 0)
    else:
        close_move(state)


@rule
def remove_by_event(state: State, journal: Journal, city: int, tribe: int) -> None:
    event = kind_of(state.pending)
    remove_barbarians(state, journal, city, tribe, 1)
    if event == Event.MORS_TUA_VITA_MEA:
        add_legions(state, journal, city, 1)
    if event == Event.MORTUI_NON_MORDENT:
        state.tribes = bit(tribe)
    elif event == Event.MORS_TUA_VITA_MEA or not is_corrupt(state):
        state.choices = bit(city)
    count_step(state)


@rule
def send(state: State, journal: Journal, seat: int, legions: int) -> None:
    lead(state, journal, seat, destination(state), legions, 0)
    if kind_of(state.pending) == Event.VENI_VIDI_VICI:
        ask(state, Need.FREE_BATTLE, 0, 0)
        state.may_stop = True
    else:
        count_step(state)


@rule
def pick(state: State, journal: Journal, card: int) -> None:
    if state.task == Need.SWAP:
        state.picked = card
        ask(state, Need.SWAP_WITH, swap_partners_cards(state, holder_of(state, card), is_corrupt(state)), 1)
    elif state.task == Need.SWAP_WITH:
        first_holder = holder_of(state, state.picked)
        pass_card(state, journal, state.picked, holder_of(state, card))
        pass_card(state, journal, card, first_holder)
        close_move(state)
    elif state.task == Need.RECOVER:
        state.discard &= ~bit(card)
        state.hands[hand_owner(state, state.active)] |= bit(card)
        note(journal, Noted.RECOVERED, state.active, card)
        close_move(state)
    else:
        banish(state, journal, card)
        order_the_rest(state)
