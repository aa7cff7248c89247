"""The uncompiled side of what both games share: options, chances, prompts and private hands."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from vallum.core.causes import at, given
from vallum.core.errors import OptionError, PositionError
from vallum.engine.codes import NONE, kind_of, pack, unpack
from vallum.engine.components import Card, Map
from vallum.engine.happenings import Happening
from vallum.engine.options import Options, read_count, read_name
from vallum.engine.ruleset import Position, Referee, Ruleset
from vallum.games.pandemic_family.rules.components import common_cards, read_map
from vallum.games.pandemic_family.rules.house_rules import read_events, write_house_rules
from vallum.games.pandemic_family.rules.notation import DIFFICULTY, Lexicon
from vallum.games.pandemic_family.rules.odds import chance_from_top
from vallum.games.pandemic_family.rules.opening import cards_dealt
from vallum.games.pandemic_family.rules.pieces import all_seats, hand_limit, hand_owner, hand_user, hands_of, holder_of
from vallum.games.pandemic_family.rules.player_deck import cut_piles, deck_size, pool_size
from vallum.games.pandemic_family.rules.state import CRISIS, HAND_LIMIT, OPENING_CARDS, CardGameState, Phase, Task, Verb
from vallum.games.pandemic_family.rules.turn import seat_to_discard
from vallum.i18n.catalogue import Argument, Message
from vallum.i18n.vocabulary import SEAT, Vocabulary
from vallum.jit.bits import has, mask_of, members, size
from vallum.jit.enums import names_of

S = TypeVar("S", bound=CardGameState)

PHASE_STEPS = names_of(Phase)
TASK_STEPS = names_of(Task)

# For each step that takes only some kinds of move, the kinds that are worth a closer look.
STEP_VERBS: Mapping[str, Collection[int]] = {
    "opening": {Verb.TURN},
    "deal": {Verb.DEAL},
    "start": {Verb.START},
    "draw": {Verb.DRAW},
    "bottom": {Verb.BOTTOM},
    "turn-card": {Verb.TURN},
    "pay": {Verb.PAY},
    "relocate": {Verb.RELOCATE},
    "reveal": {Verb.REVEAL},
    "order": {Verb.ORDER},
}
USUAL_PLAYERS = 2
_PRIVATE_HAPPENINGS = ("dealt", "dealt-to-share", "drew", "passed", "corrected-hand")


class Imposition(NamedTuple):
    """What a move does to a seat that its player has to agree to, besides moving its pawn or passing a card."""

    seat: int
    kind: Literal["pawn", "card", "role"]
    key: str  # of the question
    thing: str | None
    """`None` if a yes is to cover all of that kind for the rest of the turn."""


class CardGameRuleset(Ruleset[S]):
    words: Lexicon
    board_data: Mapping[str, Any]
    difficulties = DIFFICULTY
    closes_window = Verb.CONTINUE
    crises: Sequence[int]
    """By difficulty, where no variant says otherwise."""
    mixes_events = False
    """Whether set-up mixes in only some of the Events, unseen."""
    showing_happenings: Collection[str] = ()
    """The kinds that show everybody a `card` in the hand of a `seat`."""
    phase_steps: Mapping[int, str] = PHASE_STEPS
    task_steps: Mapping[int, str] = TASK_STEPS
    step_verbs: Mapping[str, Collection[int]] = STEP_VERBS
    free_verbs: Collection[int]
    """The kinds of move that may be made outside those steps."""
    taking_verbs: Sequence[int] = (Verb.TAKE,)
    """The kinds of move that name a card, and then the seat from whose hand the active player takes it."""
    out_of_turn_words: Collection[str] = ("play", "consult")
    """How the notation begins for Events, and for the powers that can be used whenever they can."""

    @abstractmethod
    def card_game_fields(self, state: S) -> Position: ...

    @abstractmethod
    def check_details(self, state: S, move: int) -> None:
        """`check`, for a move of a kind that fits the step."""

    def seat_players(self, state: S, options: Options) -> Options:
        """Check the options that both games have, and seat the players."""
        roles = self._read_roles(options.roles)
        if options.players is None and roles is not None:
            least, most = max(self.players[0], 2), self.players[-1]
            if not least <= len(roles) <= most:
                raise OptionError(self._of_roles("count", least=least, most=most, given=len(roles)))
        wanted = options.players if options.players is not None else len(roles) if roles else USUAL_PLAYERS
        players = read_count("players", wanted, self.players[0], self.players[-1])
        state.solitaire = state.first_is_fixed = players == 1
        state.seats = 3 if state.solitaire else players
        if roles is not None and len(roles) != state.seats:
            cause = "solitaire" if state.solitaire else "players"
            raise OptionError(self._of_roles(cause, needed=state.seats, given=len(roles)))
        for seat in range(state.seats):
            state.roles[seat] = roles[seat] if roles else NONE
        first = None
        if options.first is not None:
            state.active = read_name("first", SEAT.subset("seat", all_seats(state)), options.first)
            state.first_is_fixed, first = True, SEAT[state.active]
        return self._with_house_rules(state, options, Options(players=players, first=first))

    @property
    def card_colours(self) -> range:
        """Those of the City cards, of which sets are collected."""
        return range(len(self.words.colour))

    @property
    def crises_option(self) -> str:
        return f"{self.words.drawn[CRISIS]}s"

    def _with_house_rules(self, state: S, options: Options, checked: Options) -> Options:
        events, crises = options.own.get("events"), options.own.get(self.crises_option)
        limit = int(options.own.get("hand_limit", HAND_LIMIT))
        self.adopt_house_rules(state, limit, None if events is None else read_events(events, self.words))
        difficulty = self.read_difficulty(options)
        if crises is None:
            return checked.changed(difficulty=difficulty, **write_house_rules(state, self.words))
        if options.difficulty is not None and (usual := self.crises_with(options)[difficulty]) != crises:
            crisis = self.words.drawn[CRISIS]
            cause = self.catalogue.message("impossible.two-difficulties", crisis=crisis, usual=usual, total=int(crises))
            raise OptionError(at(self.crises_option, cause))
        return checked.changed(**{self.crises_option: int(crises)}, **write_house_rules(state, self.words))

    def adopt_house_rules(self, state: S, limit: int, events: int | None) -> None:
        state.hand_limit_change = limit - HAND_LIMIT
        if events is not None and (self.mixes_events or events != self.words.events):
            state.events_are_chosen, state.chosen_events = True, events

    def known_events(self, state: S) -> int:
        """Those that everybody knows set-up to have put in the Player deck."""
        return state.chosen_events if state.events_are_chosen or self.mixes_events else self.words.events

    def events_to_hide(self, state: S) -> int:
        """How many others it mixes in unseen."""
        return 0

    def read_difficulty(self, options: Options) -> str:
        levels = self.difficulties_with(options)
        return levels[0 if options.difficulty is None else read_name("difficulty", levels, options.difficulty)]

    def crises_with(self, options: Options) -> dict[str, int]:
        """By difficulty."""
        return dict(zip(self.difficulties.names.values(), self.crises, strict=True))

    def player_cards(self, state: S) -> int:
        """Those that are known to be in the game."""
        return self.words.city_cards | self.known_events(state) | state.undealt

    def cards_to_cut(self, state: S) -> int:
        """How many cards set-up cuts into piles, before it adds the crises."""
        return size(self.player_cards(state)) + self.events_to_hide(state) - cards_dealt(state)

    def stack_player_deck(self, state: S, options: Options) -> None:
        state.top, state.due = NONE, OPENING_CARDS
        state.unseen, state.hidden_events = self.player_cards(state), self.events_to_hide(state)
        crises = options.own.get(self.crises_option) or self.crises_with(options)[self.read_difficulty(options)]
        cut_piles(state, self.cards_to_cut(state), crises)

    def require_stated(self, state: S, stated: Collection[str]) -> None:
        if pool_size(state) and not {"piles", "difficulty"} & {*stated}:
            cause = self.catalogue.message("impossible.no-piles", crisis=self.words.drawn[CRISIS])
            raise PositionError(at("difficulty", cause))

    def _of_roles(self, cause: str, **args: Argument) -> Message:
        return at("roles", self.catalogue.message(f"bad-roles.{cause}", **args))

    def _read_roles(self, names: object) -> list[int] | None:
        if names is None:
            return None
        if not isinstance(names, list | tuple) or len(names) > len(self.words.role):
            raise OptionError(self._of_roles("not-list", value=given(names)))
        roles = [NONE if name is None else read_name("roles", self.words.role, name) for name in names]
        for role in roles:
            if role != NONE and roles.count(role) > 1:
                raise OptionError(self._of_roles("twice", role=self.words.role[role]))
        return roles

    def roles(self, state: S) -> list[str]:
        return [self.words.role[state.roles[seat]] for seat in range(state.seats)]

    def choices_for(self, option: str) -> Sequence[str]:
        return list(self.words.event.names.values()) if option == "events" else ()

    def roles_for(self, players: int | None) -> Vocabulary:
        return self.words.role

    def is_spent(self, state: S, moves: Collection[str]) -> bool:
        return not state.actions and "end 3" not in moves

    def seat_count(self, state: S) -> int:
        return state.seats

    def is_mid_move(self, state: S) -> bool:
        return bool(state.task)

    def seat_of(self, state: S, move: int) -> int:
        if state.task:
            return state.mover
        return holder_of(state, move >> 8) if move & 255 == Verb.DISCARD else state.active

    def actor_of(self, state: S, move: int) -> int:
        return hand_user(state, self.seat_of(state, move))

    @cached_property
    def _map(self) -> Map:
        return read_map(self.board_data, self.words)

    def map_of(self, state: S) -> Map:
        return self._map

    def cards(self) -> tuple[Card, ...]:
        return tuple(common_cards(self._map, self.words, self.catalogue))

    def chance_from_top(self, state: S, watched: int) -> float:
        """That this turn's threat step turns at least one of a set of cards."""
        return chance_from_top(state, watched)

    def step(self, state: S) -> str:
        """The name of the moment, leaving the hand limit aside."""
        return self.task_steps[state.task] if state.task else self.phase_steps[state.phase]

    def check(self, state: S, move: int) -> None:
        verb, step = kind_of(move), self.step(state)
        if verb not in self.step_verbs.get(step, self.free_verbs):
            if verb not in self.free_verbs:
                rule = "not-asked"
            else:
                rule = "unfinished" if state.task else "setting-up" if state.phase < Phase.ACTIONS else "mid-card"
            Referee(self.catalogue)(False, rule, verb=self.notation.forms[verb].words, prompt=self.prompt(state))
        self.check_details(state, move)

    def prompt(self, state: S) -> Message:
        step = self.step(state)
        seat = state.mover if state.task else state.active
        args: dict[str, Argument] = {"count": state.owed if state.task else state.due}
        if step not in self.step_verbs and seat_to_discard(state) != NONE:
            step, seat = "discard", seat_to_discard(state)
            args = {"count": size(state.hands[seat]) - hand_limit(state, seat)}
        elif step == "actions":
            step, args = "actions" if state.actions else "no-actions", {"count": state.actions}
        return self.catalogue.message(f"prompt.{step}", seat=SEAT[hand_user(state, seat)], **args)

    def position_fields(self, state: S) -> Position:
        fields = {"step": self.step(state), **self.card_game_fields(state), **write_house_rules(state, self.words)}
        return fields if fields["step"] == "actions" else fields | {"pending": self.pending_fields(state)}

    def pending_fields(self, state: S) -> dict[str, Any]:
        fields: dict[str, Any] = {"cards": state.due, "crises": state.crises_due}
        if state.task:
            fields |= {"move": self.notation.write(state.pending), "seat": SEAT[state.mover], "steps": state.owed}
            fields["revealed"] = self.words.threat.listed(state.revealed)
        return fields

    def _closed_seats(self, state: S, open_seats: int) -> int:
        def hands(seats: int) -> int:
            return mask_of(hand_owner(state, seat) for seat in members(seats))

        return hands(all_seats(state)) & ~hands(open_seats)

    def visible_position(self, state: S, open_seats: int) -> Position:
        """A hidden card joins the unseen ones, as nothing tells it apart from them."""
        closed = self._closed_seats(state, open_seats)
        masked, hidden = state.copy(), hands_of(state, closed)
        self.return_to_pool(masked, hidden)
        position = self.write_position(masked)
        for seat, fields in enumerate(position["seats"]):
            fields["hand_size"] = size(state.hands[seat])
            if has(closed, seat):
                fields["hand"] = None
        return position

    def takes_to_ask_for(self, state: S, giver: int) -> list[int]:
        """The moves by which a hidden hand might be able to hand over a card here. They depend on no hand."""
        return [pack(Verb.TAKE, card, giver) for card in members(self.words.city_cards)]

    def imposition(self, move: int) -> Imposition | None:
        return None

    def fleeting_events(self, state: S) -> int:
        """The Events that can be played only before the active seat's next move, whether or not anybody holds them."""
        return 0

    def closeness(self, state: S) -> dict[str, int]:
        in_play = (colour for colour in self.words.colour.names if state.supply[colour] or state.present[colour])
        return {"cubes_left": min(state.supply[colour] for colour in in_play), "cards_left": deck_size(state)}

    def set_aside(self, state: S, events: int) -> None:
        """Take out of the game those of some Events that have been drawn."""
        state.discard &= ~events
        for seat in range(state.seats):
            state.hands[seat] &= ~events

    def return_to_pool(self, state: S, cards: int) -> None:
        events = cards & self.words.events & ~self.known_events(state) if self.mixes_events else 0
        state.unseen |= cards & ~events
        state.unseen_events |= events
        state.hidden_events += size(events)

    def is_visible(self, state: S, move: int, open_seats: int) -> bool:
        slots = self.notation.forms[kind_of(move)].slots
        if self.words.card not in slots:
            return True
        hidden = hands_of(state, self._closed_seats(state, open_seats))
        named = zip(slots, unpack(move)[1:], strict=False)
        return not any(slot is self.words.card and has(hidden, value) for slot, value in named)

    def visible_happening(self, state: S, happening: Happening, open_seats: int) -> Happening:
        if happening.kind == "corrected-card":  # which may have come from any hand
            is_open = happening.args["place"] == "discard" or not self._closed_seats(state, open_seats)
            return happening if is_open else replace(happening, args={**happening.args, "card": None})
        if happening.kind not in _PRIVATE_HAPPENINGS:
            return happening
        closed = self._closed_seats(state, open_seats)
        parties = (SEAT.read(happening.args[party]) for party in ("seat", "receiver") if party in happening.args)
        if closed and all(has(closed, hand_owner(state, seat)) for seat in parties):
            return replace(happening, args={**happening.args, "card": None})
        return happening
