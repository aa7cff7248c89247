"""Solving a sheet in the background, in a process of low priority, so that play never waits for it."""

import contextlib
import json
import os
import threading
from dataclasses import dataclass
from typing import IO, Any, cast

from vallum.coach.processes import lower_priority, start_process, take_input
from vallum.core.errors import SheetError
from vallum.games.rome_must_fall.bot.boards import model_of
from vallum.games.rome_must_fall.rules.sheet import Sheet, read_sheet
from vallum.games.rome_must_fall.rules.state import State
from vallum.games.rome_must_fall.solver.solution import Solution, UnsolvedError, solution_of

NICENESS = 15
_NOT_KEPT = 3  # an exit status


def _solution(sheet: Sheet) -> Solution:
    state = State()
    sheet.lay_into(state)
    return solution_of(model_of(state))


@dataclass
class _Job:
    key: str
    process: Any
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
            if self._job and self._job.key == scope.model.key and self._job.process.poll() is None:
                return
            self.close()
            self._job = job = _Job(scope.model.key, start_process(__name__))
            threading.Thread(target=self._follow, args=[job, sheet], daemon=True).start()

    @staticmethod
    def _follow(job: _Job, sheet: Sheet) -> None:
        with contextlib.suppress(OSError), job.process as process:  # its exit status tells of any failure
            process.stdin.write(json.dumps(sheet.as_json()).encode() + b"\n")
            process.stdin.flush()
            for line in cast(IO[bytes], process.stdout):
                job.positions += int(line)

    def close(self) -> None:
        with self._lock:
            if self._job:
                self._job.process.kill()
                self._job.process.wait()
            self._job = None

    def status(self, sheet: Sheet) -> dict[str, Any]:
        solution, job = _solution(sheet), self._job
        scope, own = solution.scope, job if job and job.key == solution.scope.model.key else None
        found = {"positions": scope.size}
        try:
            scope.refuse_if_too_large()
        except SheetError as problem:
            return found | {"state": "too-large", "problem": str(problem)}
        if own and own.process.poll() is None:
            return found | {"state": "solving", "progress": own.positions / scope.size}
        with contextlib.suppress(UnsolvedError):
            if solution.is_done():
                return found | {"state": "solved", "odds": solution.odds()}
        if own and own.process.returncode:
            return found | {"state": "not-kept" if own.process.returncode == _NOT_KEPT else "failed"}
        return found | {"state": "unsolved"}


def main() -> None:
    """It reads a sheet, writes how many positions it has added, and ends when its input does."""
    lower_priority(NICENESS)
    parent = take_input()
    solution = _solution(read_sheet(json.loads(parent.readline())))
    threading.Thread(target=lambda: os._exit(len(parent.read()) + 1), daemon=True).start()

    def report(positions: int) -> None:
        if solution.in_memory:  # the server would never see it
            os._exit(_NOT_KEPT)
        print(positions, flush=True)

    solution.solve(on_progress=report)
    os._exit(0)
