"""The settings of a run: one, a sweep of several, or a named suite."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from vallum.core.errors import OptionError
from vallum.engine.chance import check_seed
from vallum.engine.options import Options, read_count, read_name, split_roles
from vallum.engine.registry import suggesting_variants
from vallum.engine.ruleset import Ruleset
from vallum.i18n.quoting import quoted
from vallum.i18n.vocabulary import Vocabulary, squash
from vallum.lab.jobs import Setting

MOST_GAMES = 10**12
MOST_SETTINGS = 2000

# Published tables rest on these deals, so they never change. Others would get another name.
SUITES = Vocabulary("suite", ["v1"])
SUITE_SEED = 20261225
SUITE_GAMES = 500
SUITE_LEVELS = 3


def usual_players(rules: Ruleset[Any]) -> Sequence[int]:
    return [count for count in rules.players if count > 1] or [1]


def suite(rules: Ruleset[Any], name: str) -> list[Setting]:
    """500 deals at each of the first three difficulties, with drawn roles, and the player counts in turn."""
    read_name("suite", SUITES, name)
    counts = usual_players(rules)
    return [
        Setting(
            Options(players, difficulty=difficulty), SUITE_SEED + level, range(place, SUITE_GAMES, len(counts)), False
        )
        for level, difficulty in enumerate([*rules.difficulties.names.values()][:SUITE_LEVELS])
        for place, players in enumerate(counts)
    ]


def _listed(option: str, typed: str | None, everything: Sequence[object]) -> Sequence[Any]:
    if typed is None or squash(typed) == "all":
        return [None] if typed is None else everything
    if not (values := re.findall(r"[^\s,;]+", typed)):
        raise OptionError(f"{option}: give a value, several with commas, or all")
    return list(dict.fromkeys(values))


def _count(typed: object) -> int | None:
    try:
        return None if typed is None else int(str(typed)[:20])
    except ValueError:
        raise OptionError(f"players: {quoted(typed)} is not a whole number") from None


def _teams(rules: Ruleset[Any], typed: Sequence[str], players: int | None) -> Iterator[Sequence[str | None] | None]:
    """`each` and `pairs` fill the first seats, and leave the others to be drawn."""
    if not typed:
        yield None
    for team in typed:
        if not (named := {"each": 1, "pairs": 2}.get(squash(team))):
            yield split_roles(team)
            continue
        if not rules.spec.takes("roles"):
            raise OptionError(f"roles: {rules.name} has no such option")
        seats = rules.seat_count(rules.set_up(Options(players))[0])
        roles = rules.roles_for(players).names.values()
        yield from ([*chosen, *[None] * (seats - named)] for chosen in itertools.combinations(roles, named))


def _checked(rules: Ruleset[Any], options: Options) -> Options:
    with suggesting_variants(rules.spec, lambda variant: variant.set_up(options)):
        return rules.set_up(options)[1]


def sweep(
    rules: Ruleset[Any],
    fixed: Options,
    players: str | None,
    difficulties: str | None,
    teams: Sequence[str],
    games: int,
    seed: int,
) -> list[Setting]:
    """Every combination, each on the same seeds. The options come out checked, with any file as its data."""
    numbers, settings = range(read_count("games", games, 1, MOST_GAMES)), []
    known = rules.roles_for(None)
    for difficulty in _listed("difficulty", difficulties, list(rules.difficulties_with(fixed).names.values())):
        for count in map(_count, _listed("players", players, usual_players(rules))):
            for team in _teams(rules, teams, count):
                options = _checked(rules, replace(fixed, players=count, roles=team, difficulty=difficulty))
                roles = team and [role and known[known.read(role)] for role in team]
                settings.append(Setting(replace(options, roles=roles), check_seed(seed), numbers))
                if len(settings) > MOST_SETTINGS:
                    raise OptionError(f"too many settings; the limit is {MOST_SETTINGS:,}")
    return [each for place, each in enumerate(settings) if each not in settings[:place]]


def described(setting: Setting) -> dict[str, Any]:
    options = setting.options
    team = "+".join(filter(None, options.roles or ()))
    return {"difficulty": options.difficulty, "players": options.players or 1, "team": team}
