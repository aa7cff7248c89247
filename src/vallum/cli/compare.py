"""`vallum compare`."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from typer import Argument, Option

from vallum.cli.options import GAMES, Json, Workers
from vallum.cli.runs import (
    BOTS,
    Difficulties,
    PlayerCounts,
    RunSeed,
    Scheduler,
    Suite,
    Teams,
    read_player,
    read_settings,
    running,
)
from vallum.cli.words import words_for
from vallum.core.errors import OptionError
from vallum.engine.options import Options
from vallum.engine.registry import is_game, rules_for
from vallum.i18n.catalogue import Catalogue
from vallum.lab.compare import Comparison

USUAL_GAMES = 2000


def _lines(results: dict[str, Any], words: Catalogue) -> Iterator[str]:
    yield words.say(
        "compare.heading",
        title=words.say("title"),
        **{key: results[key] for key in ("games", "seed", "version", "rules")},
    )
    for side in "ab":
        yield words.say("compare.side", side=side.upper(), **results[side])
    difference, low, high = (100 * share for share in (results["difference"], *results["interval"]))
    yield words.say("compare.difference", difference=difference, low=low, high=high)
    stronger, verdict = results["stronger"], "stopped" if results["stopped_early"] else "stronger"
    yield words.say(f"compare.{verdict}", side=stronger.upper()) if stronger else words.say("compare.undecided")


def compare(
    names: Annotated[list[str], Argument(metavar="[GAME] A B", help=f"Two bots: {BOTS}")],
    game: Annotated[str | None, Option(metavar="GAME", help=f"{GAMES} The default is pandemic.")] = None,
    games: Annotated[
        int | None, Option(metavar="N", help=f"At most, in each setting. The default is {USUAL_GAMES}.")
    ] = None,
    no_stop: Annotated[bool, Option("--no-stop", help="Play them all, even once the result is plain.")] = False,
    players: PlayerCounts = None,
    roles: Teams = None,
    difficulty: Difficulties = None,
    *,
    options: Options,
    seed: RunSeed = None,
    suite: Suite = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    weights: Annotated[str | None, Option(metavar="FILE", help="For A, from `vallum train`.")] = None,
    as_json: Json = False,
) -> None:
    """Have two bots play the same deals, and say which is stronger."""
    bots, games_named = ([name for name in names if is_game(name) == wanted] for wanted in (False, True))
    if len(bots) != 2 or len(games_named) + (game is not None) > 1:
        raise OptionError("give two bots and at most one game, such as: vallum compare pandemic expert casual")
    rules = rules_for(next(iter(games_named), "pandemic" if game is None else game), options)
    settings = read_settings(rules, suite, options, (players, difficulty, roles), games, seed, USUAL_GAMES)
    pair = read_player(rules.name, bots[0], weights), read_player(rules.name, bots[1], None)
    comparison = Comparison(rules.name, pair, settings, stops_early=not no_stop and suite is None)
    deals = sum(len(setting.numbers) for setting in settings)
    with running(comparison.jobs(settings[0]), deals, workers, scheduler) as (pool, advance):
        results = comparison.run(pool, advance) | {"suite": suite}
    print(json.dumps(results) if as_json else "\n".join(_lines(results, words_for(rules))))
