"""The options that several commands take."""

from typing import Annotated

from typer import Option

from vallum.engine.options import Options, split_roles

GAMES = "fall-of-rome, pandemic or rome-must-fall."

Players = Annotated[int | None, Option(metavar="N", help="Pandemic: 2 to 4. Fall of Rome: 1 to 5. The default is 2.")]
Roles = Annotated[str | None, Option(metavar="A,B", help="One role for each seat. By default they are drawn.")]
Difficulty = Annotated[
    str | None,
    Option(
        metavar="LEVEL",
        help="introductory, standard, heroic; with --caput-mundi, legendary. Rome Must Fall: easy, normal or hard.",
    ),
]
First = Annotated[str | None, Option(metavar="SEAT", help="The seat that starts, such as p2.")]
CaputMundi = Annotated[
    bool, Option("--caput-mundi", help="Fall of Rome: no legion enters Roma, and barbarians there add Decline.")
]
Sheet = Annotated[str | None, Option(metavar="FILE", help="Rome Must Fall: a sheet of your own.")]
Seed = Annotated[int | None, Option(metavar="N", help="The same seed gives the same deal.")]
Workers = Annotated[int | None, Option(metavar="N", help="How many cores to use. By default, all.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def game_options(
    players: int | None,
    roles: str | None,
    difficulty: str | None,
    first: str | None,
    caput_mundi: bool,
    sheet: str | None,
) -> Options:
    names = None if roles is None else split_roles(roles)
    return Options(players, names, difficulty, first, caput_mundi, sheet)
