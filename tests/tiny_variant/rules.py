from tiny_variant import SPEC
from vallum.engine import hooks
from vallum.engine.codes import kind_of, note, offer
from vallum.engine.happenings import HappeningReader
from vallum.engine.notation import Form, Notation
from vallum.games.pandemic.presenter import GamePresenter
from vallum.games.pandemic.rules import notation
from vallum.games.pandemic.rules import state as base
from vallum.games.pandemic.rules.actions import cure_price, usual_cure_price
from vallum.games.pandemic.rules.events import begin_event, events_at_hand, offer_all_events
from vallum.games.pandemic.rules.flow import apply as apply_as_usual
from vallum.games.pandemic.rules.refusals import PandemicChecks
from vallum.games.pandemic.rules.ruleset import Pandemic
from vallum.games.pandemic_family.rules.notation import Lexicon
from vallum.games.pandemic_family.rules.opening import draw_roles_from
from vallum.games.pandemic_family.rules.tasks import end_move
from vallum.games.pandemic_family.rules.turn import offer_events
from vallum.i18n.vocabulary import Vocabulary
from vallum.jit.bits import bit, has, mask_of, members
from vallum.jit.structs import Row, large_set, large_sets

PRODIGY = len(base.Role.numbers)
REPRIEVE_CARDS = {card: f"reprieve-{copy}" for copy, card in enumerate(range(53, 70), start=1)}
REPRIEVES = mask_of(REPRIEVE_CARDS)
REPRIEVED = 64
ALL_ROLES = base.ALL_ROLES | bit(PRODIGY)


class State(base.State):
    hands: Row = large_sets(5)
    unseen: int = large_set()
    unseen_events: int = large_set()
    discard: int = large_set()
    choices: int = large_set()
    stored: int = large_set()
    chosen_events: int = large_set()


@hooks.draw_roles.of(State)
def draw_roles(state, seed):
    draw_roles_from(state, ALL_ROLES, seed)


@cure_price.of(State)
def price(state, seat, colour):
    return 3 if state.roles[seat] == PRODIGY else usual_cure_price(state, seat, colour)


@offer_events.of(State)
def offer_reprieves_too(state, moves):
    offer_all_events(state, moves)
    if state.damage:
        for card in members(events_at_hand(state) & REPRIEVES):
            offer(moves, card)


@hooks.apply.of(State)
def apply(state, journal, move):
    if has(REPRIEVES, kind_of(move)):
        begin_event(state, journal, move)
        state.damage -= 1
        note(journal, REPRIEVED, state.damage)
        end_move(state)
    else:
        apply_as_usual(state, journal, move)


class Checks(PandemicChecks):
    def event(self, state, move):
        super().event(state, move)
        self.require(state.damage or move not in REPRIEVE_CARDS, "no-outbreak")


class FieldTrials(Pandemic):
    state_type, checks_type = State, Checks
    words = Lexicon.of(
        notation.CITY,
        notation.COLOUR,
        Vocabulary("role", notation.ROLE.names | {PRODIGY: "prodigy"}),
        notation.CITY_IDS,
        [*notation.WORDS.event.names.values(), *REPRIEVE_CARDS.values()],
        "epidemic",
        "infect",
    )
    catalogue = notation.CATALOGUE.extended("tiny_variant")
    happening_reader = HappeningReader(
        catalogue,
        notation.HAPPENING_KINDS | {REPRIEVED: "reprieved"},
        notation.HAPPENING_FIELDS | {REPRIEVED: "total"},
        words.happening_fields(),
    )
    notation = Notation(
        catalogue,
        notation.OTHER_NAMES,
        [*notation.forms_in(words), *(Form(card, f"play {name}") for card, name in REPRIEVE_CARDS.items())],
    )
    free_verbs = Pandemic.free_verbs | {*REPRIEVE_CARDS}


RULES = FieldTrials(SPEC)


class Presenter(GamePresenter):
    rules = RULES
