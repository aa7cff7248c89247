"""What Fall of Rome says of itself."""

from dataclasses import replace

from vallum.engine.options import DIFFICULTY, FIRST, PLAYERS, ROLES, OptionSpec, house_rules
from vallum.engine.spec import DailySetup, GameSpec

SPEC = GameSpec(
    name="fall-of-rome",
    title="Fall of Rome",
    summary="Hold the Empire together against five tribes. 1 to 5 players, about an hour.",
    package="vallum.games.fall_of_rome",
    players=range(1, 6),
    options=(
        replace(PLAYERS, help="1 to 5, and 2 by default."),
        ROLES,
        replace(DIFFICULTY, help="introductory, standard, heroic; with --caput-mundi, legendary."),
        FIRST,
        OptionSpec("caput_mundi", "switch", "no legion enters Roma, and barbarians there add Decline."),
        *house_rules("Revolts"),
    ),
    revisions=range(1, 3),
    tutorial="tutorial.json",
    environment="vallum/FallOfRome-v0",
    daily=DailySetup(
        players=2,
        difficulty="standard",
        roles=(
            "consul",
            "magister-militum",
            "mercator",
            "praefectus-classis",
            "praefectus-fabrum",
            "regina-foederata",
            "vestalis",
        ),
        turns=26,
    ),
    has_cards=True,
    has_search=True,
    has_online_play=True,
    adapters={
        "rules": ".rules.ruleset:RULES",
        "hidden_hands": ".rules.hidden_hands:HIDDEN_HANDS",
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
