"""What `simulate` and `compare` share: their options, and getting ready."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Annotated, Any

from typer import Option

from vallum.cli.options import help_of, with_parameters
from vallum.cli.progress import progress_bar
from vallum.cli.words import words_for
from vallum.core.errors import OptionError
from vallum.engine.options import OptionSpec, split_roles
from vallum.engine.registry import rules_of
from vallum.lab.pools import Running
from vallum.lab.sweeps import RUN_OPTIONS, known_options, option_named

BOTS = (
    "random, casual, expert, master, or your own: module:name. Parameters go in brackets, as in expert(width=4). "
    "Several with commas take a seat each."
)

RunSeed = Annotated[int | None, Option(metavar="N", help="The same seed gives the same games. The default is 0.")]
Suite = Annotated[str | None, Option(metavar="NAME", help="v1: fixed deals, in place of any options of the game.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler, whose workers play the games.")]
Rows = Annotated[str | None, Option(metavar="FILE", help="Write a row for each game: .csv, .tsv or .jsonl.")]
Resume = Annotated[bool, Option("--resume", help="Go on after the rows that are already there.")]
Records = Annotated[str | None, Option(metavar="DIR", help="Write each game's record there.")]
_Vary = Annotated[
    list[str] | None, Option("--vary", metavar="SWITCH", help="Play both without and with it. It may be repeated.")
]

_HELP = {
    "players": "One count, several with commas, or all.",
    "difficulty": "One level, several with commas, or all.",
    "roles": "A team, or each, or pairs. It may be repeated.",
}
_SEVERAL = {
    "number": " Or several with commas, or all.",
    "names": " It may be repeated.",
    "file": " It may be repeated.",
}


def _flag(option: OptionSpec) -> inspect.Parameter:
    said = (option.help if option.name in RUN_OPTIONS else help_of(option.name)) + _SEVERAL.get(option.kind, "")
    flag = Option(f"--{option.key}", metavar=option.metavar, help=_HELP.get(option.name, said))
    kind = {"switch": bool, "names": list[str] | None, "file": list[str] | None}.get(option.kind, str | None)
    default = False if option.kind == "switch" else None
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, flag]
    )


def with_sweeping_flags(command: Callable[..., None]) -> Callable[..., None]:
    """In place of a command's parameter `swept`, a flag for each option of a run, which may take several values."""
    parameters, options = inspect.signature(command).parameters, known_options()
    if "swept" not in parameters:
        return command

    @wraps(command)
    def with_flags(vary: list[str] | None, **arguments: Any) -> None:
        swept = {}
        for name, option in options.items():
            if (value := arguments.pop(name)) not in (None, False, [], ()):
                swept[name] = [*map(split_roles, value)] if option.kind == "names" else value
        for typed in (each for listed in vary or () for each in split_roles(listed)):
            if (option := option_named(typed, "vary")).kind != "switch":
                raise OptionError(f"vary: it takes a switch; give --{option.key} several values instead")
            swept[option.name] = [False, True]
        command(swept=swept, **arguments)

    vary = inspect.Parameter("vary", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=_Vary)
    return with_parameters(with_flags, "swept", [*map(_flag, options.values()), vary])


def _say_compiling(game: str) -> None:
    words = words_for(rules_of(game))
    print(words.say("simulate.compiling", title=words.say("title")), file=sys.stderr)


@contextmanager
def running(workers: int | None, scheduler: str | None) -> Iterator[Running]:
    """With a progress bar, which appears once all is compiled and solved."""
    with ExitStack() as stack:
        bars: list[Any] = []

        def show(done: int, total: int) -> None:
            if not bars:
                bars.append(stack.enter_context(progress_bar()))
                bars[0].add_task("")
            bars[0].update(bars[0].task_ids[0], completed=done, total=total)

        yield Running(workers, scheduler, show if sys.stderr.isatty() else None, _say_compiling)  # Rich is slow
