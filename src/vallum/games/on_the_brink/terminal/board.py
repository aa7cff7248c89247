"""Pandemic's board, with purple beneath it and whatever is in force."""

from collections import Counter

from vallum.cli.words import wrap
from vallum.engine.odds import Effect, Odds
from vallum.engine.ruleset import Position
from vallum.games.on_the_brink.rules.notation import MUTATION_EVENT
from vallum.games.on_the_brink.rules.state import PURPLE_CUBES
from vallum.games.on_the_brink.status import status_sentences
from vallum.games.pandemic.terminal.board import TextBoard


class BrinkBoard(TextBoard):
    def rate(self, position: Position) -> int:
        return 1 if position["travel_ban"] else super().rate(position)

    def cubes_in_game(self, position: Position, colour: str) -> int:
        usual = PURPLE_CUBES if colour == "purple" else super().cubes_in_game(position, colour)
        lost: int = position["strain_cubes_lost"] if colour == position["strain"] else 0
        samples: int = sum(seat["samples"].get(colour, 0) for seat in position["seats"])
        return usual - lost - samples

    def legend(self, position: Position) -> list[str]:
        if not position["mutation"]:
            return super().legend(position)
        cubes = {city: each["purple"] for city, each in position["cubes"].items() if "purple" in each}
        cities = ", ".join(f"{self.words.name(city)} {count}" for city, count in cubes.items())
        purple = self.disease(position, "purple") + (f": {cities}" if cities else "")
        return [*wrap(purple, 2), self.words.say("on-the-brink.legend")]

    def notes(self, position: Position) -> list[str]:
        return [*status_sentences(position, self.words), *super().notes(position)]

    def house_rules(self, position: Position) -> list[str]:
        limit = position.get("hand_limit")
        if limit and any(seat["role"] == "archivist" for seat in position["seats"]):
            return [self.words.say("on-the-brink.hand-limit", limit=limit, more=limit + 1)]
        return super().house_rules(position)

    def more_piles(self, position: Position) -> list[tuple[str, str]]:
        say, rows = self.words.say, []
        if position["hidden_events"]:
            among = tuple(position["unseen_events"])
            events = say("on-the-brink.hidden-events", count=position["hidden_events"], cards=among)
            rows.append((say("on-the-brink.events"), events))
        if position["mutation"]:
            events_left = [card for card in MUTATION_EVENT.names.values() if card in position["unseen"]]
            rows.append((say("on-the-brink.mutation-events"), self.cards(events_left)))
        if position["virulent_strain"]:
            rows.append((say("on-the-brink.strain-cards"), self.cards(position["strain_cards"])))
        return rows

    def consequence(self, card: str, effect: Effect, position: Position) -> str:
        say = self.words.say
        if effect.city is None:
            return say("on-the-brink.nothing" if "purple" in position["eradicated"] else "on-the-brink.mutates")
        if effect.loses or effect.overflows:
            doubled = 0 if effect.loses else sum(each.kind == "outbreak-doubled" for each in effect.happenings)
            usual = super().consequence(card, effect, position)
            return say("on-the-brink.doubled", usual=usual, count=len(effect.overflows) + doubled) if doubled else usual
        added = Counter(str(each.args["colour"]) for each in effect.happenings if each.kind == "cube-added")
        cubes = (say("on-the-brink.cubes", count=count, colour=colour) for colour, count in added.items())
        return ", ".join(cubes) or say("on-the-brink.nothing")

    def odds(self, odds: Odds, position: Position) -> list[str]:
        crisis, *cards = super().odds(odds, position)
        mutation = [self.words.say("on-the-brink.mutation", chance=odds.mutation_event)] * position["mutation"]
        return [crisis, *mutation, *cards]
