"""The actions step: Pandemic's actions, with those that the expansion adds or changes."""

from vallum.engine.codes import Journal, Moves, offer, pack, unpack
from vallum.games.on_the_brink.rules.cures import begin_cure, offer_new_cures
from vallum.games.on_the_brink.rules.events import visit_with_hospital
from vallum.games.on_the_brink.rules.roles import (
    fly_on_shown_card,
    offer_new_role_actions,
    offer_obtaining,
    recover,
    take_sample,
)
from vallum.games.on_the_brink.rules.state import PURPLE, NewRole, NewVerb, State
from vallum.games.on_the_brink.rules.virulent_strain import mark_treated, withdraw_departures
from vallum.games.pandemic.rules.actions import moved_seat, offer_travel, offer_usual_actions, take_action
from vallum.games.pandemic.rules.state import Action, Role
from vallum.games.pandemic_family.rules.pieces import here, holder_of, is_role, pass_card
from vallum.games.pandemic_family.rules.state import Verb
from vallum.games.pandemic_family.rules.turn import offer_actions
from vallum.jit.decorators import rule


@offer_actions.of(State)
def offer_every_action(state: State, moves: Moves) -> None:
    if state.actions:
        start = moves.count
        offer_usual_actions(state, moves)
        if state.special_orders and not is_role(state, Role.DISPATCHER):
            offer_travel(state, moves, state.special_orders)
        withdraw_departures(state, moves, start)
        if state.cubes[here(state), PURPLE]:
            offer(moves, pack(Action.TREAT, PURPLE))
        offer_new_cures(state, moves)
        offer_new_role_actions(state, moves)
    offer_obtaining(state, moves)
    offer(moves, Verb.END)


@rule
def take_any_action(state: State, journal: Journal, move: int) -> None:
    verb, first, second, _ = unpack(move)
    if take_changed_action(state, journal, move):
        state.actions -= 1
        return
    take_action(state, journal, move)
    if verb == Action.TREAT:
        mark_treated(state, here(state), first)
    elif verb == Action.DRIVE and not second and state.mobile_hospital:
        visit_with_hospital(state, move)


@rule
def take_changed_action(state: State, journal: Journal, move: int) -> bool:
    """Say whether the action is one that the expansion adds or changes, and if so take it."""
    verb, first, second, _ = unpack(move)
    if verb == Action.CURE:
        begin_cure(state, move)
    elif verb == Action.DIRECT and is_role(state, NewRole.TROUBLESHOOTER):
        fly_on_shown_card(state, journal, moved_seat(state, second), first)
    elif (verb == Verb.GIVE or verb == Verb.TAKE) and state.roles[holder_of(state, first)] == Role.RESEARCHER:
        # Roles can change, so the log itself has to say that this card was not shown.
        pass_card(state, journal, first, second if verb == Verb.GIVE else state.active, 1)
    elif verb == NewVerb.RECOVER:
        state.power_used = True
        recover(state, journal, state.active, first)
    elif verb == NewVerb.SAMPLE:
        state.power_used = True
        take_sample(state, journal, first)
    else:
        return False
    return True
