"""Works out one turn's prospects from the next one's, on all cores."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from vallum.games.rome_must_fall.bot.boards import ABILITIES, FIELD, FIRES, RAIDS, Boards, Chances, Model
from vallum.games.rome_must_fall.rules.romans import SIX
from vallum.games.rome_must_fall.rules.state import TRACKERS, Ability
from vallum.games.rome_must_fall.solver.rolling import programs
from vallum.games.rome_must_fall.solver.scope import PER_FRONT, Scope, places_after_erasing, raid_results
from vallum.games.rome_must_fall.solver.sweep import Turn, sweep
from vallum.games.rome_must_fall.solver.twins import labels_of, twin_labels
from vallum.games.rome_must_fall.solver.workspace import RED_COUNTS, Glory, Workspace
from vallum.jit.simd import as_array

_OWN = threading.local()


def _workspace(model: Model, turn: int, raids: int) -> Workspace:
    """Each thread keeps one, as clearing a new one takes longer than solving a few fronts."""
    workspace = _OWN.workspace = getattr(_OWN, "workspace", None) or Workspace()
    for name in ("order", "added", "kept", "takes_cube"):
        np.asarray(getattr(workspace, name))[:] = np.ravel(getattr(model, name))
    results = np.array(raid_results(model, raids))
    np.asarray(workspace.strengths)[:] = np.ravel(
        [model.strength(turn, results, each) for each in range(TRACKERS)], "F"
    )
    workspace.raids = raids
    as_array(workspace.numbers)[:] = np.arange(SIX + 1)[:, None]
    return workspace


class Induction:
    """For some sorted fronts. `later_fronts` must have all that their attacks can lead to.

    Of fronts that share one of the `twins`' labels, only the first is solved.
    """

    def __init__(
        self, model: Model, turn: int, fronts: Boards, later_fronts: Boards, twins: Boards | None = None
    ) -> None:
        # Fronts that share a vector should want the same orders of dice, so those that differ only in abilities go
        # together. Glory stays within a block, so that few boards have to be remembered for it.
        blocks = 2 * (fronts >> FIRES & FIELD) + (fronts >> ABILITIES + Ability.ROMAN_OFFENSIVE & 1)
        order = np.lexsort((fronts & (1 << FIRES) - 1, blocks))
        labels = np.arange(len(fronts)) if twins is None else labels_of([twins, blocks])
        firsts = np.unique(labels[order], return_index=True)[1]
        solved, self._places = order[np.sort(firsts)], np.argsort(np.argsort(firsts))[labels]
        erased = places_after_erasing(fronts)[solved]
        erased, own = np.where(erased < 0, -1, self._places[erased]), np.arange(len(solved))[:, None]
        self._model, self._turn, self._shared = model, turn, Turn(fronts[solved], erased, later_fronts, programs())
        self._reach = 1 + int(np.where(erased < 0, 0, own - erased).max())

    def prospects(
        self, raids: int, later: Callable[[int], Chances], on_compile: Callable[[], None] | None = None
    ) -> Chances:
        """`later` gives the next turn's for some raids."""
        from vallum.jit.compiler import array_of, compiled  # Numba is slow to import

        following = np.stack([later(each & RAIDS) for each in raid_results(self._model, raids)])
        workspace, recent = _workspace(self._model, self._turn, raids), array_of(Glory, self._reach * RED_COUNTS)
        workspace.remembered = len(recent)
        prospects = np.zeros((len(self._shared.fronts), *PER_FRONT), np.float32)
        arguments = (workspace, self._shared, following, recent, prospects)
        compiled(sweep, arguments, on_compile)(*arguments)
        return prospects[self._places]


def solve_turn(
    scope: Scope, turn: int, later: Callable[[int], Chances], workers: int, on_compile: Callable[[], None] | None
) -> Iterator[tuple[int, Chances]]:
    """Each of the turn's raids, with its prospects."""
    induction = Induction(scope.model, turn, scope.fronts[turn], scope.fronts[turn + 1], twin_labels(scope)[turn])
    pool = ThreadPoolExecutor(workers)
    try:
        yield from pool.map(lambda raids: (raids, induction.prospects(raids, later, on_compile)), scope.raids[turn])
    finally:
        pool.shutdown(cancel_futures=True)
