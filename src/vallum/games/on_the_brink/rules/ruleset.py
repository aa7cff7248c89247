"""On the Brink as `Match` sees it."""

from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import Any

from vallum.engine.codes import NONE, pack, unpack
from vallum.engine.components import Card
from vallum.engine.happenings import Happening
from vallum.engine.odds import Odds
from vallum.engine.options import Options
from vallum.engine.ruleset import Position
from vallum.games.on_the_brink.rules import flow  # noqa: F401 - it answers the engine's hooks
from vallum.games.on_the_brink.rules.notation import (
    CATALOGUE,
    COLOUR,
    HAPPENING_READER,
    MUTATION_EVENT,
    NOTATION,
    STRAIN_CARD,
    WORDS,
)
from vallum.games.on_the_brink.rules.odds import chance_from_top, turn_odds
from vallum.games.on_the_brink.rules.refusals import BrinkChecks
from vallum.games.on_the_brink.rules.roles import has_power
from vallum.games.on_the_brink.rules.state import (
    EVENTS_A_PLAYER,
    MUTATION_CARDS,
    MUTATION_EVENTS,
    PURPLE,
    PURPLE_CUBES,
    Need,
    NewEvent,
    NewPhase,
    NewRole,
    NewVerb,
    State,
)
from vallum.games.on_the_brink.spec import SPEC
from vallum.games.pandemic.rules.board import COLOUR_IDS, DATA
from vallum.games.pandemic.rules.notation import CITY
from vallum.games.pandemic.rules.ruleset import Pandemic
from vallum.games.pandemic_family.rules.components import named_card
from vallum.games.pandemic_family.rules.pieces import seat_with_role
from vallum.games.pandemic_family.rules.ruleset import PHASE_STEPS, STEP_VERBS, TASK_STEPS, CardGameRuleset, Imposition
from vallum.games.pandemic_family.rules.state import Verb
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import bit
from vallum.jit.enums import names_of

_REMOVING = frozenset({NewVerb.REMOVE, NewVerb.DONE})


