"""What was asked for, where each option may have several values, as every combination of single values."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias, cast

from vallum.core.errors import OptionError
from vallum.engine.match import Match
from vallum.engine.options import COMMON_OPTIONS, NO_NAMES, Options, OptionSpec, read_name, split_roles
from vallum.engine.registry import every_option, rules_for, rules_of, spec_of
from vallum.engine.ruleset import Ruleset
from vallum.engine.starting import from_options
from vallum.games.pandemic_family.rules.ruleset import CardGameRuleset
from vallum.i18n.quoting import quoted
from vallum.i18n.vocabulary import LONGEST_NAME, Vocabulary, squash
from vallum.lab.blanks import events_in_game
from vallum.lab.positions import read_start

MOST_SETTINGS = 2000
Values: TypeAlias = dict[str, Any]
"""One value for each option that is given."""

# These belong to a run. The rules know nothing of them.
RUN_OPTIONS = {
    "position": OptionSpec("position", "file", "Start every game from this position or saved game.", "FILE"),
    "private_hands": OptionSpec("private_hands", "switch", "Each seat's bot sees only its own hand."),
    "blank": OptionSpec("blank", "names", "Events that nobody plays, or each, all or none.", "A,B"),
}
# Which values these have depends on the others.
_DEPENDENT = ("difficulty", "players", "roles", "blank")
_SWITCH = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def known_options() -> dict[str, OptionSpec]:
    return every_option() | RUN_OPTIONS


def option_named(typed: object, place: str) -> OptionSpec:
    known = known_options()
    names = Vocabulary("option", [option.key for option in known.values()])
    return list(known.values())[read_name(place, names, typed)]


def usual_players(rules: Ruleset[Any]) -> Sequence[int]:
    return [count for count in rules.players if count > 1] or [1]


def game_options(values: Mapping[str, Any]) -> Options:
    return Options.of(**{name: value for name, value in values.items() if name not in RUN_OPTIONS})


def rules_with(game: str | None, values: Mapping[str, Any]) -> Ruleset[Any]:
    if (start := values.get("position")) is None:
        if game is None:
            raise OptionError("give a game, or a position")
        return rules_for(game, game_options(values))
    rules: Ruleset[Any] = start.game().rules
    if game is not None and spec_of(game).name not in (rules.name, rules.spec.base_name):
        raise OptionError(f"position: it is of {rules.name}, not of {rules_of(game).name}")
    if given := game_options(values).given():
        raise OptionError(f"{next(iter(given)).replace('_', '-')}: a position has its own options, so change it there")
    return rules


def _word(value: object) -> str:
    return squash(value[:LONGEST_NAME]) if isinstance(value, str) else ""


def _several(typed: object) -> list[Any] | None:
    """The values of a list, a range or an array."""
    if isinstance(typed, str | bytes | Mapping | PathLike) or not isinstance(typed, Iterable):
        return None
    return list(itertools.islice(typed, MOST_SETTINGS + 1))


def _single(option: OptionSpec, value: Any) -> object:
    value = value.item() if hasattr(value, "item") else value  # as from NumPy
    if isinstance(value, str) and option.kind == "switch":
        if _word(value) not in _SWITCH:
            raise OptionError(f"{option.key}: must be yes or no, not {quoted(value)}")
        return _SWITCH[_word(value)]
    if isinstance(value, str) and option.kind == "number":
        try:
            return int(value[:20])
        except ValueError:
            raise OptionError(f"{option.key}: {quoted(value)} is not a whole number") from None
    return read_start(value) if option.name == "position" and value is not None else value


def _listed(option: OptionSpec, typed: object, everything: Iterable[object] | None = None) -> list[Any]:
    """A list of names is one value, so several of those are a list of lists."""
    values = _several(typed)
    if option.kind == "names":
        if values is None or not any(_several(each) is not None for each in values):
            values = [typed if values is None else values]
        return [split_roles(each) if isinstance(each, str) else _several(each) or each for each in values]
    if values is None and isinstance(typed, str) and option.kind != "file":
        if option.kind == "switch":
            everything = (False, True)
        if _word(typed) == "all" and (everything := everything or option.within):
            return list(everything)
        values = list(dict.fromkeys(re.findall(r"[^\s,;]+", typed)))
    if values == []:
        raise OptionError(f"{option.key}: give a value, several with commas, or all")
    return [_single(option, each) for each in values or [typed]]


def _keyword(names: object) -> str:
    return _word(names[0]) if isinstance(names, list) and len(names) == 1 else ""


def _teams(rules: Ruleset[Any], typed: object, players: int | None) -> Iterator[object]:
    """`each` and `pairs` fill the first seats, and leave the others to be drawn."""
    for team in _listed(COMMON_OPTIONS["roles"], typed):
        if not (named := {"each": 1, "pairs": 2}.get(_keyword(team))):
            yield team
            continue
        if not rules.spec.takes("roles"):
            raise OptionError(f"roles: {rules.name} has no such option")
        seats = rules.seat_count(rules.set_up(Options(players))[0])
        roles = rules.roles_for(players).names.values()
        yield from ([*chosen, *[None] * (seats - named)] for chosen in itertools.combinations(roles, named))


def _blanks(rules: Ruleset[Any], typed: object, values: Values) -> Iterator[list[str] | None]:
    if typed is None:
        yield None
        return
    if not rules.spec.has_cards:
        raise OptionError(f"blank: {rules.name} has no Events")
    start, event = values.get("position"), cast(CardGameRuleset[Any], rules).words.event
    game: Match = start.game() if start else from_options(rules.name, game_options(values), 0)
    present = event.listed(events_in_game(game))
    listed = game.position().get("events", present)  # beyond which a role may have a deck of its own
    in_deck = [name for name in present if name in listed]
    for names in _listed(RUN_OPTIONS["blank"], typed):
        keyword = _keyword(names)
        if (keyword == "each" and not in_deck) or (keyword == "all" and not present):
            raise OptionError("blank: this game has no Events")
        if keyword in ("each", "all", NO_NAMES):
            yield from [[name] for name in in_deck] if keyword == "each" else [present if keyword == "all" else []]
            continue
        chosen = {event[read_name("blank", event, name)] for name in (names if isinstance(names, list) else [names])}
        if absent := chosen.difference(present):
            raise OptionError(f"blank: {min(absent)} is not in this game")
        yield [name for name in present if name in chosen]


def _with_dependent(game: str | None, asked: Mapping[str, Any], fixed: Values) -> Iterator[Values]:
    rules = rules_with(game, fixed)
    levels = rules.difficulties_with(game_options(fixed)).names.values()
    for difficulty in _listed(COMMON_OPTIONS["difficulty"], asked.get("difficulty"), levels):
        for players in _listed(COMMON_OPTIONS["players"], asked.get("players"), usual_players(rules)):
            for roles in _teams(rules, asked.get("roles"), players):
                values = fixed | {"difficulty": difficulty, "players": players, "roles": roles}
                for blank in _blanks(rules, asked.get("blank"), values):
                    yield {name: value for name, value in (values | {"blank": blank}).items() if value is not None}


def combinations(game: str | None, asked: Mapping[str, Any]) -> list[Values]:
    """The game may be left out if there is a position. The rules have yet to check the values."""
    known = known_options()
    asked = {name if name in known else option_named(name, "option").name: value for name, value in asked.items()}
    free = {name: _listed(known[name], value) for name, value in asked.items() if name not in _DEPENDENT}
    every = (
        values
        for chosen in itertools.product(*free.values())
        for values in _with_dependent(game, asked, dict(zip(free, chosen, strict=True)))
    )
    if len(found := list(itertools.islice(every, MOST_SETTINGS + 1))) > MOST_SETTINGS:
        raise OptionError(f"too many settings; the limit is {MOST_SETTINGS:,}")
    return found
