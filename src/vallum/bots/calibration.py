"""From the search's value to a bot's own chance of winning.

The network learned the chances of the quick play that trained it, and each bot plays better or worse than that.
`benchmarks/strength.py` fits the correction.
"""

from collections.abc import Sequence
from math import fsum
from operator import mul
from typing import Any, cast

from vallum.bots.network.layers import CERTAIN, chance_of, logit_of
from vallum.bots.tuning import tuning_of
from vallum.engine.match import Match
from vallum.games.pandemic_family.rules.house_rules import write_house_rules
from vallum.games.pandemic_family.rules.player_deck import deck_size
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.games.pandemic_family.rules.state import CardGameState
from vallum.jit.bits import size


def terms(chance: float, state: CardGameState) -> tuple[float, ...]:
    """The more turns are left, the more a bot's skill counts, and the more so in a hard game or a large team.

    A hard game is also less certain than the network believes, whether it is going well or badly.
    """
    logit, turns = logit_of(chance), deck_size(state) / 50
    hardness = state.crises + state.crises_due + size(state.crisis_piles) - 5
    return logit, 1.0, turns, turns * logit, turns * hardness, turns * (state.seats - 3), hardness, hardness * logit


def private_terms(chance: float, state: CardGameState, hidden: Sequence[int]) -> tuple[float, ...]:
    """The network expects a team that sees every hand. Each partner's that is hidden costs, the more so early on."""
    logit, one, turns, *_ = terms(chance, state)
    return logit, one, turns, turns * min(state.seats - 1, sum(map(bool, hidden)))


def calibrated(chance: float, game: str, level: str, state: CardGameState, hidden: Sequence[int] = ()) -> float:
    """`hidden` counts the hidden cards in each hand."""
    if abs(logit_of(chance)) > CERTAIN - 1:  # the search has seen the end
        return float(round(chance))
    if any(hidden):
        return chance_of(fsum(map(mul, tuning_of(game).private_factors, private_terms(chance, state, hidden))))
    return chance_of(fsum(map(mul, tuning_of(game).factors[level], terms(chance, state))))


def is_untrained(game: Match) -> bool:
    """Whether house rules take a game outside what the network was trained on, so that its chances are rough."""
    if not game.spec.has_search:
        return False
    rules, options = cast(CardGameRuleset[Any], game.rules), game.header.options
    crises, position = options.own.get(rules.crises_option), game.position()
    is_unusual = crises is not None and crises not in rules.crises_with(options).values()
    switches = (position.get(each.name) for each in game.spec.options if each.is_house_rule)
    return is_unusual or bool(write_house_rules(cast(CardGameState, game.state), rules.words)) or any(switches)
