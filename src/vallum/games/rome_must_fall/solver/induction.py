"""Works out one turn's prospects from the next one's, on all cores."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from vallum.games.rome_must_fall.bot.boards import RAIDS, Boards, Chances, Model
from vallum.games.rome_must_fall.rules.state import TRACKERS, TURNS
from vallum.games.rome_must_fall.solver.rolling import SOURCES, programs
from vallum.games.rome_must_fall.solver.scope import PER_FRONT, Scope, places_after_erasing, raid_results
from vallum.games.rome_must_fall.solver.sweep import REMEMBERED, Turn, sweep
from vallum.games.rome_must_fall.solver.workspace import LANES, Workspace
from vallum.jit.simd import as_array


def _workspace(model: Model, turn: int, raids: int) -> Workspace:
    workspace = Workspace()
    for name in ("order", "added", "kept", "takes_cube"):
        np.asarray(getattr(workspace, name))[:] = np.ravel(getattr(model, name))
    results = np.array(raid_results(model, raids))
    np.asarray(workspace.strengths)[:] = np.ravel(
        [model.strength(turn, results, each) for each in range(TRACKERS)], "F"
    )
    workspace.raids, workspace.last_turn = raids, turn == TURNS
    as_array(workspace.sixes)[:] = SOURCES
    return workspace


class Induction:
    """For some sorted fronts. `later_fronts` must have all that their attacks can lead to."""

    def __init__(self, model: Model, turn: int, fronts: Boards, later_fronts: Boards) -> None:
        erased, places = places_after_erasing(fronts), np.arange(len(fronts))[:, None]
        self._model, self._turn, self._shared = model, turn, Turn(fronts, erased, later_fronts, *programs())
        self._reach = LANES + int(np.where(erased < 0, 0, places - erased).max())

    def prospects(
        self, raids: int, later: Callable[[int], Chances], on_compile: Callable[[], None] | None = None
    ) -> Chances:
        """`later` gives the next turn's for some raids."""
        from vallum.jit.compiler import compiled  # Numba is slow to import

        following = np.stack([later(each & RAIDS) for each in raid_results(self._model, raids)])
        recent = np.zeros((self._reach, PER_FRONT[0], REMEMBERED), np.float32)
        prospects = np.zeros((len(self._shared.fronts), *PER_FRONT), np.float32)
        arguments = (_workspace(self._model, self._turn, raids), self._shared, following, recent, prospects)
        compiled(sweep, arguments, on_compile)(*arguments)
        return prospects


def solve_turn(
    scope: Scope, turn: int, later: Callable[[int], Chances], workers: int, on_compile: Callable[[], None] | None
) -> Iterator[tuple[int, Chances]]:
    """Each of the turn's raids, with its prospects."""
    induction = Induction(scope.model, turn, scope.fronts[turn], scope.fronts[turn + 1])
    pool = ThreadPoolExecutor(workers)
    try:
        yield from pool.map(lambda raids: (raids, induction.prospects(raids, later, on_compile)), scope.raids[turn])
    finally:
        pool.shutdown(cancel_futures=True)
