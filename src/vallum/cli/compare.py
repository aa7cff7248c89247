"""`vallum compare`."""

import json
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from typer import Argument, Option

from vallum.cli.options import GAMES, Json, Workers
from vallum.cli.runs import BOTS, Records, Resume, Rows, RunSeed, Scheduler, Suite, running
from vallum.cli.words import words_for
from vallum.core.errors import OptionError
from vallum.engine.registry import is_game, rules_of
from vallum.i18n.catalogue import Catalogue
from vallum.lab.compare import USUAL_BOT, USUAL_GAME, USUAL_GAMES, run_comparison, stronger
from vallum.lab.results import Comparison, SideResult, setting_of
from vallum.lab.rows import Keeping
from vallum.lab.settings import Deals, labels

SIDES = (
    "Two sides or more. Each is a bot, a change such as hand-limit=6 or blank=airlift, several of those in "
    "quotation marks, or usual."
)


def _points(side: SideResult) -> dict[str, float]:
    return {name: 100 * getattr(side, name) for name in ("difference", "low", "high")}


def _sides(sides: Sequence[SideResult], words: Catalogue) -> Iterator[str]:
    is_one_bot = len({(side.bot, side.bot_version) for side in sides}) == 1
    for side in sides:
        name = side.label
        if not is_one_bot:
            name += f" {side.bot_version}" if name == side.bot else f" ({side.bot} {side.bot_version})"
        key = "compare.side" if len(sides) == 2 else "compare.one-of-many"
        yield words.say(key, side=side.side.upper(), win_rate=side.win_rate, name=name, won_alone=side.won_alone)
    if is_one_bot:
        yield words.say("compare.played-by", bot=sides[0].bot, bot_version=sides[0].bot_version)


def _differences(result: Comparison, words: Catalogue) -> Iterator[str]:
    count = len(result.sides)
    firsts = result.settings[::count]
    names = labels([*map(setting_of, firsts)])
    for place, side in enumerate(result.sides[1:], start=1):
        yield words.say("compare.difference", side=side.side.upper(), **_points(side))
        for name, first, each in zip(names, firsts, result.settings[place::count], strict=True) if names[1:] else ():
            rates = {"first": first.win_rate, "win_rate": each.win_rate}
            yield words.say("compare.in-setting", name=name.ljust(max(map(len, names))), **rates, **_points(each))


def _verdict(result: Comparison, words: Catalogue) -> Iterator[str]:
    if len(result.sides) == 2 and all(side.label == side.bot for side in result.sides):
        key = "undecided" if not result.stronger else "stopped" if result.stopped_early else "stronger"
        yield words.say(f"compare.{key}", side=(result.stronger or "").upper())
        return
    keys = {side.side: {"a": "ahead-of", None: "not-apart"}.get(stronger(side), "behind") for side in result.sides[1:]}
    for key in ("ahead-of", "behind", "not-apart"):
        if letters := [letter.upper() for letter in keys if keys[letter] == key]:
            yield words.say(f"compare.{key}", sides=", ".join(letters))
    if result.stopped_early:
        yield words.say("compare.all-plain")


def _lines(result: Comparison) -> Iterator[str]:
    words = words_for(rules_of(result.game))
    facts = {name: getattr(result, name) for name in ("games", "seed", "version", "rules")}
    yield words.say("compare.heading", title=words.say("title"), **facts)
    yield from _sides(result.sides, words)
    yield from _differences(result, words)
    yield from _verdict(result, words)


def _as_json(result: Comparison) -> dict[str, Any]:
    facts = {name: value for name, value in vars(result).items() if name != "rows"}
    tables = {name: [*map(vars, facts[name])] for name in ("sides", "settings")}
    of_bot = ("bot", "bot_version", "wins", "won_alone", "win_rate")
    return facts | tables | {side.side: {name: getattr(side, name) for name in of_bot} for side in result.sides[:2]}


def compare(
    names: Annotated[list[str], Argument(metavar="[GAME] A B...", help=SIDES)],
    game: Annotated[str | None, Option(metavar="GAME", help=f"{GAMES} The default is {USUAL_GAME}.")] = None,
    bot: Annotated[str, Option(metavar="NAME", help=f"For the sides that name none: {BOTS}")] = USUAL_BOT,
    games: Annotated[
        int | None, Option(metavar="N", help=f"At most, in each setting. The default is {USUAL_GAMES}.")
    ] = None,
    no_stop: Annotated[bool, Option("--no-stop", help="Play them all, even once the result is plain.")] = False,
    *,
    swept: dict[str, Any],
    seed: RunSeed = None,
    suite: Suite = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    weights: Annotated[str | None, Option(metavar="FILE", help="For A's bot, from `vallum train`.")] = None,
    rows: Rows = None,
    resume: Resume = False,
    records: Records = None,
    as_json: Json = False,
) -> None:
    """Play the same deals with different bots or rules, and say which win more."""
    sides, games_named = ([name for name in names if is_game(name) == wanted] for wanted in (False, True))
    if len(games_named) + (game is not None) > 1:
        raise OptionError("give at most one game, such as: vallum compare pandemic expert casual")
    deals, keeping = Deals(next(iter(games_named), game), swept, games, seed, suite), Keeping(rows, resume, records)
    with running(workers, scheduler) as run:
        result = run_comparison(deals, sides, bot, weights, run, keeping, stops_early=not no_stop)
    print(json.dumps(_as_json(result)) if as_json else "\n".join(_lines(result)))
