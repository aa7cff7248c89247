"""On the Brink from one step to the next: the answers to the engine's hooks. What it leaves alone goes to Pandemic."""

from vallum.engine import hooks
from vallum.engine.chance import first_shuffled, key_for
from vallum.engine.codes import Chances, Journal, Moves, kind_of, offer_each, offer_evenly, pack, unpack
from vallum.engine.hooks import finish
from vallum.games.on_the_brink.rules.actions import take_any_action
from vallum.games.on_the_brink.rules.cures import finish_cure, offer_purple_cities, owes_purple_city
from vallum.games.on_the_brink.rules.epidemics import after_city, begin_epidemic, choose_strain, turn_strain_card
from vallum.games.on_the_brink.rules.events import (
    lift_travel_ban,
    offer_removals,
    play_new_event,
    remove,
    stop_removing,
)
from vallum.games.on_the_brink.rules.mutation import (
    begin_mutation_event,
    draw_mutation_event,
    grow_purple,
    is_mutation_card,
    mutate,
    mutate_in,
)
from vallum.games.on_the_brink.rules.roles import begin_look, give_extra_action, look_at, obtain, return_samples
from vallum.games.on_the_brink.rules.state import (
    EVERY_ROLE,
    MUTATION_EVENTS,
    Need,
    NewEvent,
    NewPhase,
    NewPurpose,
    NewVerb,
    State,
)
from vallum.games.on_the_brink.rules.virulent_strain import (
    commonest_colours,
    cubes_for_card,
    earn_extra_card,
    unseen_strain_cards,
)
from vallum.games.pandemic.rules.board import COLOUR_OF, COLOURS
from vallum.games.pandemic.rules.disease import has_won, resolve_epidemic
from vallum.games.pandemic.rules.flow import apply as apply_as_usual
from vallum.games.pandemic.rules.flow import offer_moves as offer_as_usual
from vallum.games.pandemic.rules.state import Action, Win
from vallum.games.pandemic_family.rules.chains import attack
from vallum.games.pandemic_family.rules.chances import offer_cards
from vallum.games.pandemic_family.rules.opening import draw_roles_from
from vallum.games.pandemic_family.rules.state import Phase, Task, Verb
from vallum.games.pandemic_family.rules.tasks import ask, begin_move, end_move, pay
from vallum.games.pandemic_family.rules.threat_deck import (
    next_group,
    restock,
    seeded_bottom,
    seeded_top,
    turn_bottom_card,
    turn_top_card,
)
from vallum.games.pandemic_family.rules.turn import after_threat_card, awaited_card, draw, seeded_card
from vallum.jit.bits import has, lowest, size
from vallum.jit.decorators import rule


@hooks.draw_roles.of(State)
def draw_roles(state: State, seed: int) -> None:
    draw_roles_from(state, EVERY_ROLE, seed)


@hooks.awaits_chance.of(State)
def awaits_chance(state: State) -> bool:
    return state.phase >= NewPhase.LOOK or awaited_card(state) != 0


@hooks.seeded_chance.of(State)
def seeded_chance(state: State, seed: int) -> int:
    if state.phase == NewPhase.LOOK:
        return pack(Verb.REVEAL, seeded_top(state, seed))
    if state.phase == NewPhase.MUTATE:
        return pack(Verb.BOTTOM, seeded_bottom(state, seed))
    if state.phase == NewPhase.VIRULENT:
        key = key_for(seed, NewPurpose.STRAIN_CARDS, 0)
        return pack(NewVerb.VIRULENT, first_shuffled(unseen_strain_cards(state), key))
    if state.phase == NewPhase.STRAIN:
        return pack(NewVerb.STRAIN, first_shuffled(commonest_colours(state), key_for(seed, NewPurpose.STRAIN, 0)))
    return seeded_card(state, seed)


@hooks.offer_chances.of(State)
def offer_chances(state: State, chances: Chances) -> None:
    if state.phase == NewPhase.LOOK:
        offer_evenly(chances, Verb.REVEAL, state.group_cards[next_group(state)])
    elif state.phase == NewPhase.MUTATE:
        offer_evenly(chances, Verb.BOTTOM, state.group_cards[0])
    elif state.phase == NewPhase.VIRULENT:
        offer_evenly(chances, NewVerb.VIRULENT, unseen_strain_cards(state))
    elif state.phase == NewPhase.STRAIN:
        offer_evenly(chances, NewVerb.STRAIN, commonest_colours(state))
    else:
        offer_cards(state, chances)


@hooks.offer_moves.of(State)
def offer_moves(state: State, moves: Moves) -> None:
    if state.task == Need.RESOLVE:
        offer_each(moves, NewVerb.RESOLVE, state.mutations_due)
    elif state.task >= Need.MOBILE_HOSPITAL:
        offer_removals(state, moves)
    elif state.task == Task.PAY and owes_purple_city(state):
        offer_purple_cities(state, moves)
    else:
        offer_as_usual(state, moves)


