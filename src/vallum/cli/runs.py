"""What `simulate` and `compare` share: their options, and getting ready."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

from typer import Option

from vallum.bots import read_bot
from vallum.cli.progress import progress_bar
from vallum.cli.words import words_for
from vallum.core.errors import OptionError
from vallum.core.files import typed_path
from vallum.engine.options import Options, read_workers
from vallum.engine.registry import rules_of
from vallum.engine.ruleset import Ruleset
from vallum.lab.jobs import Job, Player, Setting
from vallum.lab.pools import Pool, open_pool
from vallum.lab.settings import suite, sweep

BOTS = "random, casual, expert, master, or your own: module:name."

PlayerCounts = Annotated[str | None, Option(metavar="N", help="One count, several with commas, or all.")]
Difficulties = Annotated[str | None, Option(metavar="LEVEL", help="One level, several with commas, or all.")]
Teams = Annotated[list[str] | None, Option(metavar="A,B", help="A team, or each, or pairs. It may be repeated.")]
RunSeed = Annotated[int | None, Option(metavar="N", help="The same seed gives the same games. The default is 0.")]
Suite = Annotated[str | None, Option(metavar="NAME", help="v1: fixed deals, in place of any options of the game.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler, whose workers play the games.")]


def read_player(game: str, bot: str, weights: str | None) -> Player:
    player = Player(read_bot(bot, weights), weights and str(typed_path(weights)))
    player.version(game)  # which loads it
    return player


def read_settings(
    rules: Ruleset[Any],
    suite_name: str | None,
    fixed: Options,
    swept: tuple[str | None, str | None, list[str] | None],
    games: int | None,
    seed: int | None,
    usual_games: int,
) -> list[Setting]:
    if suite_name is None:
        return sweep(
            rules, fixed, swept[0], swept[1], swept[2] or (), usual_games if games is None else games, seed or 0
        )
    if any(swept) or fixed.given() or (games, seed) != (None, None):
        raise OptionError("suite: it fixes the games, their seed and all their options")
    return suite(rules, suite_name)


@contextmanager
def running(
    samples: Sequence[Job], games: int, workers: int | None, scheduler: str | None
) -> Iterator[tuple[Pool, Callable[[int], None]]]:
    """A pool that has compiled and solved what it needs, and the way to advance a progress bar."""
    rules, cores = rules_of(samples[0].game), read_workers(workers)
    words = words_for(rules)
    if scheduler is None and rules.spec.has_solver and any(job.player.bot == "master" for job in samples):
        rules.spec.load("solver")(rules.set_up(samples[0].setting.options)[0], cores)
    notice = words.say("simulate.compiling", title=words.say("title"))
    with open_pool(cores, scheduler, samples, lambda: print(notice, file=sys.stderr)) as pool:
        if not sys.stderr.isatty():  # Rich is slow to import
            yield pool, lambda games: None
            return
        with progress_bar() as progress:
            task = progress.add_task("", total=games)
            yield pool, lambda games: progress.advance(task, games)
