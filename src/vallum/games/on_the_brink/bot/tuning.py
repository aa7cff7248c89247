"""How the shared search plays On the Brink."""

from dataclasses import replace

from vallum.bots.levels import WIDE, Futures, Level
from vallum.bots.tuning import mix_of
from vallum.games.pandemic.bot.tuning import TUNING as PANDEMIC

_OF_EXPERT = (0.75, 0.23, 0.44, 0.17, -0.07, -0.12)  # `master` has not played enough games for factors of its own

TUNING = replace(
    PANDEMIC,
    levels={
        **PANDEMIC.levels,
        # There are more Events to try than in Pandemic, and the network is less sure of itself.
        "expert": Level(
            replace(WIDE, width=24, event_nodes=3, endings=8),
            Futures(rounds=3, shallow_rollouts=16, margin=0.2, trust=0.7),
        ),
    },
    factors={"casual": (0.87, -0.28, -1.45, 0.14, -0.29, -0.28), "expert": _OF_EXPERT, "master": _OF_EXPERT},
    private_factors=(0.88, -0.3, 0.22, -1.12),  # fitted in Pandemic, to the network that this one started from
    training_games=7000,
    training_mix=mix_of(
        players={2: 2, 3: 2, 4: 2, 5: 1},
        difficulty={"introductory": 1, "standard": 4, "heroic": 3, "legendary": 1},
        virulent_strain={False: 1, True: 1},
        mutation={False: 2, True: 3},
    ),
)
