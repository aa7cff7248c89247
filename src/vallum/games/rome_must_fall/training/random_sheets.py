"""Random sheets of Rome Must Fall, of the kind that the printed one is known to be."""

from typing import Any

import numpy as np

from vallum.games.rome_must_fall.rules.notation import ABILITY, TRACKER
from vallum.games.rome_must_fall.rules.state import RAIDERS, TRIBES, TURNS
from vallum.jit.bits import has, members


def random_sheet(rng: np.random.Generator) -> dict[str, Any]:
    abilities, trackers = list(rng.permutation(list(ABILITY.names.values()))), []
    for tracker, name in TRACKER.names.items():
        timeline = np.clip(np.round(rng.normal(rng.uniform(1.5, 2.5), 0.9, TURNS)), 0, 5).astype(int).tolist()
        if has(RAIDERS, tracker):
            bonus = f"{TRACKER[rng.choice(list(members(TRIBES)))]}+1"
            track = {"raids": rng.choice([bonus, bonus, "red-die", ""], rng.integers(2, 8)).tolist()}
        else:
            others = rng.choice(["", "", "", "fire", "red-cube", "red-die"], rng.integers(0, 4)).tolist()
            icons = ["", *rng.permutation([abilities.pop(), "fire", *others]).tolist(), "rome"]
            track = {"path": [{"icon": icon} for icon in icons[rng.random() < 0.2 :]]}
        trackers.append({"id": name, "timeline": timeline, **track})
    return {"name": "Random", "trackers": [trackers[place] for place in rng.permutation(len(trackers))]}
