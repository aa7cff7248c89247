"""`vallum.simulate` and `vallum.compare`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from vallum.bots import Bot
from vallum.core.files import FilePath
from vallum.engine.registry import is_game
from vallum.lab.charts import check_chart, draw_chart
from vallum.lab.compare import USUAL_BOT, run_comparison
from vallum.lab.players import read_lineup
from vallum.lab.pools import Running
from vallum.lab.results import Comparison, Simulation
from vallum.lab.rows import Keeping
from vallum.lab.settings import Deals
from vallum.lab.simulate import run_simulation

OneBot: TypeAlias = str | Bot | Callable[[], Bot]
Bots: TypeAlias = OneBot | Sequence[OneBot]


def simulate(
    game: str | None = None,
    bot: Bots = "random",
    *,
    games: int | None = None,
    seed: int | None = None,
    suite: str | None = None,
    weights: FilePath | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    rows: FilePath | None = None,
    resume: bool = False,
    records: FilePath | None = None,
    chart: FilePath | None = None,
    keep_rows: bool = True,
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> Simulation:
    """Have bots play many games, as `vallum simulate` does. `pandas.DataFrame(result.rows)` has a row for each.

    `bot` is a name, a bot, its class, a function that makes it, or a list of those with one for each seat.
    The further options are those of `new_game`, and `position`, `private_hands` and `blank`. A list of values for any
    of them is swept, with `games` games for each combination. `progress` is told the games done and their total.
    """
    deals, lineup = Deals(game, options, games, seed, suite), read_lineup(bot, weights)
    running, keeping = Running(workers, scheduler, progress), Keeping(rows, resume, records, keep_rows)
    if chart is not None:
        check_chart(chart)
    result = run_simulation(deals, lineup, running, keeping)
    if chart is not None:
        draw_chart(result, chart)
    return result


def compare(
    *sides: Bots | Mapping[str, Any],
    game: str | None = None,
    bot: Bots = USUAL_BOT,
    games: int | None = None,
    stop_early: bool = True,
    seed: int | None = None,
    suite: str | None = None,
    weights: FilePath | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    rows: FilePath | None = None,
    resume: bool = False,
    records: FilePath | None = None,
    keep_rows: bool = True,
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> Comparison:
    """Play the same deals in several ways, as `vallum compare` does, and measure each side against the first.

    The name of the game may come before the sides. A side is a bot, text such as `"casual hand-limit=6"`, or a
    dictionary of options, which may also have a `bot` and a `label`. `bot` plays for the sides that name none.
    The other arguments are those of `simulate`.
    """
    if game is None and sides and isinstance(sides[0], str) and is_game(sides[0]):
        game, sides = sides[0], sides[1:]
    deals = Deals(game, options, games, seed, suite)
    running, keeping = Running(workers, scheduler, progress), Keeping(rows, resume, records, keep_rows)
    return run_comparison(deals, sides, bot, weights, running, keeping, stops_early=stop_early)
