"""`vallum simulate`."""

import json
import sys
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from vallum.bots import SEARCHED_GAMES
from vallum.cli.options import GAMES, CaputMundi, Difficulty, First, Json, Players, Roles, Sheet, Workers, game_options
from vallum.cli.progress import progress_bar
from vallum.cli.solve import solve_with_progress
from vallum.cli.words import words_for
from vallum.lab.simulate import Results, Simulation


def simulate(
    game: Annotated[str, Argument(metavar="GAME", help=GAMES)],
    bot: Annotated[str, Option(metavar="NAME", help="random, casual, expert or master.")] = "random",
    games: Annotated[int, Option(metavar="N", help="How many games.")] = 1000,
    players: Players = None,
    roles: Roles = None,
    difficulty: Difficulty = None,
    first: First = None,
    caput_mundi: CaputMundi = False,
    sheet: Sheet = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same games.")] = 0,
    workers: Workers = None,
    weights: Annotated[str | None, Option(metavar="FILE", help="From `vallum train`, for the shipped ones.")] = None,
    as_json: Json = False,
) -> None:
    """Have a bot play many games, and report how it did."""
    options = game_options(players, roles, difficulty, first, caput_mundi, sheet)
    simulation = Simulation(game, options, bot=bot, games=games, seed=seed, workers=workers, weights=weights)
    words = words_for(simulation.rules)
    if simulation.bot == "master" and simulation.rules.name not in SEARCHED_GAMES:
        solve_with_progress(simulation.start, simulation.workers)
    simulation.prepare(lambda: print(words.say("simulate.compiling", title=words.say("title")), file=sys.stderr))
    results = _run_with_progress(simulation) if sys.stderr.isatty() else simulation.run()
    if as_json:
        print(json.dumps(asdict(results)))
        return
    rate, low, high = (100 * share for share in (results.win_rate, *results.interval))
    print(words.say("simulate.heading", title=words.say("title"), bot=results.bot, games=results.games, seed=seed))
    print(words.say("simulate.wins", wins=results.wins, rate=rate, low=low, high=high))
    for reason, count in sorted(results.reasons.items(), key=lambda item: -item[1]):
        print(f"  {reason:<10}{count:>14,}{count / results.games:>9.2%}")
    speed = round(results.decisions / results.seconds)
    print(words.say("simulate.speed", seconds=results.seconds, workers=results.workers, speed=speed))


def _run_with_progress(simulation: Simulation) -> Results:
    with progress_bar() as progress:
        task = progress.add_task("", total=simulation.games)
        return simulation.run(lambda games: progress.advance(task, games))
