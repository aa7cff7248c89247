"""`casual`, `expert` and `master` at Rome Must Fall."""

from vallum.core.errors import OptionError
from vallum.core.files import FilePath
from vallum.games.rome_must_fall.bot.estimate import Estimate, rule_of_thumb, shipped_estimate
from vallum.games.rome_must_fall.bot.strategies import Perfect, Strategy
from vallum.games.rome_must_fall.rules.state import TURNS, State
from vallum.jit.arithmetic import exp

SLIPS = 0.08  # what `casual` loses to `expert` in each turn, in logits. `benchmarks/solver.py` checks it.


class Beginner(Strategy):
    def __init__(self) -> None:
        super().__init__(rule_of_thumb)
        self._wiser = Strategy(shipped_estimate())

    def chance(self, state: State) -> float:
        """The rule of thumb ranks moves, but its numbers are not chances."""
        chance = self._wiser.chance(state)
        return chance / (chance + (1 - chance) * exp(SLIPS * (TURNS - state.turn)))


def player(level: str, weights: FilePath | None) -> Strategy | Perfect:
    if level == "expert":
        return Strategy(shipped_estimate() if weights is None else Estimate(weights))
    if weights is not None:
        raise OptionError("weights: in rome-must-fall only the expert bot has any")
    return Perfect() if level == "master" else Beginner()
