"""Fall of Rome from one step to the next: the answers to the engine's hooks."""

from vallum.engine import hooks
from vallum.engine.codes import Chances, Journal, Moves, offer_chance, offer_each, offer_evenly, pack, unpack
from vallum.games.fall_of_rome.rules.actions import VESTALIS_DRAW, take_action
from vallum.games.fall_of_rome.rules.battle import FACE_CHANCES, seeded_face
from vallum.games.fall_of_rome.rules.board import CITY_OF, TRIBE_OF
from vallum.games.fall_of_rome.rules.events import play_event
from vallum.games.fall_of_rome.rules.follow_ups import follow_up, offer_follow_ups
from vallum.games.fall_of_rome.rules.invasion import resolve_invasion, resolve_revolt
from vallum.games.fall_of_rome.rules.opening import deal_card, place, starting_cities
from vallum.games.fall_of_rome.rules.state import Alea, Event, Free, Need, State
from vallum.games.fall_of_rome.rules.vestalis import consult, offer_returns, return_card, seeded_event
from vallum.games.pandemic_family.rules.chances import offer_cards
from vallum.games.pandemic_family.rules.opening import place_opening_cubes
from vallum.games.pandemic_family.rules.pieces import discard
from vallum.games.pandemic_family.rules.state import CARDS_A_TURN, CRISIS, Phase, Verb
from vallum.games.pandemic_family.rules.threat_deck import turn_bottom_card, turn_top_card
from vallum.games.pandemic_family.rules.turn import (
    after_threat_card,
    awaited_card,
    begin_turn,
    close_window,
    draw,
    end_actions,
    intensify,
    is_follow_up_or_continue,
    next_crisis,
    offer_turn_moves,
    seeded_card,
)
from vallum.jit.bits import bit
from vallum.jit.decorators import rule


@hooks.awaits_chance.of(State)
def awaits_chance(state: State) -> bool:
    return awaited_card(state) != 0 or state.task == Need.ROLL or state.task == Need.DRAW_EVENT


@hooks.seeded_chance.of(State)
def seeded_chance(state: State, seed: int) -> int:
    if state.task == Need.ROLL:
        return pack(Free.ROLL, seeded_face(state, seed))
    if state.task == Need.DRAW_EVENT:
        return pack(Verb.DRAW, seeded_event(state, seed))
    return seeded_card(state, seed)


@hooks.offer_chances.of(State)
def offer_chances(state: State, chances: Chances) -> None:
    if state.task == Need.ROLL:
        for face in range(len(FACE_CHANCES)):
            offer_chance(chances, pack(Free.ROLL, face), FACE_CHANCES[face])
    elif state.task == Need.DRAW_EVENT:
        offer_evenly(chances, Verb.DRAW, state.unseen_events)
    else:
        offer_cards(state, chances)


@hooks.offer_moves.of(State)
def offer_moves(state: State, moves: Moves) -> None:
    if state.task:
        offer_follow_ups(state, moves)
    elif state.phase == Phase.PLACE:
        offer_each(moves, Free.PLACE, starting_cities(state))
    elif state.phase == Phase.RETURN:
        offer_returns(state, moves)
    else:
        offer_turn_moves(state, moves)


@hooks.is_automatic.of(State)
def is_automatic(state: State, move: int) -> bool:
    return is_follow_up_or_continue(state, move) or state.phase == Phase.RETURN


@hooks.apply.of(State)
def apply(state: State, journal: Journal, move: int) -> None:
    verb, first, _, _ = unpack(move)
    if state.task:
        follow_up(state, journal, move)
        return
    if verb != Event.VAE_VICTIS:
        state.toll = 0
    if Verb.DEAL <= verb <= Verb.BOTTOM:
        show_card(state, journal, verb, first)
    elif Event.ABUNDANS_CAUTELA_NON_NOCET <= verb <= Event.VENI_VIDI_VICI:
        play_event(state, journal, move)
    elif verb == Verb.CONTINUE:
        close_window(state, journal)
    elif verb == Verb.END or verb == Free.END_THREE:
        state.alea, state.dice_rolled, state.returning = Alea.NONE, 0, verb == Free.END_THREE
        end_actions(state, journal, VESTALIS_DRAW if state.returning else CARDS_A_TURN)
    elif verb == Verb.DISCARD:
        discard(state, journal, first)
    elif verb == Free.CONSULT:
        consult(state)
    elif verb == Free.RETURN:
        return_card(state, journal, first)
        next_crisis(state, journal)
    elif verb == Free.PLACE:
        place(state, journal, first)
    elif verb == Verb.START:
        begin_turn(state, journal, first)
    else:
        take_action(state, journal, move)


@rule
def show_card(state: State, journal: Journal, verb: int, card: int) -> None:
    if verb == Verb.DEAL:
        deal_card(state, journal, card)
    elif verb == Verb.DRAW:
        if state.returning and card != CRISIS:
            state.drawn |= bit(card)
        if draw(state, journal, card):
            if state.returning:
                state.phase = Phase.RETURN
            else:
                next_crisis(state, journal)
    elif verb == Verb.BOTTOM:
        turn_bottom_card(state, journal, card)
        resolve_revolt(state, journal, card)
        if not state.outcome:
            intensify(state, journal)
    else:
        turn_top_card(state, journal, card)
        if state.phase == Phase.OPENING:
            place_opening_cubes(state, journal, CITY_OF[card], TRIBE_OF[card])
        else:
            resolve_invasion(state, journal, card)
            after_threat_card(state, journal)
