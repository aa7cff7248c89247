"""Pandemic from one step to the next: the answers to the engine's hooks."""

from vallum.engine import hooks
from vallum.engine.codes import Journal, Moves, unpack
from vallum.games.pandemic.rules.actions import finish_paid_action, take_action
from vallum.games.pandemic.rules.board import CITIES, COLOUR_OF, POPULATION
from vallum.games.pandemic.rules.disease import resolve_epidemic, resolve_infection
from vallum.games.pandemic.rules.events import play_event
from vallum.games.pandemic.rules.state import ALL_ROLES, Event, State
from vallum.games.pandemic_family.rules.chances import offer_cards
from vallum.games.pandemic_family.rules.opening import deal, draw_roles_from, place_opening_cubes, precedence
from vallum.games.pandemic_family.rules.pieces import discard
from vallum.games.pandemic_family.rules.state import CARDS_A_TURN, Phase, Verb
from vallum.games.pandemic_family.rules.tasks import end_move, offer_common_follow_ups, pay, relocate
from vallum.games.pandemic_family.rules.threat_deck import put_back, reveal, turn_bottom_card, turn_top_card
from vallum.games.pandemic_family.rules.turn import (
    after_threat_card,
    awaited_card,
    begin_turn,
    close_window,
    draw,
    end_actions,
    is_follow_up_or_continue,
    next_crisis,
    offer_turn_moves,
    seeded_card,
)
from vallum.jit.decorators import rule

hooks.seeded_chance.of(State)(seeded_card)
hooks.offer_chances.of(State)(offer_cards)
hooks.is_automatic.of(State)(is_follow_up_or_continue)


@hooks.draw_roles.of(State)
def draw_roles(state: State, seed: int) -> None:
    draw_roles_from(state, ALL_ROLES, seed)


@precedence.of(State)
def population(state: State, card: int) -> int:
    return POPULATION[card] if card < CITIES else -1


@hooks.awaits_chance.of(State)
def awaits_chance(state: State) -> bool:
    return awaited_card(state) != 0


@hooks.offer_moves.of(State)
def offer_moves(state: State, moves: Moves) -> None:
    if state.task:
        offer_common_follow_ups(state, moves)
    else:
        offer_turn_moves(state, moves)


@hooks.apply.of(State)
def apply(state: State, journal: Journal, move: int) -> None:
    verb, first, _, _ = unpack(move)
    if state.task:
        follow_up(state, journal, verb, first)
    elif Verb.DEAL <= verb <= Verb.BOTTOM:
        show_card(state, journal, verb, first)
    elif verb >= Event.AIRLIFT:
        play_event(state, journal, move)
    elif verb == Verb.CONTINUE:
        close_window(state, journal)
    elif verb == Verb.END:
        end_actions(state, journal, CARDS_A_TURN)
    elif verb == Verb.DISCARD:
        discard(state, journal, first)
    elif verb == Verb.START:
        begin_turn(state, journal, first)
    else:
        take_action(state, journal, move)


@rule
def follow_up(state: State, journal: Journal, verb: int, choice: int) -> None:
    if verb == Verb.PAY:
        if pay(state, journal, choice):
            finish_paid_action(state, journal)
    elif verb == Verb.RELOCATE:
        relocate(state, journal, choice)
        end_move(state)
    elif verb == Verb.REVEAL:
        reveal(state, journal, choice)
    else:
        put_back(state, journal, choice)
        if not state.revealed:
            end_move(state)


@rule
def show_card(state: State, journal: Journal, verb: int, card: int) -> None:
    if verb == Verb.DEAL:
        deal(state, journal, card)
        if not state.due:
            state.phase = Phase.START
    elif verb == Verb.DRAW:
        if draw(state, journal, card):
            next_crisis(state, journal)
    elif verb == Verb.BOTTOM:
        turn_bottom_card(state, journal, card)
        resolve_epidemic(state, journal, card)
        state.phase = Phase.BEFORE_INTENSIFY
    else:
        turn_top_card(state, journal, card)
        if state.phase == Phase.OPENING:
            place_opening_cubes(state, journal, card, COLOUR_OF[card])
        else:
            resolve_infection(state, journal, card)
            after_threat_card(state, journal)
