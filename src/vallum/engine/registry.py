"""The games that there are. Generic code asks here, and never names one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from vallum.core.causes import CORE, allowed_by, place_of
from vallum.core.errors import OptionError, PositionError
from vallum.engine.options import COMMON_OPTIONS, Options, OptionSpec, read_name
from vallum.engine.ruleset import Ruleset
from vallum.engine.spec import GameSpec
from vallum.i18n.vocabulary import Vocabulary, squash

_SPECS: dict[str, GameSpec] = {}


def register(spec: GameSpec) -> None:
    if spec.name in _SPECS and vars(_SPECS[spec.name]) == vars(spec):
        return  # a child process was given a copy, and has now imported a package that registers itself
    if is_game(spec.name):
        raise ValueError(CORE.message("registry.twice", typed=spec.name))
    known = every_option()
    for option in spec.options:  # they share one flag, and one header of records
        if known.get(option.name, option).kind != option.kind:
            raise ValueError(CORE.message("registry.other-kind", typed=option.name))
    _SPECS[spec.name] = spec


def unregister(spec: GameSpec) -> None:
    del _SPECS[spec.name]


def registrations() -> Callable[[], None]:
    """A call that can be pickled, and that registers in another process all that is registered in this one."""
    return partial(_adopt, dict(_SPECS))


def _adopt(registered: dict[str, GameSpec]) -> None:
    for name, spec in registered.items():
        _SPECS.setdefault(name, spec)


def specs() -> list[GameSpec]:
    """Games and variants, in the order in which they were registered."""
    return list(_SPECS.values())


def base_games() -> list[str]:
    """Those that people choose among, before any options."""
    return [spec.name for spec in specs() if not spec.variant_of]


def variants_of(name: str) -> list[GameSpec]:
    return [spec for spec in specs() if spec.variant_of == name]


def game_names() -> list[str]:
    return list(_SPECS)


def searched_games() -> list[str]:
    return [spec.name for spec in specs() if spec.has_search]


def is_game(typed: str) -> bool:
    return squash(typed) in map(squash, _SPECS)


def spec_of(name: object) -> GameSpec:
    """The name may be spelled as people type it."""
    if isinstance(name, str) and name in _SPECS:
        return _SPECS[name]
    return specs()[read_name("game", Vocabulary("game", game_names()), name)]


def rules_of(name: object) -> Ruleset[Any]:
    rules: Ruleset[Any] = spec_of(name).load("rules")
    return rules


def spec_for(name: object, options: Options) -> GameSpec:
    """The game, or its variant that the options select."""
    spec = spec_of(name)
    chosen = (each for each in variants_of(spec.name) if any(map(options.own.get, each.chosen_by)))
    return next(chosen, spec)


def rules_for(name: object, options: Options) -> Ruleset[Any]:
    return rules_of(spec_for(name, options).name)


@contextmanager
def suggesting_variants(spec: GameSpec, attempt: Callable[[Ruleset[Any]], object]) -> Iterator[None]:
    """If a game refuses something that one of its variants accepts, add that variant's switch to the error."""
    try:
        yield
    except (OptionError, PositionError) as problem:
        for variant in variants_of(spec.name) if place_of(problem) else ():
            try:
                attempt(rules_of(variant.name))
            except (OptionError, PositionError):
                continue
            raise type(problem)(allowed_by(variant.chosen_by[0], problem)) from None
        raise


def every_option() -> dict[str, OptionSpec]:
    """The common options, then those of any game, by name."""
    own = {option.name: option for spec in specs() for option in spec.options}
    return COMMON_OPTIONS | own | COMMON_OPTIONS
