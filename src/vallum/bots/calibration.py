"""From the search's value to a bot's own chance of winning.

The network learned the chances of the quick play that trained it, and each bot plays better or worse than that.
`benchmarks/strength.py` fits the correction.
"""

from collections.abc import Sequence
from math import fsum
from operator import mul

from vallum.bots.network.layers import CERTAIN, chance_of, logit_of
from vallum.games.fall_of_rome.rules.state import State as RomeState
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.state import CardGameState

# The factors of `terms`, by game and bot.
FACTORS = {
    ("pandemic", "casual"): (1.18, 0.33, -2.52),
    ("pandemic", "expert"): (0.97, 0.36, 0.39),
    ("pandemic", "master"): (0.95, -0.07, 1.02),
    ("fall-of-rome", "casual"): (1.07, 0.7, -2.29),
    ("fall-of-rome", "expert"): (0.99, -0.03, 0.09),
    ("fall-of-rome", "master"): (1.03, 0.15, 0.72),
}
PRIVATE_FACTORS = (0.88, -0.3, 0.22, -1.12)  # of `private_terms`, from the games of Pandemic's `expert`
CAPUT_MUNDI_OFFSET = -0.35  # in logits: the network learned the variant without the Decline that Roma now costs


def terms(chance: float, state: CardGameState) -> tuple[float, float, float]:
    """The more turns are left, the more a bot's skill counts."""
    offset = CAPUT_MUNDI_OFFSET if isinstance(state, RomeState) and state.barbarians_barred else 0.0
    return logit_of(chance) + offset, 1.0, deck_size(state) / 50


def private_terms(chance: float, state: CardGameState, hidden: Sequence[int]) -> tuple[float, ...]:
    """The network expects a team that sees every hand. Each partner's that is hidden costs, the more so early on."""
    logit, one, turns = terms(chance, state)
    return logit, one, turns, turns * min(state.seats - 1, sum(map(bool, hidden)))


def calibrated(chance: float, game: str, level: str, state: CardGameState, hidden: Sequence[int] = ()) -> float:
    """`hidden` counts the hidden cards in each hand."""
    if abs(logit_of(chance)) > CERTAIN - 1:  # the search has seen the end
        return float(round(chance))
    if any(hidden):
        return chance_of(fsum(map(mul, PRIVATE_FACTORS, private_terms(chance, state, hidden))))
    return chance_of(fsum(map(mul, FACTORS[game, level], terms(chance, state))))
