"""Fall of Rome as `Match` sees it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from vallum.core.causes import at
from vallum.core.errors import OptionError
from vallum.engine.codes import NONE
from vallum.engine.odds import Odds
from vallum.engine.options import Options
from vallum.engine.ruleset import Position
from vallum.games.fall_of_rome.rules import caput_mundi, flow, refusals  # noqa: F401 - flow answers the engine's hooks
from vallum.games.fall_of_rome.rules.board import (
    CARDS_OF_CITY,
    CITY_CARDS,
    DATA,
    LEGIONS,
    PATH_STARTS,
    ROMA,
    TRIBE_CUBES,
)
from vallum.games.fall_of_rome.rules.invasion import resolve_invasion, resolve_revolt
from vallum.games.fall_of_rome.rules.notation import (
    ALEA,
    CATALOGUE,
    CITY,
    EVENT,
    HAPPENING_READER,
    NOTATION,
    TRIBE,
    WORDS,
)
from vallum.games.fall_of_rome.rules.odds import battle_odds
from vallum.games.fall_of_rome.rules.opening import events_in_deck, placer
from vallum.games.fall_of_rome.rules.state import (
    ALL_EVENTS,
    SOLITAIRE_EVENTS,
    Action,
    Ending,
    Event,
    Free,
    Need,
    Role,
    State,
)
from vallum.games.fall_of_rome.rules.vestalis import consulting_seat
from vallum.games.fall_of_rome.spec import SPEC
from vallum.games.pandemic_family.rules.notation import WITH_LEGENDARY
from vallum.games.pandemic_family.rules.odds import chance_from_top, turn_odds
from vallum.games.pandemic_family.rules.pieces import holder_of, seat_with_role
from vallum.games.pandemic_family.rules.position import (
    write_cubes,
    write_player_deck,
    write_seat,
    write_threat_deck,
    write_turn,
)
from vallum.games.pandemic_family.rules.ruleset import STEP_VERBS, TASK_STEPS, CardGameRuleset
from vallum.games.pandemic_family.rules.state import Loss, Phase, Verb
from vallum.games.pandemic_family.rules.threat_deck import insert_group
from vallum.i18n.catalogue import Message
from vallum.i18n.vocabulary import SEAT, Vocabulary
from vallum.jit.bits import bit, mask_of, size
from vallum.jit.enums import names_of


def _empty_board() -> State:
    state = State()
    state.legion_supply = LEGIONS
    for tribe, cubes in enumerate(TRIBE_CUBES):
        state.supply[tribe] = cubes
    return state


class FallOfRome(CardGameRuleset[State]):
    reasons = Vocabulary("reason", {**names_of(Ending, Loss), Loss.DAMAGE: "decline"})
    winning_reasons = frozenset({Ending.PEACE})
    catalogue = CATALOGUE
    notation = NOTATION
    happening_reader = HAPPENING_READER
    words = WORDS
    board_data = DATA
    crises = (5, 6, 7)
    mixes_events = True
    free_verbs = frozenset(
        {Verb.END, Verb.CONTINUE, Verb.DISCARD, Verb.GIVE, Verb.TAKE, Free.END_THREE, Free.CONSULT, *Action, *Event}
    )
    task_steps = MappingProxyType({**TASK_STEPS, **names_of(Need)})
    step_verbs = MappingProxyType(
        {
            **STEP_VERBS,
            "place": {Free.PLACE},
            "return": {Free.RETURN},
            "draw-event": {Verb.DRAW},
            "roll": {Free.ROLL, Free.CHOOSE},
            "choose": {Free.CHOOSE},
            "hits": {Free.REMOVE, Free.DONE},
            "regina-hit": {Free.REMOVE, Free.DONE},
            "remove": {Free.REMOVE, Free.DONE},
            "swap": {Free.PICK},
            "swap-with": {Free.PICK},
            "recover": {Free.PICK},
            "banish": {Free.PICK},
            "send": {Free.SEND, Free.DONE},
            "reinforce": {Free.REINFORCE, Free.DONE},
            "free-battle": {Action.BATTLE, Free.DONE},
        }
    )

    def lay_out(self, options: Options) -> tuple[State, Options]:
        state = _empty_board()
        checked = self.seat_players(state, options).changed(caput_mundi=options.own.get("caput_mundi"))
        for seat in range(state.seats):
            if state.solitaire and state.roles[seat] == Role.MERCATOR:
                raise OptionError(at("roles", CATALOGUE.message("impossible.mercator")))
            state.pawns[seat] = NONE
        if options.own.get("caput_mundi"):
            caput_mundi.close_roma(state, self.revision)
        else:
            state.bases = bit(ROMA)
        events = SOLITAIRE_EVENTS if state.solitaire else ALL_EVENTS
        if state.chosen_events & ~events:
            raise OptionError(at("events", CATALOGUE.message("impossible.do-ut-des")))
        state.unseen_events = events & ~state.chosen_events
        self.stack_player_deck(state, checked)
        state.threat_discard = CARDS_OF_CITY[ROMA]
        insert_group(state, 0, CITY_CARDS & ~PATH_STARTS & ~state.threat_discard, 0)
        insert_group(state, 1, PATH_STARTS, 0)
        return state, checked

    def set_up_as_of(self, revision: int, options: Options) -> tuple[State, Options]:
        if revision >= self.last_changed(options):
            return self.set_up(options)
        state, checked = self.set_up(options.changed(caput_mundi=None))
        caput_mundi.close_roma(state, revision)
        return state, checked.changed(caput_mundi=True)

    def latest_revision_for(self, state: State) -> int:
        return self.revision if state.barred == state.barbarians_barred else caput_mundi.PRINTED_SINCE - 1

    def last_changed(self, options: Options) -> int:
        return caput_mundi.PRINTED_SINCE if options.own.get("caput_mundi") else 1

    def roles_for(self, players: int | None) -> Vocabulary:
        roles = self.words.role
        return roles.subset("role", mask_of(roles.names) & ~bit(Role.MERCATOR)) if players == 1 else roles

    def difficulties_with(self, options: Options) -> Vocabulary:
        return WITH_LEGENDARY if options.own.get("caput_mundi") else self.difficulties

    def crises_with(self, options: Options) -> dict[str, int]:
        return dict(caput_mundi.REVOLTS) if options.own.get("caput_mundi") else super().crises_with(options)

    def read_difficulty(self, options: Options) -> str:
        if options.difficulty is not None and not options.own.get("caput_mundi"):
            with suppress(ValueError):
                level = WITH_LEGENDARY[WITH_LEGENDARY.read(options.difficulty)]
                if level not in self.crises_with(options):
                    raise OptionError(at("difficulty", CATALOGUE.message("impossible.level", level=level)))
        return super().read_difficulty(options)

    def adopt_house_rules(self, state: State, limit: int, events: int | None) -> None:
        super().adopt_house_rules(state, limit, events)
        state.undealt = state.chosen_events if state.solitaire else 0

    def events_to_hide(self, state: State) -> int:
        return 0 if state.events_are_chosen else events_in_deck(state)

    def read_position(self, position: Mapping[str, Any]) -> State:
        from vallum.games.fall_of_rome.rules.reading import read_position

        state = _empty_board()
        read_position(self, state, position)
        return state

    def card_game_fields(self, state: State) -> Position:
        revision = self.latest_revision_for(state)
        return {
            "seats": [write_seat(state, seat, WORDS) for seat in range(state.seats)],
            **write_turn(state),
            "cubes": write_cubes(state, WORDS),
            "legions": {name: state.legions[city] for city, name in CITY.names.items() if state.legions[city]},
            "forts": CITY.listed(state.bases),
            "allies": TRIBE.listed(state.settled),
            "decline": state.damage,
            "revolts": state.crises,
            "cards_spared": state.respite,
            "chosen_dice": ALEA[state.alea],
            "battle_toll": state.toll,
            **write_player_deck(state, WORDS),
            "hidden_events": state.hidden_events,
            "unseen_events": EVENT.listed(state.unseen_events),
            "top": None if state.top == NONE else WORDS.drawn[state.top],
            **write_threat_deck(state, WORDS, "barbarian"),
            "treasury": WORDS.card.listed(state.treasury) if state.solitaire else None,
            "caput_mundi": bool(state.barred),
            **({"rules": revision} if revision < self.revision else {}),
        }

    def closeness(self, state: State) -> dict[str, int]:
        enemies = sum(bool(state.present[tribe]) for tribe in TRIBE.names if not state.settled & bit(tribe))
        counts = {"alliances": size(state.settled), "enemies": enemies, "decline": state.damage}
        return counts | super().closeness(state)

    def seat_of(self, state: State, move: int) -> int:
        verb = move & 255
        if verb in EVENT.names:
            return holder_of(state, verb)
        if verb == Free.CONSULT:
            return consulting_seat(state)
        if verb == Free.PLACE:
            return placer(state)
        return super().seat_of(state, move) if state.task or verb == Verb.DISCARD else state.active

    def actor_of(self, state: State, move: int) -> int:
        if move & 255 == Free.PLACE:
            return placer(state)
        return seat_with_role(state, Role.VESTALIS) if move == Free.CONSULT else super().actor_of(state, move)

    def prompt(self, state: State) -> Message:
        if state.phase == Phase.PLACE:
            return CATALOGUE.message("prompt.place", seat=SEAT[placer(state)])
        return super().prompt(state)

    def check_details(self, state: State, move: int) -> None:
        refusals.check_details(state, move)

    def picture(self, state: State, position: Position) -> str:
        from vallum.games.pandemic_family.svg import draw_table

        return draw_table(self, DATA["cities"], state, position)

    def chance_from_top(self, state: State, watched: int) -> float:
        return chance_from_top(state, watched, returning=bool(state.returning))

    def odds(self, state: State) -> Odds:
        odds = turn_odds(
            state,
            resolve_invasion,
            resolve_revolt,
            HAPPENING_READER,
            cards_by_city=CARDS_OF_CITY,
            returning=bool(state.returning),
        )
        return replace(odds, battles=battle_odds(state))


RULES = FallOfRome(SPEC)
