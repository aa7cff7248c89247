"""What Pandemic says of itself."""

from dataclasses import replace

from vallum.engine.options import DIFFICULTY, FIRST, PLAYERS, ROLES, OptionSpec, house_rules
from vallum.engine.spec import DailySetup, GameSpec

SPEC = GameSpec(
    name="pandemic",
    title="Pandemic",
    summary="Cure four diseases before they overrun the world. 2 to 4 players, 45 minutes.",
    package="vallum.games.pandemic",
    players=range(2, 5),
    options=(
        replace(PLAYERS, help="2 to 4, and 2 by default."),
        ROLES,
        replace(DIFFICULTY, help="introductory, standard, heroic or legendary."),
        FIRST,
        *house_rules("Epidemics"),
        OptionSpec(
            "strict_events", "switch", "only Resilient Population can be played before Intensify.", is_house_rule=True
        ),
    ),
    tutorial="tutorial.json",
    environment="vallum/Pandemic-v0",
    daily=DailySetup(
        players=2,
        difficulty="standard",
        roles=(
            "contingency-planner",
            "dispatcher",
            "medic",
            "operations-expert",
            "quarantine-specialist",
            "researcher",
            "scientist",
        ),
        turns=26,
    ),
    has_cards=True,
    has_search=True,
    has_online_play=True,
    has_private_hands=True,
    adapters={
        "rules": ".rules.ruleset:RULES",
        "hidden_hands": "vallum.games.pandemic_family.rules.hidden_hands:HIDDEN_HANDS",
        "presenter": ".presenter:GamePresenter",
        "terminal": ".terminal.board:TextBoard",
        "terminal_words": ".terminal",
        "rl": ".rl:CODING",
        "correcting": ".correcting:CORRECTOR",
        "network": ".bot:NETWORK",
        "search": ".bot.tuning:TUNING",
        "review": ".coach.review:REVIEWER",
        "explanations": ".coach.explanations:EXPLANATIONS",
    },
)
