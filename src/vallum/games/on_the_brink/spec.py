"""What On the Brink says of itself."""

from dataclasses import replace

from vallum.engine.options import OptionSpec
from vallum.games.pandemic.spec import SPEC as PANDEMIC

_EXPANSION = ("on_the_brink",)

SPEC = replace(
    PANDEMIC,
    name="on-the-brink",
    title="On the Brink",
    summary="Pandemic with more roles and Events, and two challenges. 2 to 5 players.",
    package="vallum.games.on_the_brink",
    variant_of=PANDEMIC.name,
    players=range(2, 6),
    options=(
        replace(PANDEMIC.options[0], help="2 to 5."),
        *PANDEMIC.options[1:],
        OptionSpec("on_the_brink", "switch", "Pandemic with thirteen roles, thirteen Events and up to five players."),
        OptionSpec(
            "virulent_strain",
            "switch",
            "each Epidemic makes one disease worse.",
            implies=_EXPANSION,
            shown_with=_EXPANSION,
        ),
        OptionSpec("mutation", "switch", "a fifth disease, purple.", implies=_EXPANSION, shown_with=_EXPANSION),
    ),
    tutorial=None,
    lessons=("virulent-strain", "mutation"),
    daily=None,
    environment="vallum/PandemicOnTheBrink-v0",
    adapters={
        "rules": ".rules.ruleset:RULES",
        "rl": ".rl:CODING",
        "hidden_hands": "vallum.games.pandemic_family.rules.hidden_hands:HIDDEN_HANDS",
        "presenter": ".presenter:BrinkPresenter",
        "network": ".bot:NETWORK",
        "search": ".bot.tuning:TUNING",
        "terminal": ".terminal.board:BrinkBoard",
        "terminal_words": ".terminal",
        "review": ".coach.review:REVIEWER",
        "explanations": ".coach.explanations:EXPLANATIONS",
        "correcting": ".correcting:CORRECTOR",
        "deck": ".deck:BrinkDeck",
    },
)
