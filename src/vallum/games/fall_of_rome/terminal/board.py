"""Fall of Rome in the terminal: the cities from west to east, and the tribes below."""

from vallum.cli.words import columns, definitions, wrap
from vallum.engine.ruleset import Position
from vallum.games.fall_of_rome.rules.board import DATA, INVASION_RATE, LEGIONS, RECRUITMENT_RATE
from vallum.games.pandemic_family.rules.state import WHOLE_STEP
from vallum.games.pandemic_family.terminal import CardGameBoard, letter, side_by_side

_CELL = 31
_ROWS = 11


class TextBoard(CardGameBoard):
    key = "fall-of-rome"
    cities = DATA["cities"]
    threat = "barbarian"

    def colour_of(self, card: str) -> str | None:
        return card.partition("/")[2] or None

    def draw(self, position: Position) -> list[str]:
        revolts, steps = position["revolts"], self.steps_from_pawn(position)
        heading = self.words.say(
            "fall-of-rome.heading",
            turn=position["turn"],
            decline=position["decline"],
            rate=INVASION_RATE[revolts],
            recruits=RECRUITMENT_RATE[revolts],
            revolts=revolts,
            left=sum(pile["revolt"] for pile in position["piles"]) + (position["top"] == "revolt"),
            deck=self.deck_size(position),
        )
        cells = [self._city(position, city, steps) for city in self.cities]
        stacks = [cells[start : start + _ROWS] for start in range(0, len(cells), _ROWS)]
        stacks[-1] += ["", self.words.say("fall-of-rome.legions", count=LEGIONS - sum(position["legions"].values()))]
        return [
            heading,
            "",
            *side_by_side(stacks, _CELL),
            self.words.say("fall-of-rome.legend"),
            *columns([self._tribe(position, colour) for colour in DATA["tribes"]]),
            "",
            *self.seats(position),
            *wrap(" ".join([*self._notes(position), *self.house_rules(position)])),
        ]

    def _city(self, position: Position, city: str, steps: dict[str, int]) -> str:
        facts, legions = self.cities[city], position["legions"].get(city, 0)
        colours = "".join(map(letter, facts["colours"])).lower()
        label = f"{steps.get(city, ' ')}{'~' if facts['port'] else ' '}{self.words.name(city)} {colours}"
        pieces = "#" * (city in position["forts"]) + (f"L{legions}" if legions else "")
        return self.cell(position, city, label, pieces, _CELL)

    def _tribe(self, position: Position, colour: str) -> str:
        tribe = DATA["tribes"][colour]
        return self.words.say(
            "fall-of-rome.allied" if colour in position["allies"] else "fall-of-rome.hostile",
            letter=letter(colour),
            colour=colour,
            price=tribe["alliance_cost"],
            supply=tribe["cubes"] - sum(cubes.get(colour, 0) for cubes in position["cubes"].values()),
        )

    def _notes(self, position: Position) -> list[str]:
        spared = position["cards_spared"]
        notes = {
            "caput-mundi-1" if "rules" in position else "caput-mundi": position["caput_mundi"],
            "top": position["top"],
            "no-invasion": spared == WHOLE_STEP,
            "spared": 0 < spared < WHOLE_STEP,
            position["chosen_dice"]: position["chosen_dice"] != "none",
        }
        say = self.words.say
        return [say(f"fall-of-rome.{note}", card=position["top"], count=spared) for note, on in notes.items() if on]

    def map(self, position: Position) -> list[str]:
        paths = [
            (f"{self.words.name(colour, 'tribe')} ({colour})", " > ".join(map(self.words.name, path)))
            for colour, tribe in DATA["tribes"].items()
            for path in tribe["paths"]
        ]
        return [*definitions(paths), "", *super().map(position)]
