"""The `vallum` command: one file for each subcommand."""

import io
import os
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from vallum import __version__
from vallum.cli import analyse, compare, play, replay, review, serve, simulate, train
from vallum.cli.options import with_game_flags
from vallum.cli.runs import with_sweeping_flags
from vallum.core.errors import VallumError
from vallum.engine.registry import specs
from vallum.i18n.quoting import printable

BAD_INPUT = 2
INTERRUPTED = 130

_COMMANDS: tuple[Callable[..., None], ...] = (
    serve.serve,
    play.play,
    replay.replay,
    review.review,
    analyse.analyse,
    simulate.simulate,
    compare.compare,
    train.train,
)


def vallum(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """Play Pandemic, Pandemic: Fall of Rome and Rome Must Fall. Unofficial."""
    if version:
        print(f"vallum {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()


def _app() -> typer.Typer:
    """With the flags and the subcommands of the games that are registered now."""
    settings = {"help_option_names": ["-h", "--help"]}
    app = typer.Typer(add_completion=False, rich_markup_mode=None, context_settings=settings)
    app.callback(invoke_without_command=True)(vallum)
    for command in (*_COMMANDS, *(own for spec in specs() for own in spec.load("commands", ()))):
        app.command()(with_game_flags(with_sweeping_flags(command)))
    return app


def run(arguments: list[str]) -> int:
    """Run a command line, and give its exit status."""
    try:
        status = typer.main.get_command(_app()).main(arguments, prog_name="vallum", standalone_mode=False)
        sys.stdout.flush()
    except VallumError as problem:
        print(f"vallum: {problem}", file=sys.stderr)
        return BAD_INPUT
    except typer.TyperException as problem:
        print(f"vallum: {printable(problem.format_message()[:500])}", file=sys.stderr)
        return BAD_INPUT
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 1
    return status if isinstance(status, int) else 0


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(run(sys.argv[1:]))
