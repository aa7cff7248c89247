"""Where in the rules of Fall of Rome to read more of each explanation."""

from vallum.games.pandemic_family.explanations import CardGameExplanations

EXPLANATIONS = CardGameExplanations(
    {
        "set-up": "opening dealt place",
        "the-turn": "turn-began actions-ended drew",
        "battle": "battle die-rolled die-chosen",
        "revolts": "crisis-drawn crisis-began bottom-turned bottom-cubes intensified",
        "hand-limit": "discard",
        "invasion": "card-turned card-cube fell-back restocked",
        "when-a-cube-arrives": "defended ambushed",
        "sacks": "overflowed chained spilled fort-lost",
        "roma-caput-mundi": "turned-away",
        "vestalis": "returned",
        "events": "event corrupt-event step-shortened",
        "endings": "won lost",
        "actions": "action base-removed",
    }
)
