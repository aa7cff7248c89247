"""Works out one turn's prospects from the next one's, on all cores."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from vallum.games.rome_must_fall.bot.boards import RAIDS, Chances
from vallum.games.rome_must_fall.rules.state import TRACKERS, TURNS
from vallum.games.rome_must_fall.solver.rolling import SOURCES, programs
from vallum.games.rome_must_fall.solver.scope import PER_FRONT, Scope, raid_results
from vallum.games.rome_must_fall.solver.sweep import REMEMBERED, Turn, sweep
from vallum.games.rome_must_fall.solver.workspace import LANES, Workspace
from vallum.jit.simd import as_array


def _turn(scope: Scope, turn: int) -> Turn:
    return Turn(scope.fronts[turn], scope.erased(turn), scope.fronts[turn + 1], *programs())


def _workspace(scope: Scope, turn: int, raids: int) -> Workspace:
    workspace, model = Workspace(), scope.model
    for name in ("order", "added", "kept", "takes_cube"):
        np.asarray(getattr(workspace, name))[:] = np.ravel(getattr(model, name))
    results = np.array(raid_results(model, raids))
    np.asarray(workspace.strengths)[:] = np.ravel(
        [model.strength(turn, results, each) for each in range(TRACKERS)], "F"
    )
    workspace.raids, workspace.last_turn = raids, turn == TURNS
    as_array(workspace.sixes)[:] = SOURCES
    return workspace


def solve_turn(
    scope: Scope, turn: int, later: Callable[[int], Chances], workers: int, on_compile: Callable[[], None] | None
) -> Iterator[tuple[int, Chances]]:
    """Each of the turn's raids, with its prospects. `later` gives the next turn's for some raids."""
    from vallum.jit.compiler import compiled  # Numba is slow to import

    shared = _turn(scope, turn)
    places = np.arange(len(shared.fronts))[:, None]
    reach = LANES + int(np.where(shared.erased < 0, 0, places - shared.erased).max())

    def solve(raids: int) -> tuple[int, Chances]:
        following = np.stack([later(each & RAIDS) for each in raid_results(scope.model, raids)])
        recent = np.zeros((reach, PER_FRONT[0], REMEMBERED), np.float32)
        prospects = np.zeros((len(shared.fronts), *PER_FRONT), np.float32)
        arguments = (_workspace(scope, turn, raids), shared, following, recent, prospects)
        compiled(sweep, arguments, on_compile)(*arguments)
        return raids, prospects

    pool = ThreadPoolExecutor(workers)
    try:
        yield from pool.map(solve, scope.raids[turn])
    finally:
        pool.shutdown(cancel_futures=True)
