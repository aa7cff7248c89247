"""The processes that think and solve."""

import os

import pytest
from small_sheets import SMALL

from vallum.coach.worker import serve
from vallum.core.processes import ChildProcess
from vallum.games.rome_must_fall.coach.solving import solve

# Python runs this as it starts. Only Windows hangs, so the test is of the cause.
WATCH = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] == "numba":
        os.write(2, b"free" if os.path.samestat(os.fstat(0), os.stat(os.devnull)) else b"in use")
        os._exit(0)

sys.addaudithook(watch)
"""


@pytest.mark.parametrize(("main", "argument"), [(serve, ["pandemic"]), (solve, SMALL)], ids=["worker", "solver"])
def test_nothing_waits_on_the_standard_input_while_numba_loads(main, argument, tmp_path, monkeypatch, capfd):
    (tmp_path / "sitecustomize.py").write_text(WATCH)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("VALLUM_CACHE", str(tmp_path))
    with ChildProcess(main, argument) as process:
        process.wait()
    assert capfd.readouterr().err == "free"
