"""Rome Must Fall in the terminal: the whole sheet."""

from vallum.cli.words import definitions, wrap
from vallum.engine.odds import Odds
from vallum.engine.ruleset import Position
from vallum.games.rome_must_fall.rules.barbarians import raid_bonus
from vallum.games.rome_must_fall.rules.notation import PATH_ICON, RAID_ICON, TRACKER
from vallum.games.rome_must_fall.rules.position import read_position
from vallum.games.rome_must_fall.rules.sheet import Track, read_sheet
from vallum.games.rome_must_fall.rules.state import TURNS
from vallum.i18n.catalogue import Catalogue
from vallum.i18n.quoting import printable

_FIRST_YEAR = 420


class TextBoard:
    def __init__(self, words: Catalogue) -> None:
        self.words = words

    def draw(self, position: Position) -> list[str]:
        say, turn, sheet = self.words.say, position["turn"], read_sheet(position.get("sheet"))
        counts = {key: position[key] for key in ("turn", "fires", "cubes", "red_dice")}
        turns = "".join(f"{number:^4}" for number in range(1, TURNS + 1))
        lines = [
            say("rome-must-fall.heading", year=_FIRST_YEAR + 5 * (turn - 1), **counts),
            say("rome-must-fall.own-sheet", name=sheet.name) if "sheet" in position else say("about.sheet"),
            "",
            f"{say('rome-must-fall.turn'):<12}{turns}  {say('rome-must-fall.columns')}",
        ]
        marks = read_position({key: position[key] for key in ("game", "lost", "sheet") if key in position})
        for track in sheet.trackers:
            name, bonus = TRACKER[track.id], raid_bonus(marks, track.id)
            timeline = [f"[{value}]" if n == turn else f" {value}" for n, value in enumerate(track.timeline, start=1)]
            now = f"{f'+{bonus}' if bonus else '':^7}{track.timeline[turn - 1] + bonus:>3} + 1-3"
            die = position["assigned"].get(name, "-")
            lines.append(f"{self.words.name(name):<12}{''.join(f'{cell:<4}' for cell in timeline)}{now}{die:>7}")
        dice = [f"{colour} {' '.join(map(str, values))}" for colour, values in position["dice"].items() if values]
        abilities = [
            say("rome-must-fall.used", ability=each) if each in position["used"] else self.words.name(each)
            for each in position["abilities"]
        ]
        return [
            *lines,
            "",
            *self.map(position),
            "",
            say("rome-must-fall.abilities", abilities=tuple(abilities) or "-"),
            *([say("rome-must-fall.dice", dice=tuple(dice))] if dice else []),
        ]

    def _marks(self, track: Track, lost: int) -> str:
        icons = RAID_ICON if track.raids else PATH_ICON
        marks = []
        for number, icon in enumerate(track.icons):
            name = printable(track.path[number].name[:20]) if track.path else ""
            shown = f"({self.words.name(icons[icon], 'icon')})" if icon else ""
            marks.append("".join(["[x]" if number < lost else "[_]", name, shown]))
        return " ".join(marks)

    def map(self, position: Position) -> list[str]:
        tracks = read_sheet(position.get("sheet")).trackers
        rows = [(TRACKER[track.id], self._marks(track, position["lost"][TRACKER[track.id]])) for track in tracks]
        return [line for name, marks in rows for line in wrap(f"{self.words.name(name):<12}{marks}", 12)]

    def piles(self, position: Position) -> list[str]:
        return [self.words.say("rome-must-fall.no-piles")]

    def odds(self, odds: Odds, position: Position) -> list[str]:
        def cell(chances: tuple[float, ...]) -> str:
            return f"{chances[0]:4.0%} /{chances[position['cubes']]:4.0%}  "

        rows = [(self.words.name(name), "".join(map(cell, dice.values()))) for name, dice in odds.holds.items()]
        heading = (self.words.say("rome-must-fall.die"), "".join(f"{die:^12}" for die in range(1, 7)))
        return [self.words.say("rome-must-fall.holds", count=position["cubes"]), *definitions([heading, *rows])]