@hooks.apply.of(State)
def apply(state: State, journal: Journal, move: int) -> None:
    turn = state.turn
    if not state.task and move != NewEvent.RAPID_VACCINE_DEPLOYMENT:
        state.just_cured = 0
    if not (follow_up(state, journal, move) if state.task else make(state, journal, move)):
        apply_as_usual(state, journal, move)
    if state.mutation and has_won(state):  # the last purple cube may go in many ways
        finish(state, Win.CURES)
    if state.turn != turn:
        start_turn(state, journal)


@rule
def start_turn(state: State, journal: Journal) -> None:
    """What the expansion adds once the turn has passed to the next seat."""
    state.extra_action = state.mobile_hospital = state.special_orders = state.extra_card = 0
    for colour in range(COLOURS):
        state.treated[colour] = 0
    if state.travel_ban == state.active:
        lift_travel_ban(state, journal)
    give_extra_action(state)
    begin_look(state)


@rule
def make(state: State, journal: Journal, move: int) -> bool:
    """Make a move or chance step, unless it is just as in Pandemic, and say which."""
    verb, first, _, _ = unpack(move)
    if verb == Verb.DRAW:
        draw_card(state, journal, first)
    elif verb == Verb.CONTINUE and state.phase == Phase.BETWEEN_CRISES:
        resolve_next_card(state, journal)
    elif verb == Verb.TURN and state.phase == Phase.TURN_CARD:
        infect(state, journal, first)
    elif verb == Verb.BOTTOM:
        show_bottom_card(state, journal, first)
    elif verb == Verb.REVEAL:
        look_at(state, journal, first)
    elif verb == NewVerb.VIRULENT:
        turn_strain_card(state, journal, first)
    elif verb == NewVerb.STRAIN:
        choose_strain(state, journal, first)
    elif verb == NewVerb.OBTAIN:
        obtain(state, journal, first)
    elif verb == NewVerb.RELEASE:
        return_samples(state, journal, first, 1)
    elif NewEvent.BORROWED_TIME <= verb <= NewEvent.SPECIAL_ORDERS:
        play_new_event(state, journal, move)
    elif is_action(verb):
        take_any_action(state, journal, move)
    else:
        return False
    return True


@rule
def is_action(verb: int) -> bool:
    is_new = verb == NewVerb.RECOVER or verb == NewVerb.SAMPLE
    return is_new or verb == Verb.GIVE or verb == Verb.TAKE or Action.DRIVE <= verb <= Action.PLAN


@rule
def follow_up(state: State, journal: Journal, move: int) -> bool:
    """The same, for a step of an unfinished move."""
    verb, first, second, _ = unpack(move)
    if verb == NewVerb.REMOVE:
        remove(state, journal, first, second)
    elif verb == NewVerb.DONE:
        stop_removing(state)
    elif verb == NewVerb.RESOLVE:
        end_move(state)
        begin_mutation_event(state, journal, first)
    elif kind_of(state.pending) == Action.CURE:
        if pay(state, journal, first):
            finish_cure(state, journal)
    else:
        return False
    return True


@rule
def draw_card(state: State, journal: Journal, card: int) -> None:
    if has(MUTATION_EVENTS, card):
        draw_mutation_event(state, journal, card)
    else:
        draw(state, journal, card)
    if not state.due:
        resolve_next_card(state, journal)


@rule
def resolve_next_card(state: State, journal: Journal) -> None:
    """Of those drawn: Mutation events, in the order that the drawer chooses, and then Epidemics."""
    if size(state.mutations_due) > 1:
        begin_move(state, Verb.END, state.active)
        ask(state, Need.RESOLVE, 0, 1)
    elif state.mutations_due:
        begin_mutation_event(state, journal, lowest(state.mutations_due))
    elif state.crises_due:
        begin_epidemic(state, journal)
    else:
        state.phase = Phase.BEFORE_CARDS


@rule
def show_bottom_card(state: State, journal: Journal, card: int) -> None:
    turn_bottom_card(state, journal, card)
    if is_mutation_card(card):  # it is only discarded, and the next card is taken
        restock(state, journal)
    elif state.phase == NewPhase.MUTATE:
        mutate_in(state, journal, card)
    else:
        resolve_epidemic(state, journal, card)
        after_city(state, journal)


@rule
def infect(state: State, journal: Journal, card: int) -> None:
    """One card of the Infect step."""
    turn_top_card(state, journal, card)
    if is_mutation_card(card):
        mutate(state, journal, card, 1)
    else:
        earn_extra_card(state, journal, card)
        infect_city(state, journal, card)
        after_threat_card(state, journal)


@rule
def infect_city(state: State, journal: Journal, city: int) -> int:
    attack(state, journal, city, COLOUR_OF[city], cubes_for_card(state, journal, city))
    grow_purple(state, journal, city)
    return city
