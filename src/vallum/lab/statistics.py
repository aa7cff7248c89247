"""Intervals, all at 95%."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

_Z = 1.959964
_LEVEL = 0.05
_BETS = [sign * stake for stake in (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.5, 0.75) for sign in (-1, 1)]


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Of a win rate. Unlike the usual formula, it stays honest near 0 and 1."""
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    radius = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return (0.0 if wins == 0 else centre - radius), (1.0 if wins == games else centre + radius)


@dataclass
class Pairs:
    """Games that two sides have both played, by who won.

    A sweep plays one deal in several settings, with results that go together. So it is the deals that count as
    independent, each with its mean lead of the first side, from -1 to 1.
    """

    only_first: int = 0
    only_second: int = 0
    both: int = 0
    games: int = 0
    leads: Counter[float] = field(default_factory=Counter)

    def add(self, first: bool, second: bool) -> None:
        self.add_deal([(first, second)])

    def add_deal(self, games: Sequence[tuple[bool, bool]]) -> None:
        for first, second in games:
            self.only_first += first and not second
            self.only_second += second and not first
            self.both += first and second
        self.games += len(games)
        self.leads[sum(first - second for first, second in games) / len(games)] += 1

    @property
    def difference(self) -> float:
        return (self.only_first - self.only_second) / self.games

    def _sum_of(self, power: int) -> float:
        return math.fsum(count * lead**power for lead, count in self.leads.items())

    @property
    def error(self) -> float:
        """The standard error of the difference."""
        deals = self.leads.total()
        return math.sqrt(max(0.0, self._sum_of(2) - self._sum_of(1) ** 2 / deals)) / deals

    def interval(self) -> tuple[float, float]:
        """Agresti and Min's, for a number of games that was fixed beforehand."""
        deals, apart, ahead = self.leads.total() + 2, self._sum_of(2) + 1, self._sum_of(1)
        radius = _Z * math.sqrt(apart - ahead**2 / deals) / deals
        return max(-1.0, ahead / deals - radius), min(1.0, ahead / deals + radius)

    def rules_out(self, difference: float) -> bool:
        """Whether bets against it have grown twentyfold. If it is true, that ever happens in 5% of runs at most."""
        logs = [
            math.fsum(
                count * math.log1p(bet * (lead - difference) / (1 + abs(difference)))
                for lead, count in self.leads.items()
            )
            for bet in _BETS
        ]
        return sum(math.exp(min(50, each)) for each in logs) / len(_BETS) >= 1 / _LEVEL

    def interval_at_any_stop(self) -> tuple[float, float]:
        """The differences that are not ruled out. It is wider, and holds whenever one stops."""

        def edge(inside: float, outside: float) -> float:
            for _ in range(30):
                middle = (inside + outside) / 2
                inside, outside = (inside, middle) if self.rules_out(middle) else (middle, outside)
            return outside

        return edge(self.difference, -1.0), edge(self.difference, 1.0)
