"""`vallum train`."""

import sys
import time
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from vallum.bots import SEARCHED_GAMES
from vallum.cli.options import GAMES
from vallum.cli.progress import progress_bar
from vallum.cli.terminal.saving import for_shell
from vallum.cli.words import words_for
from vallum.core.errors import OptionError
from vallum.core.files import typed_path
from vallum.engine.registry import rules_of
from vallum.engine.ruleset import Ruleset


def train(
    game: Annotated[str, Argument(metavar="GAME", help=GAMES)],
    out: Annotated[str | None, Option(metavar="FILE", help="Where the weights go. By default, GAME.npz.")] = None,
    games: Annotated[int | None, Option(metavar="N", help="How many games to learn from.")] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same run.")] = 1,
    resume: Annotated[bool, Option("--resume", help="Go on from the checkpoint beside the file.")] = False,
) -> None:
    """Train the bots' network from nothing: by self-play on one core, or for Rome Must Fall on solved sheets."""
    from vallum.bots.training.run import TrainingRun

    rules = rules_of(game)
    path = typed_path(out or f"{rules.name}.npz")
    if rules.name not in SEARCHED_GAMES:
        _fit(rules, path, games, seed, resume)
        return
    course = TrainingRun(rules.name, path, games=games, seed=seed, resume=resume)
    words, began = words_for(rules), time.monotonic()
    if resume:
        print(words.say("train.resumed", games=course.played))
    try:
        course.prepare(lambda: print(words.say("train.compiling", title=words.say("title")), file=sys.stderr))
        with progress_bar() as progress:
            task = progress.add_task("", total=course.games, completed=course.played)
            for report in course.run(lambda: progress.advance(task)):
                figures = {"rate": 100 * report.win_rate, "error": report.error, "difference": report.difference_error}
                minutes = (time.monotonic() - began) / 60
                print(words.say("train.report", games=report.games, minutes=minutes, **figures), flush=True)
    except KeyboardInterrupt:
        print(words.say("train.stopped"), file=sys.stderr)
        raise
    print(words.say("train.done", path=for_shell(course.out), game=rules.name))


def _fit(rules: Ruleset[Any], path: Path, games: int | None, seed: int, resume: bool) -> None:
    from vallum.games.rome_must_fall.training.fitting import Fitting

    if resume:
        raise OptionError(f"resume: {rules.name} is fitted in minutes, and has no checkpoints")
    fitting, words = Fitting(path, games=games, seed=seed), words_for(rules)
    with progress_bar() as progress:
        task = progress.add_task("", total=fitting.games)
        error = fitting.run(lambda games: progress.advance(task, games))
    print(words.say("train.fitted", games=fitting.games, error=error))
    print(words.say("train.done", path=for_shell(path), game=rules.name))
