"""Child processes, and the pool that is made of them."""

import os
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path

import pytest

from vallum.core.processes import ChildProcess, process_pool

# It has no guard for `__main__`. Its child inherits the standard error, which so stays open until both have ended.
SCRIPT = """
import sys
from core.test_processes import stay_busy
from vallum.core.processes import ChildProcess

print("script", file=sys.stderr)
child = ChildProcess(stay_busy)
print(next(child.messages()), flush=True)
input()
"""
open_files = []


def stay_busy(parent):
    parent.send("busy")
    threading.Event().wait()


def echo(parent, greeting):
    print("printed")
    os.write(1, b"written\n")
    parent.send((greeting, parent.receive()))


def fail_in_a_thread(parent):
    parent.start_thread(lambda: 1 / 0)
    parent.receive()


def send_niceness(parent):
    parent.send(os.nice(0))


def write_without_closing(path):
    open_files.append(path.open("w"))
    open_files[-1].write("kept")


def test_what_a_child_prints_does_not_mix_with_its_messages(capfd):
    with ChildProcess(echo, "hello") as child:
        child.send(bytes(1_000_000))
        assert list(child.messages()) == [("hello", bytes(1_000_000))]
        child.wait()
        child.send("too late")
    assert (child.exit_status, *capfd.readouterr()) == (0, "", "printed\nwritten\n")


def test_a_failure_in_any_thread_ends_the_child(capfd):
    with ChildProcess(fail_in_a_thread) as child:
        child.wait()
    assert child.exit_status == 1
    assert "ZeroDivisionError" in capfd.readouterr().err


@pytest.mark.skipif(not hasattr(os, "nice"), reason="Windows has no niceness")
def test_a_child_can_have_a_lower_priority():
    with ChildProcess(send_niceness, niceness=3) as child:
        assert list(child.messages()) == [min(os.nice(0) + 3, 19)]


def test_a_script_runs_once_and_its_busy_child_ends_when_it_is_killed(tmp_path, monkeypatch):
    (tmp_path / "script.py").write_text(SCRIPT)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], text=True, **pipes) as script:
        assert script.stdout.readline() == "busy\n"
        script.kill()
        assert script.communicate(timeout=60)[1] == "script\n"


def test_a_pool_returns_results_and_errors_and_lets_its_processes_flush_their_files(tmp_path):
    with process_pool(2) as submit:
        processes = {submit(os.getpid).result() for _ in range(4)}
        with pytest.raises(ValueError, match="invalid literal"):
            submit(partial(int, "x")).result()
        submit(partial(write_without_closing, tmp_path / "log")).result()
    assert len(processes - {os.getpid()}) == 2
    assert (tmp_path / "log").read_text() == "kept"


def test_a_pool_reports_a_dead_process():
    with process_pool(1) as submit, pytest.raises(ChildProcessError):
        submit(partial(os._exit, 1)).result()


def test_an_interrupted_pool_does_not_wait_for_its_calls():
    calls = []

    def interrupt():
        with process_pool(1) as submit:
            calls.append(submit(partial(time.sleep, 3600)))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupt()
    assert isinstance(calls[0].exception(), ChildProcessError)
