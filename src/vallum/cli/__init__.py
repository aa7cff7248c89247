"""The `vallum` command: one file for each subcommand."""

import io
import os
import sys
from typing import Annotated

import typer

from vallum import __version__
from vallum.cli import compare, play, replay, review, serve, simulate, train
from vallum.core.errors import VallumError, printable
from vallum.games.rome_must_fall.commands import sheet, solve

BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]})
for _command in (
    serve.serve,
    play.play,
    replay.replay,
    review.review,
    simulate.simulate,
    compare.compare,
    solve.solve,
    train.train,
    sheet.sheet,
):
    app.command()(_command)


@app.callback(invoke_without_command=True)
def vallum(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """Play Pandemic, Pandemic: Fall of Rome and Rome Must Fall. Unofficial."""
    if version:
        print(f"vallum {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve()


def run(arguments: list[str]) -> int:
    """Run a command line, and give its exit status."""
    try:
        status = typer.main.get_command(app).main(arguments, prog_name="vallum", standalone_mode=False)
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
