"""Random sheets of Rome Must Fall."""

from typing import Any

import numpy as np

from vallum.games.rome_must_fall.rules.notation import ABILITY, TRACKER
from vallum.games.rome_must_fall.rules.sheet import HIGHEST_VALUE, built_in_sheet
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


def _edited_icons(rng: np.random.Generator, icons: list[str], new: list[str], amount: float) -> list[str]:
    """Some are added, dropped, replaced or swapped. An ability is only ever moved."""
    for _ in range(rng.binomial(3, 0.7 * amount)):
        place, other, kind = rng.integers(len(icons)), rng.integers(len(icons)), rng.integers(4)
        is_ability, icon = icons[place] in ABILITY.names.values(), new[rng.integers(len(new))]
        if kind == 0:
            icons.insert(place, icon)
        elif kind == 1 and not is_ability and len(icons) > 2:
            del icons[place]
        elif kind == 2 and not is_ability:
            icons[place] = icon
        else:
            icons[place], icons[other] = icons[other], icons[place]
    return icons


def edited_sheet(rng: np.random.Generator, amount: float | None = None) -> dict[str, Any]:
    """The built-in one, changed by an amount from 0 to 1. The printed one is likely to be among these."""
    amount = max(0, rng.uniform(-0.2, 1)) ** 0.8 if amount is None else amount  # a sixth are not changed at all
    usual, spread, rise = rng.normal(2, 0.2), rng.uniform(0.5, 1.1), rng.normal(0.2, 0.4)
    abilities, trackers = list(ABILITY.names.values()), built_in_sheet().as_json()["trackers"]
    moved = dict(zip(abilities, rng.permutation(abilities).tolist(), strict=True)) if rng.random() < amount else {}
    for track in trackers:
        steps = rng.choice([-1, 1], TURNS) * (rng.random(TURNS) < 0.5 * amount)
        nudged = np.clip(track["timeline"] + steps, 0, HIGHEST_VALUE).tolist()
        track["timeline"] = _timeline(rng, usual, spread, rise) if rng.random() < amount**2 else nudged
        if "raids" in track:
            own = track["raids"][0]
            bonus = f"{TRACKER[rng.choice(list(members(TRIBES)))]}+1" if rng.random() < 0.3 * amount else own
            boxes = [bonus if box == own else box or "" for box in track["raids"]]
            kept = len(boxes) - rng.binomial(3, 0.4 * amount)
            track["raids"] = _edited_icons(rng, boxes[:kept], [bonus, "red-die", "", ""], amount)
        else:
            icons = [moved.get(circle["icon"], circle["icon"] or "") for circle in track["path"][:-1]]
            icons = _edited_icons(rng, icons, ["", "", "", "fire", "fire", "red-cube", "red-die"], amount)
            track["path"] = [{"icon": icon} for icon in [*icons, "rome"]]
    if rng.random() < 0.5 * amount:
        trackers[1:-1] = [trackers[place] for place in 1 + rng.permutation(len(trackers) - 2)]
    return {"name": "Edited", "trackers": trackers}


def short_sheet(rng: np.random.Generator) -> dict[str, Any]:
    """A varied one with its tracks cut short, so that they are soon overrun. Most paths keep their ability."""
    trackers, longest = varied_sheet(rng)["trackers"], rng.integers(2, 5)
    for track in trackers:
        length = rng.integers(1, longest + 1)
        if "raids" in track:
            track["raids"] = track["raids"][:length]
        else:
            ranks = [rng.random() - 0.7 * (circle["icon"] in ABILITY.names.values()) for circle in track["path"]]
            track["path"] = [track["path"][place] for place in sorted(np.argsort(ranks)[:length])]
    return {"name": "Short", "trackers": trackers}
