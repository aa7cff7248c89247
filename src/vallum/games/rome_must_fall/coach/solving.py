"""Solving a sheet in the background, in a process of low priority, so that play never waits for it."""

import contextlib
import os
import threading
from dataclasses import dataclass
from typing import Any

from vallum.core.errors import SheetError
from vallum.core.processes import ChildProcess, Parent
from vallum.games.rome_must_fall.bot.boards import model_of
from vallum.games.rome_must_fall.rules.sheet import Sheet, read_sheet
from vallum.games.rome_must_fall.rules.state import State
from vallum.games.rome_must_fall.solver.solution import Solution, UnsolvedError, solution_of
from vallum.games.rome_must_fall.types import Solved, SolveStatus, Solving, TooLarge, Unsolved

NICENESS = 15
_NOT_KEPT = 3  # an exit status


def _solution(sheet: Sheet) -> Solution:
    state = State()
    sheet.lay_into(state)
    return solution_of(model_of(state))


@dataclass
class _Job:
    key: str
    process: ChildProcess
    positions: int = 0


class BackgroundSolver:
    """One sheet at a time. Asking for another stops the first, which keeps the turns that it has finished."""

    def __init__(self) -> None:
        self._job: _Job | None = None
        self._lock = threading.RLock()

    def start(self, sheet: Sheet) -> None:
        scope = _solution(sheet).scope
        scope.refuse_if_too_large()
        with self._lock:
            if self._job and self._job.key == scope.model.key and self._job.process.exit_status is None:
                return
            self.close()
            self._job = job = _Job(scope.model.key, ChildProcess(solve, sheet.as_json(), niceness=NICENESS))
            threading.Thread(target=self._follow, args=[job], daemon=True).start()

    @staticmethod
    def _follow(job: _Job) -> None:
        with job.process as process:
            for positions in process.messages():
                job.positions += positions
            process.wait()  # its exit status tells of any failure

    def close(self) -> None:
        with self._lock:
            if self._job:
                self._job.process.kill()
            self._job = None

    def status(self, sheet: Sheet) -> SolveStatus:
        solution, job = _solution(sheet), self._job
        scope, own = solution.scope, job if job and job.key == solution.scope.model.key else None
        try:
            scope.refuse_if_too_large()
        except SheetError as problem:
            return TooLarge(state="too-large", positions=scope.size, problem=str(problem))
        if own and own.process.exit_status is None:
            return Solving(state="solving", positions=scope.size, progress=own.positions / scope.size)
        with contextlib.suppress(UnsolvedError):
            if solution.is_done():
                return Solved(state="solved", positions=scope.size, odds=solution.odds())
        if own and own.process.exit_status:
            return Unsolved(
                state="not-kept" if own.process.exit_status == _NOT_KEPT else "failed", positions=scope.size
            )
        return Unsolved(state="unsolved", positions=scope.size)


def solve(parent: Parent, sheet: dict[str, Any]) -> None:
    """What the child process does. As it goes, it sends how many positions it has added."""
    solution = _solution(read_sheet(sheet))

    def report(positions: int) -> None:
        if solution.in_memory:  # the server would never see it
            os._exit(_NOT_KEPT)
        parent.send(positions)

    solution.solve(on_progress=report)
