"""Where in the rules of Pandemic to read more of each explanation."""

from vallum.games.pandemic_family.explanations import CardGameExplanations

EXPLANATIONS = CardGameExplanations(
    {
        "set-up": "opening dealt",
        "the-turn": "turn-began actions-ended drew",
        "epidemics": "crisis-drawn crisis-began bottom-turned bottom-cubes intensified",
        "hand-limit": "discard",
        "infection": "card-turned card-cube restocked",
        "outbreaks": "overflowed chained spilled",
        "cures-and-eradication": "eradicated spared-by-eradication",
        "roles": "spared-by-role cleared",
        "events": "event corrupt-event step-shortened",
        "endings": "won lost",
        "actions": "action base-removed",
    }
)
