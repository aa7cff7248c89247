"""`vallum train rome-must-fall`."""

from pathlib import Path
from typing import Any

from vallum.cli.progress import progress_bar
from vallum.cli.terminal.saving import for_shell
from vallum.cli.words import words_for
from vallum.core.errors import OptionError
from vallum.engine.ruleset import Ruleset
from vallum.games.rome_must_fall.training.fitting import Fitting


def train(rules: Ruleset[Any], path: Path, games: int | None, seed: int, resume: bool) -> None:
    if resume:
        raise OptionError(f"resume: {rules.name} is fitted in minutes, and has no checkpoints")
    fitting, words = Fitting(path, games=games, seed=seed), words_for(rules)
    with progress_bar() as progress:
        task = progress.add_task("", total=fitting.games)
        error = fitting.run(lambda games: progress.advance(task, games))
    print(words.say("train.fitted", games=fitting.games, error=error))
    print(words.say("train.done", path=for_shell(path), game=rules.name))
