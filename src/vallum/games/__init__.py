"""The games, each imported when it is first asked for."""

from importlib import import_module
from typing import Any

from vallum.engine.options import read_name
from vallum.engine.ruleset import Ruleset
from vallum.i18n.vocabulary import Vocabulary

GAME = Vocabulary("game", ["fall-of-rome", "pandemic", "rome-must-fall"])


def rules_of(name: object) -> Ruleset[Any]:
    package = GAME[read_name("game", GAME, name)].replace("-", "_")
    rules: Ruleset[Any] = import_module(f"vallum.games.{package}.rules.ruleset").RULES
    return rules
