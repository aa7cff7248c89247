"""Intervals, all at 95%."""

import math
from dataclasses import dataclass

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
    """Deals that two bots have both played, by who won."""

    only_first: int = 0
    only_second: int = 0
    both: int = 0
    games: int = 0

    def add(self, first: bool, second: bool) -> None:
        self.only_first += first and not second
        self.only_second += second and not first
        self.both += first and second
        self.games += 1

    @property
    def difference(self) -> float:
        return (self.only_first - self.only_second) / self.games

    def interval(self) -> tuple[float, float]:
        """Agresti and Min's, for a number of games that was fixed beforehand."""
        games, apart, ahead = self.games + 2, self.only_first + self.only_second + 1, self.only_first - self.only_second
        radius = _Z * math.sqrt(apart - ahead**2 / games) / games
        return max(-1.0, ahead / games - radius), min(1.0, ahead / games + radius)

    def rules_out(self, difference: float) -> bool:
        """Whether bets against it have grown twentyfold. If it is true, that ever happens in 5% of runs at most."""
        counts = {1: self.only_first, -1: self.only_second, 0: self.games - self.only_first - self.only_second}
        logs = [
            sum(
                count * math.log1p(bet * (result - difference) / (1 + abs(difference)))
                for result, count in counts.items()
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
