"""Pandemic in the terminal: a column for each colour."""

from vallum.cli.words import wrap
from vallum.engine.ruleset import Position
from vallum.games.pandemic.rules.board import COLOUR_IDS, CUBES_A_COLOUR, DATA, INFECTION_RATE
from vallum.games.pandemic_family.terminal import CardGameBoard, letter, side_by_side

_CELL = 22


class TextBoard(CardGameBoard):
    key = "pandemic"
    cities = DATA["cities"]
    threat = "infection"

    def colour_of(self, card: str) -> str | None:
        return self.cities[card]["colour"] if card in self.cities else None

    def draw(self, position: Position) -> list[str]:
        say, epidemics = self.words.say, position["epidemics"]
        heading = say(
            "pandemic.heading",
            turn=position["turn"],
            outbreaks=position["outbreaks"],
            rate=self.rate(position),
            epidemics=epidemics,
            left=sum(pile["epidemic"] for pile in position["piles"]),
            deck=self.deck_size(position),
        )
        stacks = [self._column(position, colour) for colour in COLOUR_IDS]
        notes = wrap(" ".join(self.notes(position)))
        return [heading, "", *side_by_side(stacks, _CELL), *self.legend(position), "", *self.seats(position), *notes]

    def rate(self, position: Position) -> int:
        return INFECTION_RATE[int(position["epidemics"])]

    def cubes_in_game(self, position: Position, colour: str) -> int:
        """Those on the map and in the supply."""
        return CUBES_A_COLOUR

    def legend(self, position: Position) -> list[str]:
        return [self.words.say("pandemic.legend")]

    def notes(self, position: Position) -> list[str]:
        notes = {"quiet-night": position["quiet_night"], "strict-events": position.get("strict_events")}
        return [*(self.words.say(f"pandemic.{note}") for note, on in notes.items() if on), *self.house_rules(position)]

    def disease(self, position: Position, colour: str) -> str:
        status = (
            "eradicated" if colour in position["eradicated"] else "cured" if colour in position["cured"] else "loose"
        )
        on_map = sum(cubes.get(colour, 0) for cubes in position["cubes"].values())
        supply = self.cubes_in_game(position, colour) - on_map
        return self.words.say(f"pandemic.{status}", letter=letter(colour), colour=colour, supply=supply)

    def _column(self, position: Position, colour: str) -> list[str]:
        lines, steps = [self.disease(position, colour)], self.steps_from_pawn(position)
        for city in sorted(city for city in self.cities if self.colour_of(city) == colour):
            label = f"{steps[city]}{'*' if city in position['infection_discard'] else ' '}{self.words.name(city)}"
            lines.append(self.cell(position, city, label, "#" * (city in position["stations"]), _CELL))
        return lines
