"""How the shared search plays Pandemic."""

from dataclasses import replace

from vallum.bots.levels import NARROW, WIDE, WITH_DEEP_ROLLOUTS, Futures, Level
from vallum.bots.tuning import Tuning, mix_of

TUNING = Tuning(
    levels={
        "casual": Level(replace(NARROW, noise=0.3), guesses=8),
        "expert": Level(
            replace(WIDE, width=10, crowd=3, breadth=20, event_nodes=1, event_breadth=10, endings=3),
            Futures(rounds=2, shallow_rollouts=4, deep_rollouts=2, margin=0.3, trust=0.7),
        ),
        # The network can be wrong by a whole logit near the end, so turns that seem well behind are tested too.
        "master": Level(
            replace(WIDE, width=24, endings=12, margin=0.7),
            Futures(rounds=4, shallow_rollouts=10, deep_rollouts=2, margin=1.0, trust=0.85),
            deep_rollout=replace(NARROW, width=4, crowd=2, breadth=16, endings=1, margin=0.6),
            guesses=32,
        ),
    },
    reviewing=WITH_DEEP_ROLLOUTS,
    factors={
        "casual": (0.92, -0.06, -1.36, 0.02, -0.09, -0.17, -0.01, 0.02),
        "expert": (0.95, 0.11, 0.58, 0.05, -0.18, 0.06, 0.05, -0.06),
        "master": (1.07, 0.05, 0.74, -0.05, -0.08, 0.06, -0.03, -0.15),
    },
    private_factors=(0.88, -1.21, 0.37, -1.1),  # from the games of `expert`
    training_games=36_000,
    # The games that are won anyway teach little.
    training_mix=mix_of(
        players={2: 2, 3: 3, 4: 4}, difficulty={"introductory": 1, "standard": 2, "heroic": 5, "legendary": 2}
    ),
)
