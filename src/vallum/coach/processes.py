"""The coach's helper processes, which talk over their standard input and output."""

import os
import subprocess
import sys
from typing import BinaryIO


def start_process(module: str, *arguments: str) -> "subprocess.Popen[bytes]":
    """Run a module's `main`, in a session of its own so that Ctrl-C is ours alone to handle."""
    command = [sys.executable, "-P", "-c", f"from {module} import main; main()", *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)


def take_input() -> BinaryIO:
    """Move the parent's pipe off the standard input, before any thread waits on it.

    On Windows, NumPy's and SciPy's libraries inspect the standard input as they load, and hang for as long as another
    thread is reading it (numpy#24290).
    """
    pipe = os.fdopen(os.dup(0), "rb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return pipe


def lower_priority(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
