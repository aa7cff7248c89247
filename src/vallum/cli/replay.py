"""`vallum replay`."""

import json
from typing import Annotated

from typer import Argument

from vallum.cli.options import Json
from vallum.cli.terminal.boards import board_of
from vallum.cli.terminal.narration import transcript
from vallum.engine.starting import load


def replay(file: Annotated[str, Argument(metavar="FILE", help="A saved game.")], as_json: Json = False) -> None:
    """Tell a saved game move by move, and show its final position."""
    game = load(file, manual=True)
    if as_json:
        print(json.dumps(game.position()))
    else:
        print(*transcript(game), "", *board_of(game).draw(game.position()), "", game.prompt, sep="\n")
