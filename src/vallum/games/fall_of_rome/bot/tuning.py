"""How the shared search plays Fall of Rome."""

from dataclasses import replace

from vallum.bots.levels import NARROW, WITH_SHALLOW_ROLLOUTS, Level
from vallum.bots.tuning import Tuning, mix_of
from vallum.games.fall_of_rome.rules.caput_mundi import REVOLTS

CAPUT_MUNDI_OFFSET = -0.35  # the network learned the variant without the Decline that Roma now costs
_PLAYERS = {1: 1, 2: 2, 3: 3, 4: 4, 5: 4}

TUNING = Tuning(
    # A turn has more decisions than in Pandemic, and more moves in each, so the same time buys a narrower search.
    levels={
        "casual": Level(replace(NARROW, noise=0.22)),
        "expert": Level(replace(NARROW, width=12, crowd=3, breadth=20, event_breadth=8, care=2, card_samples=12)),
        "master": WITH_SHALLOW_ROLLOUTS,
    },
    reviewing=WITH_SHALLOW_ROLLOUTS,
    factors={"casual": (1.07, 0.7, -2.29), "expert": (0.99, -0.03, 0.09), "master": (1.03, 0.15, 0.72)},
    offset=lambda state: CAPUT_MUNDI_OFFSET if state.barbarians_barred else 0.0,
    training_games=22_000,
    training_mix=[
        *mix_of(players=_PLAYERS, difficulty={"introductory": 5, "standard": 8, "heroic": 11}),
        *mix_of(players=_PLAYERS, difficulty=dict.fromkeys(REVOLTS, 1), caput_mundi={True: 1}),
    ],
)
