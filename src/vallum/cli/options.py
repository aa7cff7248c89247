"""The options that several commands take. Those of a new game follow from what the games declare."""

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Annotated, Any

from typer import Option

from vallum.engine.options import COMMON_OPTIONS, Options, OptionSpec, split_roles
from vallum.engine.registry import base_games, every_option, spec_of, specs

GAMES = "{} or {}.".format(", ".join(base_games()[:-1]), base_games()[-1])

Seed = Annotated[int | None, Option(metavar="N", help="The same seed gives the same deal.")]
Workers = Annotated[int | None, Option(metavar="N", help="How many cores to use. By default, all.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def help_of(name: str) -> str:
    """What each game has to say of an option, or else what is true of all."""
    titles: dict[str, list[str]] = {}
    for spec in specs():
        inherited = spec_of(spec.variant_of).options if spec.variant_of else ()
        for option in spec.options:
            if option.name == name and option not in (*inherited, *COMMON_OPTIONS.values()):
                titles.setdefault(option.help, []).append(spec.title)
    return " ".join(f"{' and '.join(games)}: {said}" for said, games in titles.items()) or COMMON_OPTIONS[name].help


def _flag(option: OptionSpec) -> inspect.Parameter:
    flag = Option(f"--{option.key}", metavar=option.metavar, help=help_of(option.name))
    kind = {"switch": bool, "number": int | None}.get(option.kind, str | None)
    default = False if option.kind == "switch" else None
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, flag]
    )


def with_game_flags(command: Callable[..., None]) -> Callable[..., None]:
    """In place of a command's parameter `options`, a flag for each option of a game that it does not take itself."""
    parameters = inspect.signature(command).parameters
    if "options" not in parameters:
        return command
    added = [option for name, option in every_option().items() if name not in parameters]

    @wraps(command)
    def with_flags(**arguments: Any) -> None:
        values = {}
        for option in added:
            value = arguments.pop(option.name)
            values[option.name] = split_roles(value) if option.kind == "names" and value is not None else value
        command(options=Options.of(**values), **arguments)

    return with_parameters(with_flags, "options", map(_flag, added))


def with_parameters(wrapper: Callable[..., None], name: str, added: Iterable[inspect.Parameter]) -> Callable[..., None]:
    """Give a wrapper the signature of the command that it wraps, with these in place of the parameter of that name."""
    flags = [
        flag.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for parameter in inspect.signature(wrapper).parameters.values()
        for flag in (added if parameter.name == name else [parameter])
    ]
    vars(wrapper)["__signature__"] = inspect.Signature(flags)
    wrapper.__annotations__ = {flag.name: flag.annotation for flag in flags}
    return wrapper
