"""The moves and happenings that both games have, as text."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from vallum.engine.notation import Form
from vallum.games.pandemic_family.rules.state import CRISIS, Happened, Verb
from vallum.i18n.vocabulary import SEAT, Vocabulary
from vallum.jit.bits import mask_of

DIFFICULTY = Vocabulary("difficulty", ["introductory", "standard", "heroic"])
WITH_LEGENDARY = Vocabulary("difficulty", [*DIFFICULTY.names.values(), "legendary"])

HAPPENINGS: Mapping[int, str] = {
    Happened.TURN_BEGAN: "seat role",
    Happened.ACTIONS_ENDED: "seat unused",
    Happened.PAWN_MOVED: "seat origin city",
    Happened.DEALT: "seat card",
    Happened.DREW: "seat card",
    Happened.DISCARDED: "seat card",
    Happened.PASSED: "seat receiver card",
    Happened.BASE_ADDED: "city",
    Happened.BASE_REMOVED: "city",
    Happened.CUBE_ADDED: "city colour total",
    Happened.CUBES_REMOVED: "city colour count",
    Happened.CRISIS_DRAWN: "seat",
    Happened.CRISIS_BEGAN: "total rate",
    Happened.BOTTOM_TURNED: "card",
    Happened.INTENSIFIED: "count",
    Happened.RESTOCKED: "count",
    Happened.CARD_TURNED: "card",
    Happened.STEP_SHORTENED: "count",
    Happened.OVERFLOWED: "city colour total",
    Happened.SPILLED: "origin city colour",
    Happened.REVEALED: "card",
    Happened.PUT_BACK: "card place",
    Happened.BANISHED: "card",
    Happened.SETTLED: "seat colour",
}


@dataclass(frozen=True)
class Lexicon:
    """One game's names for the things that both games have."""

    city: Vocabulary
    colour: Vocabulary
    role: Vocabulary
    card: Vocabulary
    """What a hand may hold: the City cards, then the Events."""
    event: Vocabulary
    threat: Vocabulary
    """The threat cards. Those of cities have the numbers and names of the City cards."""
    drawn: Vocabulary
    """Any card of the Player deck."""
    threat_verb: str

    @classmethod
    def of(
        cls,
        city: Vocabulary,
        colour: Vocabulary,
        role: Vocabulary,
        cards: list[str],
        events: list[str],
        crisis: str,
        threat_verb: str,
    ) -> "Lexicon":
        card = Vocabulary("card", cards + events)
        drawn = Vocabulary("card", {**card.names, CRISIS: crisis})
        event = Vocabulary("event", dict(enumerate(events, start=len(cards))))
        return cls(city, colour, role, card, event, Vocabulary("city-card", cards), drawn, threat_verb)

    @cached_property
    def events(self) -> int:
        return mask_of(self.event.names)

    @cached_property
    def city_cards(self) -> int:
        return mask_of(self.card.names) & ~self.events

    def forms(self) -> list[Form]:
        return [
            Form(Verb.END, "end"),
            Form(Verb.CONTINUE, "continue"),
            Form(Verb.DISCARD, "discard", self.card),
            Form(Verb.GIVE, "give", self.card, SEAT),
            Form(Verb.TAKE, "take", self.card, SEAT),
            Form(Verb.PAY, "pay", self.card),
            Form(Verb.RELOCATE, "relocate", self.city),
            Form(Verb.ORDER, "order", self.threat),
            Form(Verb.START, "start", SEAT),
            Form(Verb.DEAL, "deal", self.card),
            Form(Verb.DRAW, "draw", self.drawn),
            Form(Verb.TURN, self.threat_verb, self.threat),
            Form(Verb.BOTTOM, "bottom", self.threat),
            Form(Verb.REVEAL, "reveal", self.threat),
        ]

    def happening_fields(self) -> dict[str, Vocabulary]:
        seats = {"seat": SEAT, "receiver": SEAT, "role": self.role}
        any_card = Vocabulary("card", self.drawn.names | self.threat.names)
        return {**seats, "city": self.city, "origin": self.city, "colour": self.colour, "card": any_card}
