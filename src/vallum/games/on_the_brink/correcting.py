"""Correcting the board of On the Brink."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from vallum.engine.codes import NONE, Journal
from vallum.engine.differences import Line, changed
from vallum.engine.ruleset import Position
from vallum.games.on_the_brink.rules.epidemics import choose_strain
from vallum.games.on_the_brink.rules.flow import start_turn
from vallum.games.on_the_brink.rules.mutation import is_mutation_card
from vallum.games.on_the_brink.rules.ruleset import RULES
from vallum.games.on_the_brink.rules.state import MUTATION_EVENTS, Need, NewPhase, NewRole, State
from vallum.games.on_the_brink.rules.virulent_strain import commonest_colours
from vallum.games.pandemic.correcting import CORRECTOR as PANDEMIC
from vallum.games.pandemic_family.correcting import CardGameCorrector
from vallum.games.pandemic_family.rules.pieces import is_role
from vallum.games.pandemic_family.rules.state import Phase
from vallum.games.pandemic_family.rules.turn import threat_rate
from vallum.jit.bits import bit, has, lowest, size


def _epidemics_begun(state: State) -> int:
    """One, if an Epidemic has moved the rate marker and its card of the Virulent Strain has yet to take effect."""
    return int(state.phase == NewPhase.VIRULENT or state.strain_card != NONE)


def _samples(position: Position) -> dict[str, int]:
    return {colour: count for seat in position["seats"] for colour, count in seat["samples"].items()}


class BrinkCorrector(CardGameCorrector[State]):
    own_of_the_turn = ("strain_card", "extra_card", "mutations_due", "mutating", "bottoms_due")

    def board(self, state: State) -> Position:
        """A position has a card of the strain for each Epidemic, so one that is half resolved is not yet counted."""
        whole = state.copy()
        whole.crises -= _epidemics_begun(state)
        whole.extra_action |= is_role(state, NewRole.GENERALIST)  # as reading a position takes for granted
        return super().board(whole)

    def has_left_actions(self, state: State) -> bool:
        return state.phase not in (Phase.ACTIONS, NewPhase.LOOK)

    def is_resolving(self, state: State) -> bool:
        return super().is_resolving(state) or bool(state.mutations_due or state.mutating or _epidemics_begun(state))

    def corrected(self, earlier: State, edited: Mapping[str, Any]) -> State:
        state = super().corrected(earlier, edited)
        if state.phase == Phase.ACTIONS:
            state.extra_card = False
        return state

    def carry_own(self, earlier: State, state: State) -> None:
        state.crises += _epidemics_begun(earlier)
        drawn = state.mutations_due | bit(state.mutating) & MUTATION_EVENTS
        is_repeated = state.strain_card != NONE and has(state.strain_cards, state.strain_card)
        is_decided = state.phase == NewPhase.STRAIN and state.strain != NONE
        self.require(not (drawn & state.unseen or is_repeated or is_decided), "mid-draw")
        self.require(state.groups or state.phase != NewPhase.MUTATE, "no-cards")
        more = threat_rate(state, state.crises) - threat_rate(earlier, earlier.crises)
        if is_mutation_card(state.mutating):  # which is itself still counted among the cards that are due
            state.due = max(1, state.due + more)
        elif state.phase == NewPhase.LOOK:
            self._keep_look(state, state.due + more)

    def _keep_look(self, state: State, due: int) -> None:
        """It is over unless the cards that were seen are still on top, with more beneath them."""
        seen = range(state.groups - state.ordered, state.groups)
        has_more = due > 0 and state.groups > state.ordered
        if is_role(state, NewRole.TROUBLESHOOTER) and has_more and all(size(state.group_cards[n]) == 1 for n in seen):
            state.due = due
        else:
            state.phase, state.due, state.ordered = Phase.ACTIONS, 0, 0

    def carry_task(self, earlier: State, state: State) -> bool:
        return state.task != Need.VACCINATE or state.just_cured == earlier.just_cured

    def settle(self, state: State, journal: Journal) -> None:
        """The new board may also have broken a tie for the strain."""
        turn = state.turn
        super().settle(state, journal)
        if state.turn != turn:
            start_turn(state, journal)
        elif state.phase == NewPhase.STRAIN and size(colours := commonest_colours(state)) == 1:
            choose_strain(state, journal, lowest(colours))

    def differences(self, before: Position, after: Position) -> Iterator[Line]:
        yield from super().differences(before, after)
        for colour, was, now in changed(_samples(before), _samples(after)):
            yield "samples", {"colour": colour, "was": was, "now": now}
        for field, argument in (("strain", "colour"), ("special_orders", "seat")):
            if before[field] != after[field]:
                yield (field, {argument: after[field]}) if after[field] else (f"no-{field}", {})
        if after["travel_ban"] not in (None, before["travel_ban"]):
            yield "travel-ban", {"seat": after["travel_ban"]}


CORRECTOR = BrinkCorrector(
    RULES,
    replace(
        PANDEMIC.tracks,
        numbers=(*PANDEMIC.tracks.numbers, "hidden_events", "strain_cubes_lost"),
        flags=(*PANDEMIC.tracks.flags, "mobile_hospital"),
        sets=(*PANDEMIC.tracks.sets, "strain_cards"),
        effects=("treated", "just_cured", "travel_ban_stored"),
    ),
)
