"""Where training starts for the features that Pandemic's network has never met: as blends of those that it knows."""

from collections.abc import Iterable

from vallum.games.on_the_brink.rules.state import NewEvent, NewRole
from vallum.games.pandemic.rules.board import CITIES, COLOURS
from vallum.games.pandemic.rules.state import Event, Role

Blend = dict[str, float]


def _mean(feature: str, slots: Iterable[int], share: float = 1.0) -> Blend:
    names = [f"{feature}[{slot}]" for slot in slots]
    return dict.fromkeys(names, share / len(names))


def _gap(feature: str, slot: int, other: int, share: float = 1.0) -> Blend:
    return {f"{feature}[{slot}]": share, f"{feature}[{other}]": -share}


def _beyond(feature: str, last: int, reach: float) -> Blend:
    """On from the last slot that Pandemic uses, by so many times the step that led to it."""
    return {f"{feature}[{last}]": 1 + reach, f"{feature}[{last - 1}]": -reach}


def _an_event(share: float = 1.0) -> Blend:
    return _mean("Whole.EVENT", (Event.AIRLIFT - CITIES, Event.ONE_QUIET_NIGHT - CITIES), share)


_PLAIN_ROLES = (Role.CONTINGENCY_PLANNER, Role.DISPATCHER, Role.OPERATIONS_EXPERT)
_LIKE_ROLES = dict.fromkeys(NewRole, _PLAIN_ROLES) | {NewRole.EPIDEMIOLOGIST: (Role.DISPATCHER, Role.RESEARCHER)}
_ROLE_FEATURES = {
    "FIRST_COLLECTOR": "Collector1.ROLE",
    "SECOND_COLLECTOR": "Collector2.ROLE",
    "SEAT": "Seat.ROLE",
    "TEAM": "Whole.ROLE",
    "MOVER": "Whole.MOVER",
}

LIKENESSES: dict[str, Blend] = {
    **{
        f"NewRoles.{new}[{role - NewRole.ARCHIVIST}]": _mean(old, like)
        for new, old in _ROLE_FEATURES.items()
        for role, like in _LIKE_ROLES.items()
    },
    **{f"Whole.EVENT[{event - CITIES}]": _an_event() for event in NewEvent},
    **{f"Expansion.HOSPITAL[{slot}]": _an_event((slot + 1) / 3) for slot in range(5)},
    **{f"Expansion.ORDERS[{slot}]": _an_event((slot + 1) / 3) for slot in range(5)},
    **{f"Spot.CONTAINMENT_STEPS[{slot}]": _mean("Infection.MEDIC_STEPS", [slot], 0.4) for slot in range(5)},
    **{f"Sickness.PURPLE[{slot}]": _mean("Disease.COLOUR", range(COLOURS)) for slot in range(2)},
    **{f"Sickness.SAMPLES[{slot}]": _gap("Collector1.MISSING", 2, 3, (slot + 1) / 4) for slot in range(3)},
    # Five players, more than four actions, seven Epidemics, and a game that four cures have not won.
    **{f"{thing}.ORDER[4]": _beyond(f"{thing}.ORDER", 3, 0) for thing in ("Collector1", "Collector2", "Seat")},
    "Whole.SEATS[5]": _beyond("Whole.SEATS", 4, 0),
    **{f"Whole.ACTIONS[{slot}]": _beyond("Whole.ACTIONS", 4, 0.7 * (slot - 4)) for slot in range(5, 9)},
    **{f"Seat.ACTIONS[{slot}]": _beyond("Seat.ACTIONS", 4, 0.7 * (slot - 4)) for slot in range(5, 7)},
    "Whole.CRISES[7]": _beyond("Whole.CRISES", 6, 0),
    "Whole.CRISES_LEFT[7]": _beyond("Whole.CRISES_LEFT", 6, 1),
    "Whole.SETTLED[4]": _beyond("Whole.SETTLED", 3, 0.5),
}
