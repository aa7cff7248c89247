"""The exact odds of the turn in progress."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vallum.engine.happenings import Happening


@dataclass(frozen=True)
class Effect:
    """What an Infection or Barbarian card would do on the board as it stands."""

    city: str | None
    """The city that it would strike, which in Fall of Rome may lie earlier on its path. A Mutation card has none."""
    overflows: tuple[str, ...]
    """The cities that would have an outbreak or be sacked, in order."""
    loses: bool
    happenings: tuple[Happening, ...]

    @property
    def turned_away(self) -> int:
        """How many barbarians would advance Decline instead of entering Roma, under Roma Caput Mundi."""
        return sum(each.kind == "turned-away" for each in self.happenings)


@dataclass(frozen=True)
class CardOdds:
    """The chances that one Infection or Barbarian card comes up in what is left of this turn."""

    chance: float
    """That it comes up at all. It can do so twice: from the bottom, and then from the top."""
    from_top: float
    """That the Infect or Invade step turns it."""
    from_bottom: float
    """That an Epidemic, a Revolt or a Mutation draws it."""
    effect: Effect
    bottom_effect: Effect


@dataclass(frozen=True)
class BattleOdds:
    """One way in which a battle can end."""

    chance: float
    barbarians_removed: int
    legions_left: int


@dataclass(frozen=True)
class Odds:
    """What is left of this turn may bring, if no further Event is played. What a game does not have is empty."""

    crisis: float = 0.0
    """The chance of at least one Epidemic or Revolt that has not yet struck its city."""
    cards: Mapping[str, CardOdds] = field(default_factory=dict)
    """Every Infection or Barbarian card that is still in the game."""
    cities: Mapping[str, float] = field(default_factory=dict)
    """For each city, the chance that at least one card that names it comes up."""
    battles: Mapping[int, tuple[BattleOdds, ...]] = field(default_factory=dict)
    """For each number of dice that the active pawn could roll where it stands."""
    holds: Mapping[str, Mapping[int, tuple[float, ...]]] = field(default_factory=dict)
    """`holds[tracker][die][cubes]`: the chance that an unresolved tracker holds, spending at most that many cubes."""
    mutation_event: float = 0.0
    """The chance of at least one Mutation event that has not yet begun."""
