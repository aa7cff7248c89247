"""The coach's helper processes, which talk over their standard input and output."""

import os
import subprocess
import sys


def start_process(module: str, *arguments: str) -> "subprocess.Popen[bytes]":
    """Run a module's `main`, in a session of its own so that Ctrl-C is ours alone to handle."""
    command = [sys.executable, "-P", "-c", f"from {module} import main; main()", *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)


def lower_priority(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
