"""Sheets that are solved in a moment, or never."""

from vallum.games.rome_must_fall.rules.sheet import built_in_sheet


def sheet(name="Small", **tracks):
    """Each track is a strength or a timeline, and then its icons. They attack in the order given."""
    trackers = []
    for tracker, (strength, *icons) in tracks.items():
        marks = {"raids": icons} if tracker in ("war_at_sea", "huns") else {"path": [{"icon": it} for it in icons]}
        timeline = strength if isinstance(strength, list) else [strength] * 12
        trackers.append({"id": tracker.replace("_", "-"), "timeline": timeline, **marks})
    return {"version": 1, "name": name, "trackers": trackers}


SMALL = sheet(
    huns=(2, "visigoths+1"),
    vandals=([2, 3] * 6, "red-cube", "grain-production"),
    visigoths=(2, "salt-mines", "fire"),
    war_at_sea=(3, "red-die"),
    franks=([3, 1, 2] * 4, "roman-offensive", "rome"),
    ostrogoths=([1, 2, 3, 4] * 3, "manpower-pool"),
)

HUGE = built_in_sheet().as_json() | {"name": "Huge"}
for _tracker in HUGE["trackers"]:
    _tracker["path" if "path" in _tracker else "raids"][:0] = [{"icon": None} if "path" in _tracker else None] * 13
