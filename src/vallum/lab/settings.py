"""The settings of a run: one, a sweep of several, or a named suite."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from vallum.core.errors import OptionError
from vallum.engine.chance import check_seed
from vallum.engine.match import Match
from vallum.engine.options import NO_NAMES, Options, read_count, read_name
from vallum.engine.registry import rules_of, suggesting_variants
from vallum.engine.ruleset import Ruleset
from vallum.engine.starting import from_options
from vallum.i18n.quoting import quoted
from vallum.i18n.vocabulary import Vocabulary
from vallum.lab.positions import Start, label_of
from vallum.lab.sweeps import Values, combinations, game_options, known_options, rules_with, usual_players

MOST_GAMES = 10**12
ALWAYS_DESCRIBED = ("difficulty", "players", "team")

# Published tables rest on these deals, so they never change. Others would get another name.
SUITES = Vocabulary("suite", ["v1"])
SUITE_SEED = 20261225
SUITE_GAMES = 500
SUITE_LEVELS = 3


@dataclass(frozen=True)
class Setting:
    """How some games are set up, and their numbers in the run that has this seed."""

    game: str
    options: Options
    seed: int
    numbers: range
    bots_vary: bool = True
    """Whether a bot's own seed differs from game to game, or is 0."""
    start: Start | None = None
    private_hands: bool = False
    blank: tuple[str, ...] = ()
    described: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """As the columns of a table."""

    def new_game(self, seed: int) -> Match:
        """It is manual until it is started."""
        return self.start.game(seed) if self.start else from_options(self.game, self.options, seed)

    def facts(self) -> str:
        """Settings that have the same are the same."""
        start = self.start and self.start.record
        given = [self.game, self.options.given(), self.seed, str(self.numbers), start, self.private_hands, self.blank]
        return json.dumps(given, sort_keys=True)


@dataclass(frozen=True)
class Draft:
    """A setting that the rules have yet to check, and that each side of a comparison may change."""

    game: str | None
    values: Values
    seed: int
    numbers: range
    is_of_suite: bool = False

    def setting(self) -> Setting:
        rules, values = rules_with(self.game, self.values), self.values
        start, private_hands = values.get("position"), values.get("private_hands", False)
        if not isinstance(private_hands, bool):
            raise OptionError(f"private-hands: must be True or False, not {quoted(private_hands)}")
        if private_hands and not rules.spec.has_private_hands:
            raise OptionError(f"private-hands: the hands of {rules.name} are not private")
        options = Options() if start else _checked(rules, game_options(values))
        if self.is_of_suite and values.keys() == {"players", "difficulty"}:  # as the keys of its stored rows have them
            options = game_options(values)
        blank, described = tuple(values.get("blank", ())), _described(rules, options, values)
        return Setting(
            rules.name, options, self.seed, self.numbers, not self.is_of_suite, start, private_hands, blank, described
        )


def _checked(rules: Ruleset[Any], options: Options) -> Options:
    """With any file as its data."""
    with suggesting_variants(rules.spec, lambda variant: variant.set_up(options)):
        checked, known = rules.set_up(options)[1], rules.roles_for(None)
    return replace(checked, roles=options.roles and [role and known[known.read(role)] for role in options.roles])


def _described(rules: Ruleset[Any], options: Options, values: Values) -> dict[str, Any]:
    players, roles, start = options.players or 1, options.roles, values.get("position")
    if start:
        state = start.game().state
        players, roles = 1 if getattr(state, "solitaire", 0) else rules.seat_count(state), rules.roles(state)
    cells = {"difficulty": options.difficulty, "players": players, "team": "+".join(filter(None, roles or ()))}
    # The rules forget a value that is the usual one, but a table should show it.
    checked = options.given()
    for name, option in known_options().items():
        if name in (*cells, "roles") or (value := checked.get(name, values.get(name))) is None:
            continue
        if option.kind == "file":
            value = value.label if name == "position" else label_of(values[name], json.dumps(checked.get(name)))
        cells[name] = ("+".join(value) or NO_NAMES) if isinstance(value, list | tuple) else value
    return cells


def with_same_columns(settings: Sequence[Setting]) -> list[Setting]:
    """An option that only some were given is off, or empty, in the others."""
    used = {name for setting in settings for name in setting.described}
    unset = {name: False if each.kind == "switch" else None for name, each in known_options().items() if name in used}
    columns = dict.fromkeys(ALWAYS_DESCRIBED) | unset
    return [replace(setting, described=columns | dict(setting.described)) for setting in settings]


def _suite(game: str | None, name: str) -> list[Draft]:
    """500 deals at each of the first three difficulties, with drawn roles, and the player counts in turn."""
    read_name("suite", SUITES, name)
    counts = usual_players(rules := rules_with(game, {}))
    return [
        Draft(
            game,
            {"players": players, "difficulty": difficulty},
            SUITE_SEED + level,
            range(place, SUITE_GAMES, len(counts)),
            is_of_suite=True,
        )
        for level, difficulty in enumerate([*rules.difficulties.names.values()][:SUITE_LEVELS])
        for place, players in enumerate(counts)
    ]


@dataclass(frozen=True)
class Deals:
    """What a run was asked to play."""

    game: str | None
    options: Mapping[str, Any]
    games: int | None = None
    seed: int | None = None
    suite: str | None = None

    def drafts(self, usual_games: int) -> list[Draft]:
        """Every combination, each on the same seeds."""
        if self.suite is None:
            numbers = range(read_count("games", usual_games if self.games is None else self.games, 1, MOST_GAMES))
            seed = check_seed(0 if self.seed is None else self.seed)
            return [Draft(self.game, values, seed, numbers) for values in combinations(self.game, self.options)]
        given = (each for each in (*self.options.values(), self.games, self.seed) if each is not None)
        if any(each is not False for each in given):
            raise OptionError("suite: it fixes the games, their seed and all their options")
        return _suite(self.game, self.suite)


def sweep(deals: Deals, usual_games: int) -> list[Setting]:
    """Each setting once, however often it was asked for."""
    distinct: dict[str, Setting] = {}
    for setting in map(Draft.setting, deals.drafts(usual_games)):
        distinct.setdefault(setting.facts(), setting)
    return with_same_columns(list(distinct.values()))


def closeness_columns(settings: Iterable[Setting]) -> list[str]:
    examples = {setting.game: setting for setting in settings}
    names = (name for game, each in examples.items() for name in rules_of(game).closeness(each.new_game(0).state))
    return list(dict.fromkeys(names))


def labels(described: Sequence[Mapping[str, Any]]) -> list[str]:
    """By what differs between some settings."""

    def said(name: str, value: object) -> str:
        if name in ALWAYS_DESCRIBED:
            return f"{value} players" if name == "players" else str(value or "drawn roles" * (name == "team"))
        shown = ("yes" if value else "no") if isinstance(value, bool) else "as usual" if value is None else value
        return f"{name.replace('_', ' ')} {shown}"

    usual = "difficulty" if described[0]["difficulty"] else "players"  # a house rule may stand in for a difficulty
    varied = [name for name in described[0] if len({each[name] for each in described}) > 1] or [usual]
    return [", ".join(filter(None, (said(name, each[name]) for name in varied))) for each in described]
