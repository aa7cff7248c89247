"""How the shared search plays Pandemic."""

from dataclasses import replace

from vallum.bots.levels import NARROW, WITH_DEEP_ROLLOUTS, WITH_SHALLOW_ROLLOUTS, Futures, Level
from vallum.bots.tuning import Tuning, mix_of

TUNING = Tuning(
    levels={
        "casual": Level(replace(NARROW, noise=0.3), guesses=8),
        "expert": WITH_SHALLOW_ROLLOUTS,
        "master": Level(
            WITH_DEEP_ROLLOUTS.search,
            Futures(rounds=4, shallow_rollouts=48, deep_rollouts=10, margin=0.25, trust=0.8),
            guesses=32,
        ),
    },
    reviewing=WITH_DEEP_ROLLOUTS,
    factors={"casual": (1.18, 0.33, -2.52), "expert": (0.97, 0.36, 0.39), "master": (0.95, -0.07, 1.02)},
    private_factors=(0.88, -0.3, 0.22, -1.12),  # from the games of `expert`
    training_games=36_000,
    # The games that are won anyway teach little.
    training_mix=mix_of(
        players={2: 2, 3: 3, 4: 4}, difficulty={"introductory": 1, "standard": 2, "heroic": 5, "legendary": 2}
    ),
)
