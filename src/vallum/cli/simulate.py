"""`vallum simulate`."""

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
from vallum.core.files import typed_path
from vallum.engine.options import Options
from vallum.engine.registry import rules_for
from vallum.i18n.catalogue import Catalogue
from vallum.lab.charts import check_chart, draw_chart, labels
from vallum.lab.rows import TrainingLog
from vallum.lab.simulate import Simulation

USUAL_GAMES = 1000


def _lines(results: dict[str, Any], words: Catalogue) -> Iterator[str]:
    def wins(figures: dict[str, Any]) -> dict[str, Any]:
        rate, low, high = (100 * share for share in (figures["win_rate"], *figures["interval"]))
        return {"wins": figures["wins"], "rate": rate, "low": low, "high": high}

    yield words.say(
        "simulate.heading", title=words.say("title"), **{key: results[key] for key in ("bot", "games", "seed")}
    )
    yield words.say("simulate.wins", **wins(results))
    for reason, count in sorted(results["reasons"].items(), key=lambda item: -item[1]):
        yield f"  {reason:<10}{count:>14,}{count / results['games']:>9.2%}"
    names = labels(settings := results["settings"])
    for name, figures in zip(names, settings, strict=True) if len(settings) > 1 else ():
        yield words.say("simulate.setting", name=name.ljust(max(map(len, names))), **wins(figures))
    if not results["resumed"]:
        speed = round(results["decisions"] / results["seconds"])
        yield words.say("simulate.speed", seconds=results["seconds"], workers=results["workers"], speed=speed)
    yield words.say("simulate.versions", **{key: results[key] for key in ("version", "rules", "bot", "bot_version")})


def simulate(
    game: Annotated[str, Argument(metavar="GAME", help=GAMES)],
    bot: Annotated[str, Option(metavar="NAME", help=BOTS)] = "random",
    games: Annotated[int | None, Option(metavar="N", help=f"In each setting. The default is {USUAL_GAMES}.")] = None,
    players: PlayerCounts = None,
    roles: Teams = None,
    difficulty: Difficulties = None,
    *,
    options: Options,
    seed: RunSeed = None,
    suite: Suite = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    weights: Annotated[str | None, Option(metavar="FILE", help="From `vallum train`, for the shipped ones.")] = None,
    rows: Annotated[str | None, Option(metavar="FILE", help="Write a row for each game: .csv or .jsonl.")] = None,
    resume: Annotated[bool, Option("--resume", help="Go on after the rows that are already there.")] = False,
    records: Annotated[str | None, Option(metavar="DIR", help="Write each game's record there.")] = None,
    chart: Annotated[str | None, Option(metavar="FILE", help="Draw the results: .png, .svg or .pdf.")] = None,
    as_json: Json = False,
) -> None:
    """Have a bot play many games, and report how it did."""
    rules = rules_for(game, options)
    settings = read_settings(rules, suite, options, (players, difficulty, roles), games, seed, USUAL_GAMES)
    simulation = Simulation(rules.name, read_player(rules.name, bot, weights), settings)
    if resume and rows is None:
        raise OptionError("resume: give the file of --rows to go on from")
    if chart is not None:
        check_chart(typed_path(chart))
    if rows is not None or records is not None:
        paths = (None if name is None else typed_path(name) for name in (rows, records))
        simulation.logbook = TrainingLog(
            rules.name, simulation.player, settings, next(paths), next(paths), resume=resume
        )
    with running([simulation.job(settings[0])], simulation.games, workers, scheduler) as (pool, advance):
        results = simulation.run(pool, advance) | {"suite": suite}
    print(json.dumps(results) if as_json else "\n".join(_lines(results, words_for(rules))))
    if chart is not None:
        draw_chart(results, typed_path(chart))
