"""The sheet as an SVG, for notebooks."""

from vallum.engine.ruleset import Position
from vallum.engine.svg import Picture
from vallum.games.rome_must_fall.rules.barbarians import raid_bonus
from vallum.games.rome_must_fall.rules.notation import CATALOGUE, TRACKER
from vallum.games.rome_must_fall.rules.state import TRACKERS, Icon, State

_ROW, _BOX = 42, 26
_SIGNS = {Icon.NONE: "", Icon.FIRE: "F", Icon.ROME: "R", Icon.RED_CUBE: "c", Icon.RED_DIE: "d"}


def draw_sheet(state: State, position: Position) -> str:
    longest = max(state.track_lengths[tracker] for tracker in range(TRACKERS))
    picture = Picture(max(760, 560 + 30 * longest), _ROW * (TRACKERS + 3), "#f1e5c8", "#2c1f13")
    tracks = {name: position[name] for name in ("turn", "fires", "cubes", "red_dice")}
    picture.write(14, 30, CATALOGUE.say("picture.tracks", **tracks), 16, "start", font_weight=700)
    for place in range(TRACKERS):
        tracker, y = state.order[place], _ROW * (place + 1) + 26
        bonus = raid_bonus(state, tracker)
        picture.write(14, y + 5, CATALOGUE.name(TRACKER[tracker]) + (f" +{bonus}" if bonus else ""), 15, "start")
        for turn in range(len(state.annex.trackers[place].timeline)):
            x, fill = 140 + _BOX * turn, "#e0b24c" if turn + 1 == state.turn else "#fbf4e1"
            picture.add("rect", x=x, y=y - 13, width=_BOX - 2, height=_BOX, rx=4, fill=fill)
            picture.write(x + 12, y + 5, state.timelines[tracker, turn], 14)
        picture.add("rect", x=470, y=y - 16, width=32, height=32, rx=7, fill="#fff", stroke=picture.ink)
        picture.write(486, y + 6, state.assigned[tracker] or "", 18, font_weight=700)
        for mark in range(state.track_lengths[tracker]):
            icon, x = state.icons[tracker, mark], 540 + 30 * mark
            picture.add(
                "circle",
                cx=x,
                cy=y,
                r=13,
                fill="#d9877a" if mark < state.lost[tracker] else "#fbf4e1",
                stroke=picture.ink,
            )
            picture.write(x, y + 5, _SIGNS.get(icon, "+1" if icon >= Icon.BONUS else "A"), 13)
    dice = {colour: " ".join(map(str, values)) or "-" for colour, values in position["dice"].items()}
    foot = CATALOGUE.say("picture.dice", abilities=tuple(position["abilities"]) or "-", **dice)
    picture.write(14, _ROW * (TRACKERS + 2), foot, 14, "start")
    picture.write(14, _ROW * (TRACKERS + 2) + 24, CATALOGUE.say("picture.key"), 12, "start")
    return str(picture)
