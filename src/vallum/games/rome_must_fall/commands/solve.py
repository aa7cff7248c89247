"""`vallum solve`."""

import json
import sys
import time
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from vallum.cli.options import Json, Workers
from vallum.cli.progress import progress_bar
from vallum.cli.words import words_for, wrap
from vallum.engine.options import Options, read_workers
from vallum.engine.registry import rules_of

if TYPE_CHECKING:
    from vallum.games.rome_must_fall.solver.solution import Solution

_SHARE = "{:>12.2%}"


def solve_with_progress(state: Any, workers: int) -> "Solution":
    """The sheet of this state."""
    from vallum.games.rome_must_fall.bot.boards import model_of  # NumPy is slow to import
    from vallum.games.rome_must_fall.solver.solution import solution_of

    words, solution = words_for(rules_of("rome-must-fall")), solution_of(model_of(state))
    solution.scope.refuse_if_too_large()
    if not solution.is_done():
        print(words.say("solve.solving", positions=solution.scope.size, workers=workers), file=sys.stderr)
    try:
        with progress_bar() as progress:
            task = progress.add_task("", total=solution.scope.size)
            solution.solve(workers=workers, on_progress=lambda positions: progress.advance(task, positions))
    except KeyboardInterrupt:
        print(words.say("solve.stopped"), file=sys.stderr)
        raise
    if solution.in_memory:
        print(words.say("solve.not-kept"), file=sys.stderr)
    return solution


def solve(
    sheet: Annotated[str | None, Option(metavar="FILE", help="A sheet of your own.")] = None,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Work out the chance of surviving Rome Must Fall with perfect play."""
    rules, began = rules_of("rome-must-fall"), time.perf_counter()
    state = rules.set_up(Options.of(sheet=sheet))[0]
    solution = solve_with_progress(state, read_workers(workers))
    odds, words = solution.odds(), words_for(rules)
    if as_json:
        about = {"sheet": state.annex.name, "positions": solution.scope.size, "seconds": time.perf_counter() - began}
        print(json.dumps({**odds["survival"], "brilliant": odds["brilliant"], **about}))
        return
    heading = words.say("rome-must-fall.own-sheet", name=state.annex.name) if sheet else words.say("about.sheet")
    print(*wrap(heading), "", sep="\n")
    print(f"{words.say('solve.heading'):<32}" + "".join(f"{mode:>12}" for mode in odds["survival"]))
    for aim, by_mode in odds.items():
        print(f"{words.say(f'solve.{aim}'):<32}" + "".join(map(_SHARE.format, by_mode.values())))
