"""How the shared search plays Fall of Rome."""

from dataclasses import replace

from vallum.bots.levels import NARROW, WITH_DEEP_ROLLOUTS, Futures, Level
from vallum.bots.tuning import Tuning, mix_of
from vallum.games.fall_of_rome.rules.caput_mundi import REVOLTS

_PLAYERS = {1: 1, 2: 2, 3: 3, 4: 4, 5: 4}

TUNING = Tuning(
    # A turn has more decisions than in Pandemic, and more moves in each, so the same time buys a narrower search.
    levels={
        "casual": Level(replace(NARROW, noise=0.22)),
        "expert": Level(
            replace(NARROW, width=11, crowd=3, breadth=20, event_breadth=8, care=2, endings=3, card_samples=12),
            Futures(rounds=1, shallow_rollouts=10, margin=0.15),
        ),
        "master": WITH_DEEP_ROLLOUTS,
    },
    reviewing=WITH_DEEP_ROLLOUTS,
    factors={
        "casual": (0.88, 0.27, -1.28, -0.17, -0.39, -0.19, 0.0, 0.11),
        "expert": (0.95, 0.16, 0.37, -0.01, -0.11, 0.04, 0.12, -0.02),
        "master": (0.95, 0.42, 0.47, 0.21, -0.05, 0.13, 0.03, -0.03),
    },
    training_games=22_000,
    training_mix=[
        *mix_of(players=_PLAYERS, difficulty={"introductory": 5, "standard": 8, "heroic": 11}),
        *mix_of(players=_PLAYERS, difficulty=dict.fromkeys(REVOLTS, 1), caput_mundi={True: 1}),
    ],
)
