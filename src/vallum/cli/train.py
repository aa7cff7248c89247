"""`vallum train`."""

import sys
import time
from typing import Annotated

from typer import Argument, Option

from vallum.cli.options import GAMES
from vallum.cli.progress import progress_bar
from vallum.cli.terminal.saving import for_shell
from vallum.cli.words import words_for
from vallum.core.errors import OptionError
from vallum.core.files import typed_path
from vallum.engine.registry import rules_of


def train(
    game: Annotated[str, Argument(metavar="GAME", help=GAMES)],
    out: Annotated[str | None, Option(metavar="FILE", help="Where the weights go. By default, GAME.npz.")] = None,
    games: Annotated[int | None, Option(metavar="N", help="How many games to learn from.")] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same run.")] = 1,
    start: Annotated[str | None, Option(metavar="FILE", help="Weights to go on from, in place of nothing.")] = None,
    resume: Annotated[bool, Option("--resume", help="Go on from the checkpoint beside the file.")] = False,
) -> None:
    """Train the bots' network: by self-play on one core, or from a game's solver."""
    from vallum.bots.training.run import TrainingRun

    rules = rules_of(game)
    path = typed_path(out or f"{rules.name}.npz")
    if own := rules.spec.load("training"):
        if start is not None:
            raise OptionError(f"start: {rules.name} is fitted in minutes, from nothing")
        own(rules, path, games, seed, resume)
        return
    if not rules.spec.has_search:
        raise OptionError(f"game: {rules.name} has no network to train")
    first = None if start is None else typed_path(start)
    course = TrainingRun(rules.name, path, games=games, seed=seed, resume=resume, start=first)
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
