"""Which explanation fits a line of Rome Must Fall's log, and where in its rules to read more."""

from collections.abc import Sequence

from vallum.coach.explanations import Cause, Explanations
from vallum.engine.match import Match, Step


class DiceExplanations(Explanations):
    def cause(self, game: Match, history: Sequence[Step], step: int, index: int) -> Cause:
        kind, move = history[step].happenings[index].kind, history[step].notation.split()[0]
        return "manpower" if (kind, move) == ("cube-gained", "roll") else kind, {}


EXPLANATIONS = DiceExplanations(
    {
        "the-turn": "turn-began die-rolled action",
        "abilities": "manpower",
        "resolving-the-attacks": "attacked held circle-lost raid-lost cubes-spent",
        "icons": "overrun fire-lit ability-lost strengthened die-reddened cube-lost",
        "endings": "won lost",
    }
)
