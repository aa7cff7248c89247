"""Random sheets of Rome Must Fall."""

from typing import Any

import numpy as np

from vallum.games.rome_must_fall.rules.notation import ABILITY, TRACKER
from vallum.games.rome_must_fall.rules.sheet import HIGHEST_VALUE
from vallum.games.rome_must_fall.rules.state import LONGEST_TRACK, RAIDERS, TRIBES, TURNS
from vallum.jit.bits import has, members


def random_sheet(rng: np.random.Generator) -> dict[str, Any]:
    """Of the kind that the printed one is known to be."""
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


def _timeline(rng: np.random.Generator, usual: float, spread: float, rise: float) -> list[int]:
    mean = rng.uniform(0, HIGHEST_VALUE - 2) if rng.random() < 0.02 else rng.normal(usual, 0.35)
    values = rng.normal(mean + rise * np.linspace(-1, 1, TURNS), spread)
    return list(np.clip(np.round(values), 0, HIGHEST_VALUE).astype(int).tolist())


def varied_sheet(rng: np.random.Generator) -> dict[str, Any]:
    """Of a much wider kind: tracks of any length, abilities that are missing or doubled, and strengths that rise."""
    usual, spread, rise = rng.normal(2, 0.45), rng.uniform(0.4, 1.3), rng.normal(0.2, 0.5)
    longest = LONGEST_TRACK if rng.random() < 0.05 else rng.integers(5, 10)
    tribes, abilities = [TRACKER[tribe] for tribe in members(TRIBES)], list(ABILITY.names.values())
    unplaced, blank, trackers = rng.permutation(abilities).tolist(), rng.uniform(0.3, 0.7), []
    for tracker, name in TRACKER.names.items():
        length = rng.integers(1 if rng.random() < 0.1 else longest - 4, longest + 1)
        if has(RAIDERS, tracker):
            main, other = (f"{tribe}+1" for tribe in rng.choice(tribes, 2))
            boxes = [main, main, main, other if rng.random() < 0.3 else main, "red-die", "red-die", "", ""]
            track = {"raids": rng.choice(boxes, length).tolist()}
        else:
            harms = ["fire"] * 9 + ["red-cube", "red-die"] * 3 + [str(rng.choice(abilities))]
            icons = ["" if rng.random() < blank else harms[rng.integers(len(harms))] for _ in range(length)]
            icons[0] = "" if rng.random() < 0.7 else icons[0]
            icons[-1] = "rome" if rng.random() < 0.92 else icons[-1]
            if rng.random() < 0.95:
                icons[min(max(0, int(length) - 2), int(rng.integers(rng.random() < 0.85, 4)))] = unplaced.pop()
            track = {"path": [{"icon": icon} for icon in icons]}
        trackers.append({"id": name, "timeline": _timeline(rng, usual, spread, rise), **track})
    order = rng.permutation(len(trackers)) if rng.random() < 0.5 else range(len(trackers))
    return {"name": "Varied", "trackers": [trackers[place] for place in order]}
