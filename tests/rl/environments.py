"""What the tests of the learning environments share."""

import numpy as np
import pytest

IDS = {
    "pandemic": "vallum/Pandemic-v0",
    "fall-of-rome": "vallum/FallOfRome-v0",
    "rome-must-fall": "vallum/RomeMustFall-v0",
    "on-the-brink": "vallum/PandemicOnTheBrink-v0",
}
CHALLENGES = {"on-the-brink": {"virulent_strain": True, "mutation": True}}
each_game = pytest.mark.parametrize("name", IDS)


def some_action(rng, mask):
    return rng.choice(np.flatnonzero(mask)) if mask.any() else 0


def some_actions(rng, masks):
    return np.array([some_action(rng, mask) for mask in masks])
