"""Correcting Rome Must Fall's sheet. The dice stay as they lie."""

from collections.abc import Iterator, Mapping
from typing import Any

from vallum.core.schema import require
from vallum.engine.codes import Journal
from vallum.engine.correcting import Corrector
from vallum.engine.differences import Line, Tracks, changed
from vallum.engine.ruleset import Position
from vallum.games.rome_must_fall.rules.barbarians import attack, shortfall
from vallum.games.rome_must_fall.rules.ruleset import RULES
from vallum.games.rome_must_fall.rules.state import TRACKERS, Phase, State

_MARKERS = ("turn", "cubes", "red_dice", "fires", "abilities")
_BOARD = ("game", "version", *_MARKERS, "lost", "sheet")
_OF_THE_DICE = ("dice", "used", "rerolling", "sixes_spent", "assigned", "resolved", "black")


class DiceCorrector(Corrector[State]):
    fixed = ("sheet",)
    tracks = Tracks(numbers=("turn", "red_dice", "fires"), sets=("abilities",))

    def board(self, state: State) -> Position:
        return {name: value for name, value in RULES.write_position(state).items() if name in _BOARD}

    def corrected(self, earlier: State, edited: Mapping[str, Any]) -> State:
        for name in _OF_THE_DICE:
            require(name not in edited, name, RULES.catalogue.message("uncorrectable.dice"))
        state, read = earlier.copy(), RULES.read_position(edited)
        for name in _MARKERS:
            setattr(state, name, getattr(read, name))
        for tracker in range(TRACKERS):
            state.lost[tracker] = read.lost[tracker]
        return state

    def settle(self, state: State, journal: Journal) -> None:
        """An attack that cubes can no longer decide, or need not, is resolved again with the same dice."""
        if state.phase == Phase.HOLD and not 0 < shortfall(state) <= state.cubes:
            attack(state, journal, state.black)

    def differences(self, before: Position, after: Position) -> Iterator[Line]:
        for tracker, was, now in changed(before["lost"], after["lost"]):
            yield "marks", {"tracker": tracker, "was": was, "now": now}
        if before["cubes"] != after["cubes"]:
            yield "reserves", {"was": before["cubes"], "now": after["cubes"]}


CORRECTOR = DiceCorrector()