class OnTheBrink(Pandemic[State]):
    state_type = State
    checks_type = BrinkChecks
    catalogue = CATALOGUE
    notation = NOTATION
    happening_reader = HAPPENING_READER
    words = WORDS
    mixes_events = True
    showing_happenings = ("recovered", "card-shown")
    free_verbs = frozenset(
        {*Pandemic.free_verbs, *NewEvent, NewVerb.RECOVER, NewVerb.OBTAIN, NewVerb.SAMPLE, NewVerb.RELEASE}
    )
    taking_verbs = (Verb.TAKE, NewVerb.OBTAIN)
    out_of_turn_words = ("play", "release")
    phase_steps = MappingProxyType(PHASE_STEPS | names_of(NewPhase))
    task_steps = MappingProxyType(TASK_STEPS | names_of(Need))
    step_verbs = MappingProxyType(
        {
            **STEP_VERBS,
            "look": {Verb.REVEAL},
            "virulent": {NewVerb.VIRULENT},
            "strain": {NewVerb.STRAIN},
            "mutate": {Verb.BOTTOM},
            "resolve": {NewVerb.RESOLVE},
            "mobile-hospital": _REMOVING,
            "remote-treatment": _REMOVING,
            "vaccinate": _REMOVING,
        }
    )

    @property
    def card_colours(self) -> range:
        return range(PURPLE)

    def empty_board(self) -> State:
        state = super().empty_board()
        state.travel_ban = state.strain = state.strain_card = NONE
        return state

    def adopt_switches(self, state: State, values: Mapping[str, Any]) -> dict[str, bool]:
        challenges = {name: True for name in ("virulent_strain", "mutation") if values.get(name)}
        state.virulent_strain, state.mutation = "virulent_strain" in challenges, "mutation" in challenges
        if state.mutation:
            state.supply[PURPLE], state.threat_discard, state.undealt = PURPLE_CUBES, MUTATION_CARDS, MUTATION_EVENTS
        return super().adopt_switches(state, values) | challenges

    def events_to_hide(self, state: State) -> int:
        return 0 if state.events_are_chosen else EVENTS_A_PLAYER * state.seats

    def stack_player_deck(self, state: State, options: Options) -> None:
        super().stack_player_deck(state, options)
        state.unseen_events = 0 if state.events_are_chosen else WORDS.events

    def read_position(self, position: Mapping[str, Any]) -> State:
        from vallum.games.on_the_brink.rules.reading import BrinkReader  # Pydantic is slow to import

        return BrinkReader(self, self.empty_board(), position).read(self.adopt_switches)

    def card_game_fields(self, state: State) -> Position:
        fields = super().card_game_fields(state)
        samples = {name: state.samples[colour] for colour, name in COLOUR.names.items() if state.samples[colour]}
        for seat, of_seat in enumerate(fields["seats"]):
            of_seat["samples"] = samples if state.roles[seat] == NewRole.FIELD_OPERATIVE else {}
        treated = {name: CITY.listed(state.treated[colour]) for colour, name in enumerate(COLOUR_IDS)}
        return {
            "virulent_strain": bool(state.virulent_strain),
            "mutation": bool(state.mutation),
            **fields,
            "hidden_events": state.hidden_events,
            "unseen_events": WORDS.event.listed(state.unseen_events),
            "travel_ban": SEAT.names.get(state.travel_ban),
            "travel_ban_stored": bool(state.travel_ban_stored),
            "extra_action": bool(state.extra_action),
            "mobile_hospital": bool(state.mobile_hospital),
            "special_orders": SEAT.names.get(state.special_orders - 1),
            "just_cured": next(iter(COLOUR.listed(state.just_cured)), None),
            "strain": COLOUR.names.get(state.strain),
            "strain_cards": STRAIN_CARD.listed(state.strain_cards),
            "strain_cubes_lost": state.strain_cubes_lost,
            "treated": {name: cities for name, cities in treated.items() if cities},
        }

    def pending_fields(self, state: State) -> dict[str, Any]:
        return super().pending_fields(state) | {
            "mutation_events": MUTATION_EVENT.listed(state.mutations_due),
            "mutating": self.happening_reader.vocabularies["card"][state.mutating] if state.mutating else None,
            "strain_card": STRAIN_CARD.names.get(state.strain_card),
        }

    def cards(self) -> tuple[Card, ...]:
        added = (
            ("player", "mutation", MUTATION_EVENT.names.values()),
            ("player", "strain", STRAIN_CARD.names.values()),
            ("threat", "mutation", WORDS.threat.listed(MUTATION_CARDS)),
        )
        own = (named_card(CATALOGUE, card, deck, kind) for deck, kind, cards in added for card in cards)
        return (*super().cards(), *own)

    def picture(self, state: State, position: Position) -> str:
        from vallum.games.on_the_brink.status import status_sentences
        from vallum.games.pandemic_family.svg import draw_table

        return draw_table(self, DATA["cities"], state, position, list(status_sentences(position, self.catalogue)))

    def odds(self, state: State) -> Odds:
        return turn_odds(state)

    def chance_from_top(self, state: State, watched: int) -> float:
        return chance_from_top(state, watched)

    def seat_of(self, state: State, move: int) -> int:
        is_release = move & 255 == NewVerb.RELEASE
        return seat_with_role(state, NewRole.FIELD_OPERATIVE) if is_release else super().seat_of(state, move)

    def is_spent(self, state: State, moves: Collection[str]) -> bool:
        return super().is_spent(state, moves) and not any(move.startswith("obtain") for move in moves)

    def takes_to_ask_for(self, state: State, giver: int) -> list[int]:
        cards = CITY.names if has_power(state, NewRole.EPIDEMIOLOGIST) else ()
        return [*super().takes_to_ask_for(state, giver), *(pack(NewVerb.OBTAIN, card, giver) for card in cards)]

    def imposition(self, move: int) -> Imposition | None:
        event, seat, thing, _ = unpack(move)
        if event == NewEvent.NEW_ASSIGNMENT:
            return Imposition(seat, "role", "ask.role", WORDS.role[thing])
        if event == NewEvent.RE_EXAMINED_RESEARCH:
            return Imposition(seat, "card", "ask.recover", CITY[thing])
        return Imposition(seat, "pawn", "ask.orders", None) if event == NewEvent.SPECIAL_ORDERS else None

    def fleeting_events(self, state: State) -> int:
        return bit(NewEvent.RAPID_VACCINE_DEPLOYMENT) if state.just_cured and not state.task else 0

    def visible_happening(self, state: State, happening: Happening, open_seats: int) -> Happening:
        if happening.kind == "passed" and not happening.args["face_down"]:
            return happening
        return CardGameRuleset.visible_happening(self, state, happening, open_seats)


RULES = OnTheBrink(SPEC)
