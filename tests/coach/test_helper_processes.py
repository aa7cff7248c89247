"""The processes that think and solve."""

import json
import os

import pytest
from small_sheets import SMALL

from vallum.coach.processes import start_process

# Python runs this as it starts. Only Windows hangs, so the test is of the cause.
WATCH = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] == "numba":
        os.write(1, b"free" if os.path.samestat(os.fstat(0), os.stat(os.devnull)) else b"in use")
        os._exit(0)

sys.addaudithook(watch)
"""


@pytest.mark.parametrize(
    ("command", "sent"),
    [
        (["vallum.coach.worker", "pandemic"], ""),
        (["vallum.games.rome_must_fall.coach.solving"], json.dumps(SMALL) + "\n"),
    ],
    ids=["worker", "solver"],
)
def test_nothing_waits_on_the_standard_input_while_numba_loads(command, sent, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(WATCH)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("VALLUM_CACHE", str(tmp_path))
    with start_process(*command) as process:
        process.stdin.write(sent.encode())
        process.stdin.flush()
        assert process.stdout.read() == b"free"
