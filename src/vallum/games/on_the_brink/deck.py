"""Following only the Infection deck, with the Mutation cards, the Commercial Travel Ban and Rate Effect."""

from vallum.coach.companion.deck import Deck, Setting
from vallum.core.errors import IllegalMoveError
from vallum.engine.codes import NONE, Journal, pack
from vallum.engine.ruleset import Referee
from vallum.games.on_the_brink.rules import deck_odds
from vallum.games.on_the_brink.rules.mutation import is_mutation_card
from vallum.games.on_the_brink.rules.notation import COLOUR, WORDS
from vallum.games.on_the_brink.rules.state import MUTATION_CARDS, State
from vallum.games.pandemic.rules.board import COLOUR_IDS, COLOUR_OF
from vallum.games.pandemic_family.rules.odds import threat_groups
from vallum.games.pandemic_family.rules.refusals import CommonChecks
from vallum.games.pandemic_family.rules.state import CardGameState, Verb
from vallum.games.pandemic_family.rules.threat_deck import restock, turn_bottom_card
from vallum.jit.bits import members

_SWITCH = ("off", "on")


class BrinkDeck(Deck):
    """`mutate` is a bottom card for purple cubes. A Mutation card from the bottom is only discarded."""

    kinds = ("top", "bottom", "mutate", "remove", "order")
    state: State

    @property
    def settings(self) -> list[Setting]:
        state = self.state
        return [
            Setting("mutation", _SWITCH[state.mutation], _SWITCH),
            Setting("travel-ban", _SWITCH[state.travel_ban != NONE], _SWITCH),
            Setting("rate-effect", COLOUR.names.get(state.strain, "off"), ("off", *COLOUR_IDS)),
        ]

    def adopt(self, name: str, value: str) -> None:
        state = self.state
        if name == "mutation":
            self._require(not state.shuffles, "too-late")
            state.mutation = value == "on"
            state.threat_discard ^= MUTATION_CARDS
        elif name == "travel-ban":
            state.travel_ban = 0 if value == "on" else NONE
        else:
            state.strain = NONE if value == "off" else COLOUR.read(value)

    @property
    def next_kind(self) -> str:
        kind, name = self.entries[-1].split() if self.entries else ("", "")
        if kind in ("top", "bottom", "mutate") and is_mutation_card(WORDS.threat.read(name)):
            return "bottom" if kind == "bottom" else "mutate"
        return super().next_kind

    def _after(self, kind: str, card: int) -> CardGameState:
        referee, is_mutation = Referee(self.words), is_mutation_card(card)
        referee(self.state.mutation or not (is_mutation or kind == "mutate"), "no-mutation")
        if is_mutation and kind == "remove":
            raise IllegalMoveError(self.words.message("impossible.mutation-removed"))
        if kind != "mutate" and not (is_mutation and kind == "bottom"):
            return super()._after(kind, card)
        state, journal = self.state.copy(), Journal()
        state.ordered = 0
        self._require(restock(state, journal), "empty")
        CommonChecks(referee, WORDS).card_shown(state, pack(Verb.BOTTOM, card))
        turn_bottom_card(state, journal, card)
        return state

    def chance(self, card: int, steps: str) -> float:
        state = self.state

        def flags(each: int) -> int:
            watched = deck_odds.WATCHED * (each == card)
            if is_mutation_card(each):
                return watched | deck_odds.MUTATION | deck_odds.MUTATES
            return watched | deck_odds.STRAIN * (COLOUR_OF[each] == state.strain)

        *groups, discards = (
            bytes(sorted(map(flags, members(cards)))) for cards in (*threat_groups(state), state.threat_discard)
        )
        steps = steps if state.strain == NONE else steps.replace("t", "T")
        seen = deck_odds.chances_seen(deck_odds.Deck(tuple(groups), discards), steps)
        return seen.top + seen.bottom + seen.both
