"""`vallum simulate`."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from typer import Argument, Option

from vallum.cli.options import GAMES, Json, Workers
from vallum.cli.runs import BOTS, Records, Resume, Rows, RunSeed, Scheduler, Suite, running
from vallum.cli.words import words_for
from vallum.engine.registry import rules_of
from vallum.lab.charts import check_chart, draw_chart
from vallum.lab.players import read_lineup
from vallum.lab.results import SettingResult, Simulation, ending_column, setting_of
from vallum.lab.rows import Keeping
from vallum.lab.settings import Deals, labels
from vallum.lab.simulate import USUAL_GAMES, run_simulation


def _lines(result: Simulation) -> Iterator[str]:
    def wins(count: int, *shares: float) -> dict[str, Any]:
        return {"wins": count, **{name: 100 * each for name, each in zip(("rate", "low", "high"), shares, strict=True)}}

    words = words_for(rules_of(result.game))
    yield words.say("simulate.heading", title=words.say("title"), bot=result.bot, games=result.games, seed=result.seed)
    yield words.say("simulate.wins", **wins(result.wins, result.win_rate, *result.interval))
    for reason, count in sorted(result.reasons.items(), key=lambda item: -item[1]):
        yield f"  {reason:<10}{count:>14,}{count / result.games:>9.2%}"
    names = labels([*map(setting_of, result.settings)])
    for name, each in zip(names, result.settings, strict=True) if len(names) > 1 else ():
        figures = wins(each.wins, each.win_rate, each.low, each.high)
        yield words.say("simulate.setting", name=name.ljust(max(map(len, names))), **figures)
    if not result.resumed:
        speed = round(result.decisions / result.seconds)
        yield words.say("simulate.speed", seconds=result.seconds, workers=result.workers, speed=speed)
    versions = {name: getattr(result, name) for name in ("version", "rules", "bot", "bot_version")}
    yield words.say("simulate.versions", **versions)


def _as_json(result: Simulation) -> dict[str, Any]:
    def of(each: SettingResult) -> dict[str, Any]:
        figures = {name: getattr(each, name) for name in ("games", "wins", "win_rate", "decisions", "turns")}
        reasons = {name: getattr(each, ending_column(name)) for name in result.reasons}
        return setting_of(each) | figures | {"interval": (each.low, each.high), "reasons": reasons}

    facts = {name: value for name, value in vars(result).items() if name != "rows"}
    return facts | {"settings": [*map(of, result.settings)]}


def simulate(
    game: Annotated[str | None, Argument(metavar="[GAME]", help=f"{GAMES} A position says which it is of.")] = None,
    bot: Annotated[str, Option(metavar="NAME", help=BOTS)] = "random",
    games: Annotated[int | None, Option(metavar="N", help=f"In each setting. The default is {USUAL_GAMES}.")] = None,
    *,
    swept: dict[str, Any],
    seed: RunSeed = None,
    suite: Suite = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    weights: Annotated[str | None, Option(metavar="FILE", help="From `vallum train`, for the shipped ones.")] = None,
    rows: Rows = None,
    resume: Resume = False,
    records: Records = None,
    chart: Annotated[str | None, Option(metavar="FILE", help="Draw the results: .png, .svg or .pdf.")] = None,
    as_json: Json = False,
) -> None:
    """Have bots play many games, and report how they did."""
    deals, lineup = Deals(game, swept, games, seed, suite), read_lineup(bot, weights)
    if chart is not None:
        check_chart(chart)
    with running(workers, scheduler) as run:
        result = run_simulation(deals, lineup, run, Keeping(rows, resume, records))
    print(json.dumps(_as_json(result)) if as_json else "\n".join(_lines(result)))
    if chart is not None:
        draw_chart(result, chart)
