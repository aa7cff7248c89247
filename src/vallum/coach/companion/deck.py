"""Following only the Infection or Barbarian deck of a real table. Its file is a header, and then an entry a line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from vallum.core.causes import at_line
from vallum.core.errors import IllegalMoveError, OptionError, RecordError, VallumError
from vallum.engine.codes import Journal, pack
from vallum.engine.options import Options
from vallum.engine.registry import rules_of, spec_of
from vallum.engine.ruleset import Referee
from vallum.games.pandemic_family.rules.odds import chance_of_turning, threat_groups
from vallum.games.pandemic_family.rules.refusals import CommonChecks
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import PREVIEW_CARDS, CardGameState, Happened, Verb
from vallum.games.pandemic_family.rules.threat_deck import (
    banish,
    put_back,
    restock,
    shuffle_discards_on_top,
    take_from_group,
    turn_bottom_card,
    turn_top_card,
)
from vallum.games.pandemic_family.rules.turn import threat_rate
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.vocabulary import LONGEST_NAME, squash, tokens
from vallum.jit.bits import bit, has, members, size

VERSION = 1
MOST_ENTRIES = 400


@dataclass(frozen=True)
class CardChances:
    card: str
    layer: int | None
    """From 0 at the top; `None` in the discards."""
    next_step: float
    after_crisis: float
    """That it comes up in the next turn if that brings an Epidemic or Revolt, from the bottom or the top."""


@dataclass(frozen=True)
class Setting:
    """Something besides the cards that bears on the chances. Its entry is its name and a value."""

    name: str
    value: str
    values: tuple[str, ...]
    """The first is how a game begins."""


def new_deck(game: str) -> "Deck":
    return cast(Deck, spec_of(game).load("deck", Deck)(game))


def is_deck_file(text: str) -> bool:
    lines = (squash(line[:LONGEST_NAME].partition("#")[0].partition(":")[0]) for line in text.splitlines())
    return next(filter(None, lines), "") == "vallumdeck"


class Deck:
    """`bottom` is a whole Epidemic or Revolt. `order` entries in a row put revealed cards back, top first."""

    kinds: tuple[str, ...] = ("top", "bottom", "remove", "order")
    """Of the entries that name a card."""

    def __init__(self, game: str) -> None:
        self.rules = cast(CardGameRuleset[Any], rules_of(game))
        self.words, self.entries = self.rules.catalogue.extended("vallum.coach"), list[str]()
        if not self.rules.spec.has_cards:
            raise OptionError(self.words.message("deck.no-deck"))
        self.state: CardGameState = self.rules.set_up(Options())[0]

    @property
    def name(self) -> str:
        return self.rules.name

    @staticmethod
    def read(text: str) -> "Deck":
        lines = [(n, line.partition("#")[0].strip(" \t\ufeff")) for n, line in enumerate(re.split("\r\n?|\n", text), 1)]
        lines = [(number, line) for number, line in lines if line.strip()]
        header = [tuple(squash(part[:LONGEST_NAME]) for part in line.split(":", 1)) for _, line in lines[:2]]
        if len(header) < 2 or header[0] != ("vallumdeck", str(VERSION)) or header[1][:-1] != ("game",):
            raise RecordError(Catalogue("vallum.coach").message("deck.not-a-deck"))
        deck = new_deck(header[1][1])
        for number, line in lines[2:]:
            try:
                deck.enter(line)
            except VallumError as problem:
                raise RecordError(at_line(number, problem)) from None
        return deck

    def record(self) -> str:
        return "\n".join([f"vallum-deck: {VERSION}", f"game: {self.name}", "", *self.entries, ""])

    def clear(self) -> None:
        self.entries, self.state = [], self.rules.set_up(Options())[0]

    def undo(self) -> None:
        if not self.entries:
            raise VallumError(self.words.message("nothing-to-undo"))
        earlier = self.entries[:-1]
        self.clear()
        for entry in earlier:
            self.enter(entry)

    def _require(self, condition: object, rule: str, **args: Any) -> None:
        if not condition:
            raise IllegalMoveError(self.words.message(f"deck.{rule}", **args))

    def enter(self, typed: str) -> None:
        """A refusal changes nothing."""
        kind, *name = tokens(typed[:LONGEST_NAME]) or [""]
        self._require(len(self.entries) < MOST_ENTRIES, "too-long", limit=MOST_ENTRIES)
        if setting := self.setting_named([kind, *name]):
            self._require(name[-1] in setting.values, "bad-setting", verb=setting.name, values=setting.values)
            if name[-1] != setting.value:
                self.adopt(setting.name, name[-1])
                self.entries.append(f"{setting.name} {name[-1]}")
            return
        verbs = (*self.kinds, *(each.name for each in self.settings))
        self._require(kind in self.kinds, "unknown", typed=typed, verbs=verbs)
        card = self.rules.notation.read(" ".join(["bottom", *name])) >> 8
        self.state = self._after(kind, card)
        self.entries.append(f"{kind} {self.rules.words.threat[card]}")

    @property
    def settings(self) -> list[Setting]:
        return []

    def setting_named(self, words: Sequence[str]) -> Setting | None:
        """By an entry's words, of which the last is then its value."""
        name = "" if words[-1].isdecimal() else squash("".join(words[:-1]))  # "mutation 1" is a card
        return next((each for each in self.settings if squash(each.name) == name), None)

    def adopt(self, name: str, value: str) -> None:
        """Give a setting a new value, or refuse and change nothing."""

    @property
    def next_kind(self) -> str:
        """Of the entry that is likeliest to follow."""
        return "order" if self.state.ordered else "top"

    def _after(self, kind: str, card: int) -> CardGameState:
        state, journal, name = self.state.copy(), Journal(), self.rules.words.threat[card]
        referee = Referee(self.words)
        referee(not has(state.threat_removed, card), "out-of-game", card=name)
        state.ordered *= kind == "order"
        if kind in ("top", "bottom"):
            self._require(restock(state, journal), "empty")
            CommonChecks(referee, self.rules.words).card_shown(
                state, pack(Verb.TURN if kind == "top" else Verb.BOTTOM, card)
            )
        group = next((group for group in range(state.groups) if has(state.group_cards[group], card)), None)
        if kind == "top":
            turn_top_card(state, journal, card)
        elif kind == "bottom":
            self._require(state.crises < self.rules.crises[-1], "no-crisis", count=state.crises)
            state.crises += 1
            turn_bottom_card(state, journal, card)
            shuffle_discards_on_top(state, journal, Happened.INTENSIFIED)
        elif kind == "remove":
            if group is not None:
                take_from_group(state, group, card)
            banish(state, journal, card)
        else:
            referee(group is not None, "in-discard", card=name)
            above = sum(size(state.group_cards[each]) for each in range(cast(int, group) + 1, state.groups))
            self._require(above >= state.ordered, "ordered", card=name)
            self._require(above < PREVIEW_CARDS, "too-deep", card=name)
            take_from_group(state, cast(int, group), card)
            put_back(state, journal, card)
            state.ordered %= PREVIEW_CARDS
        return state

    def possible(self, kind: str) -> list[str]:
        """The cards that an entry of this kind may name."""
        found = []
        for card, name in self.rules.words.threat.names.items():
            try:
                self._after(kind, card)
            except IllegalMoveError:
                continue
            found.append(name)
        return found

    @property
    def rate(self) -> int:
        return threat_rate(self.state, self.state.crises)

    def chances(self) -> list[CardChances]:
        """For every card in the game, from the top of the deck to the discards."""
        state, more = self.state, self.state.crises < self.rules.crises[-1]
        crisis = "bi" + "t" * threat_rate(state, state.crises + 1) if more else ""
        found = []
        for layer, cards in [*enumerate(reversed(threat_groups(state))), (None, state.threat_discard)]:
            of_layer = [
                CardChances(
                    self.rules.words.threat[card], layer, self.chance(card, "t" * self.rate), self.chance(card, crisis)
                )
                for card in members(cards)
            ]
            found += sorted(of_layer, key=lambda each: (-each.next_step, -each.after_crisis))
        return found

    def chance(self, card: int, steps: str) -> float:
        """That it comes up in these steps: `b` a bottom card, `i` Intensify, `t` a top card."""
        return chance_of_turning(threat_groups(self.state), self.state.threat_discard, bit(card), steps)
