"""Why a move that both games have is not on offer. These checks ask the predicates that the offers are made from."""

from vallum.engine.codes import NONE, kind_of, unpack
from vallum.engine.ruleset import Referee
from vallum.games.pandemic_family.rules.notation import Lexicon
from vallum.games.pandemic_family.rules.opening import first_players
from vallum.games.pandemic_family.rules.pieces import (
    hand_limit,
    hand_owner,
    hand_user,
    held_cards,
    holder_of,
    is_role,
    partners,
)
from vallum.games.pandemic_family.rules.player_deck import cards_in_reach, crisis_chance, events_in_reach
from vallum.games.pandemic_family.rules.state import CRISIS, CardGameState, Phase, Verb
from vallum.games.pandemic_family.rules.threat_deck import next_group
from vallum.games.pandemic_family.rules.turn import seat_to_discard
from vallum.i18n.vocabulary import SEAT
from vallum.jit.bits import has


class CommonChecks:
    def __init__(self, require: Referee, words: Lexicon) -> None:
        self.require = require
        self.words = words

    def seat(self, state: CardGameState, seat: int) -> None:
        self.require(seat < state.seats, "no-such-seat", seat=SEAT[seat])

    def role(self, state: CardGameState, role: int) -> None:
        self.require(is_role(state, role), "role", role=self.words.role[role])

    def holds(self, state: CardGameState, seat: int, card: int) -> None:
        hand = state.hands[hand_owner(state, seat)]
        self.require(has(hand, card), "not-held", seat=SEAT[seat], card=self.words.card[card])

    def partner(self, state: CardGameState, seat: int) -> None:
        self.seat(state, seat)
        self.require(seat != state.active, "share-with-self")
        self.require(has(partners(state), seat), "not-together", seat=SEAT[seat])

    def elsewhere(self, state: CardGameState, seat: int, city: int) -> None:
        self.require(state.pawns[seat] != city, "already-there", seat=SEAT[seat], city=self.words.city[city])

    def no_base(self, state: CardGameState, city: int) -> None:
        self.require(not has(state.bases, city), "base-there", city=self.words.city[city])

    def base(self, state: CardGameState, city: int) -> None:
        self.require(has(state.bases, city), "no-base", city=self.words.city[city])

    def cube(self, state: CardGameState, city: int, colour: int) -> None:
        self.require(state.cubes[city, colour], "no-cube", city=self.words.city[city], colour=self.words.colour[colour])

    def within_hand_limit(self, state: CardGameState) -> None:
        seat = seat_to_discard(state)
        if seat != NONE:
            self.require(False, "hand-limit", seat=SEAT[hand_user(state, seat)], limit=hand_limit(state, seat))

    def actions_step(self, state: CardGameState) -> None:
        self.within_hand_limit(state)
        self.require(state.phase == Phase.ACTIONS, "actions-over")

    def action_left(self, state: CardGameState) -> None:
        self.actions_step(state)
        self.require(state.actions, "no-actions")

    def decision(self, state: CardGameState, move: int) -> None:
        """Any common move but a card's passing, once it is known to be of a kind that fits the moment."""
        verb, first, _, _ = unpack(move)
        if verb == Verb.END:
            self.actions_step(state)
        elif verb == Verb.CONTINUE:
            self.within_hand_limit(state)
            self.require(state.phase != Phase.ACTIONS, "no-window")
        elif verb == Verb.DISCARD:
            seat = seat_to_discard(state)
            self.require(seat != NONE, "no-discard", limit=hand_limit(state, max(0, holder_of(state, first))))
            user = SEAT[hand_user(state, seat)]
            self.require(has(state.hands[seat], first), "not-to-discard", seat=user, card=self.words.card[first])
        elif verb == Verb.PAY:
            cards = tuple(self.words.card.listed(state.choices))
            self.require(has(state.choices, first), "cannot-pay", card=self.words.card[first], cards=cards)
        elif verb == Verb.RELOCATE:
            self.base(state, first)
        elif verb == Verb.ORDER:
            self.require(has(state.revealed, first), "not-revealed", card=self.words.threat[first])
        elif verb == Verb.START:
            self.seat(state, first)
            self.require(has(first_players(state), first), "not-first", seats=tuple(SEAT.listed(first_players(state))))

    def card_shown(self, state: CardGameState, move: int) -> None:
        """A chance step of the kind awaited."""
        card = unpack(move)[1]
        if kind_of(move) in (Verb.DEAL, Verb.DRAW):
            self._player_card(state, card, dealing=kind_of(move) == Verb.DEAL)
            return
        name = self.words.threat[card]
        self.require(not has(state.threat_discard, card), "in-discard", card=name)
        self.require(not has(state.threat_removed, card), "out-of-game", card=name)
        self.require(not has(state.revealed, card), "already-revealed", card=name)
        if kind_of(move) == Verb.BOTTOM:
            self.require(has(state.group_cards[0], card), "not-at-bottom", card=name)
        else:
            self.require(has(state.group_cards[next_group(state)], card), "not-on-top", card=name)

    def unseen(self, state: CardGameState, card: int, pool: int) -> None:
        name = self.words.drawn[card]
        self.require(not has(state.discard, card), "in-discard", card=name)
        self.require(not has(held_cards(state), card), "in-hand", card=name)
        self.require(has(pool, card), "not-in-deck", card=name)

    def _player_card(self, state: CardGameState, card: int, *, dealing: bool) -> None:
        if not dealing:
            if state.top != NONE:
                self.require(card == state.top, "top-is-known", card=self.words.drawn[state.top])
                return
            if card == CRISIS:
                self.require(crisis_chance(state), "no-crisis-in-pile")
                return
            self.require(crisis_chance(state) < 1, "only-crisis-in-pile")
        events = state.unseen_events if events_in_reach(state, dealing) else 0
        self.unseen(state, card, cards_in_reach(state, dealing) | events)
