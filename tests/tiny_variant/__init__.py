"""Field Trials, a variant of Pandemic: a new role, a new Event in seventeen copies, and so 70 Player cards."""

from dataclasses import replace

from vallum.engine.options import OptionSpec
from vallum.games.pandemic.spec import SPEC as PANDEMIC

SPEC = replace(
    PANDEMIC,
    name="field-trials",
    package=__name__,
    variant_of=PANDEMIC.name,
    options=(*PANDEMIC.options, OptionSpec("field_trials", "switch", "the Prodigy, and Reprieves.")),
    tutorial=None,
    daily=None,
    environment=None,
    has_search=False,
    adapters={
        "rules": ".rules:RULES",
        "presenter": ".rules:Presenter",
        "terminal": f"{PANDEMIC.package}.terminal.board:TextBoard",
        "terminal_words": f"{PANDEMIC.package}.terminal",
    },
)
