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
        "casual": (1.0, -0.01, -1.01, 0.01, -0.52, -0.25),
        "expert": (0.92, 0.25, 0.33, -0.01, -0.01, -0.01, 0.02, 0.0),
        "master": (0.93, 0.58, 0.41),
    },
    training_games=22_000,
    training_mix=[
        *mix_of(players=_PLAYERS, difficulty={"introductory": 5, "standard": 8, "heroic": 11}),
        *mix_of(players=_PLAYERS, difficulty=dict.fromkeys(REVOLTS, 1), caput_mundi={True: 1}),
    ],
)
