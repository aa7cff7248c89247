"""`vallum train`."""

import sys
import time
from typing import Annotated

from typer import Argument, Option

from vallum.cli.progress import progress_bar
from vallum.cli.saving import for_shell
from vallum.cli.words import words_for
from vallum.core.files import typed_path
from vallum.games import rules_of


def train(
    game: Annotated[str, Argument(metavar="GAME", help="fall-of-rome or pandemic.")],
    out: Annotated[str | None, Option(metavar="FILE", help="Where the weights go. By default, GAME.npz.")] = None,
    games: Annotated[int | None, Option(metavar="N", help="By default, as many as made the shipped weights.")] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same run.")] = 1,
    resume: Annotated[bool, Option("--resume", help="Go on from the checkpoint beside the file.")] = False,
) -> None:
    """Train the bots' network from nothing, by self-play on one core."""
    from vallum.lab.training.course import Course

    rules = rules_of(game)
    course = Course(rules.name, typed_path(out or f"{rules.name}.npz"), games=games, seed=seed, resume=resume)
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
