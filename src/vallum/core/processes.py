"""Child processes: the bots' worker, the background solver, and the pool in which users' own bots play.

`multiprocessing` would import `__main__` again, and so run a user's script twice. A child here is a fresh interpreter
that runs one function. It exchanges pickles with its parent over two pipes, and ends as soon as its parent does.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from typing import IO, Any, NoReturn, Self, TypeVar, cast

T = TypeVar("T")


class ChildProcess:
    """Runs `prepare()` and then `main(parent, *arguments)`, with a `Parent`. Leaving a `with` block kills it."""

    def __init__(
        self,
        main: Callable[..., None],
        *arguments: object,
        prepare: Callable[[], None] | None = None,
        niceness: int = 0,
    ) -> None:
        command = [sys.executable, "-P", "-c", f"from {__name__} import run_child; run_child()"]
        # In a session of its own, so that Ctrl-C is the parent's alone to handle.
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        self._input, self._output = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self.send((sys.path, niceness))
        self.send(prepare)
        self.send((main, arguments))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.kill()
        self._output.close()
        with suppress(OSError):  # it flushes what the child never read
            self._input.close()

    def send(self, message: object) -> None:
        """A child that has died ignores it. Its death shows when `messages` ends."""
        # Pickled twice, so that the child's listening thread imports nothing.
        data = pickle.dumps(pickle.dumps(message))
        with suppress(OSError):
            self._input.write(data)
            self._input.flush()

    def messages(self) -> Iterator[Any]:
        """What the child sends, until it ends."""
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield pickle.load(self._output)

    @property
    def exit_status(self) -> int | None:
        """None while it runs."""
        return self._process.poll()

    def wait(self) -> None:
        self._process.wait()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()


def _take_pipe(descriptor: int, mode: str, replacement: int) -> IO[bytes]:
    pipe = os.fdopen(os.dup(descriptor), mode)
    os.dup2(replacement, descriptor)
    return pipe


class Parent:
    """The child's end of the pipes. Any thread may send."""

    def __init__(self) -> None:
        # On Windows, NumPy's and SciPy's libraries inspect the standard input as they load, and hang for as long as
        # another thread is reading it (numpy#24290). So the pipe is moved off it first.
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            self._input = _take_pipe(0, "rb", nothing.fileno())
        self._output = _take_pipe(1, "wb", 2)
        sys.stdout = sys.stderr
        self._received: SimpleQueue[bytes] = SimpleQueue()
        self._sending = threading.Lock()
        self.start_thread(self._listen)

    def _listen(self) -> NoReturn:
        while True:
            try:
                self._received.put(pickle.load(self._input))
            except (EOFError, pickle.UnpicklingError):
                os._exit(1)

    def receive(self) -> Any:
        return pickle.loads(self._received.get())

    def send(self, message: object) -> None:
        data = pickle.dumps(message)
        with self._sending:
            try:
                self._output.write(data)
                self._output.flush()
            except OSError:
                os._exit(1)

    def start_thread(self, work: Callable[[], object]) -> None:
        """If the work fails, the whole process ends."""
        threading.Thread(target=_exit_on_failure, args=[work], daemon=True).start()


def _exit_on_failure(work: Callable[[], object]) -> None:
    try:
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(1)  # at once, as another thread may be deep in the compiler


def run_child() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions
    parent = Parent()
    sys.path[:], niceness = parent.receive()
    if hasattr(os, "nice"):
        os.nice(niceness)
    if prepare := parent.receive():
        _exit_on_failure(prepare)
    main, arguments = parent.receive()
    _exit_on_failure(lambda: main(parent, *arguments))


def _run_calls(parent: Parent) -> None:
    while (call := parent.receive()) is not None:
        try:
            parent.send((call(), None))
        except Exception as problem:
            problem.add_note(traceback.format_exc())  # a pickle has no traceback
            parent.send((None, problem))


@contextmanager
def process_pool(
    size: int, prepare: Callable[[], None] | None = None
) -> Iterator[Callable[[Callable[[], T]], "Future[T]"]]:
    """Gives a function that submits a call. If the process making the call dies, its result is `ChildProcessError`."""
    idle: SimpleQueue[ChildProcess] = SimpleQueue()

    def run(call: Callable[[], T]) -> T:
        child = idle.get()
        try:
            child.send(call)
            result, problem = next(child.messages(), (None, ChildProcessError()))
        finally:
            idle.put(child)
        if problem:
            raise problem
        return cast(T, result)

    with ExitStack() as stack:
        children = [stack.enter_context(ChildProcess(_run_calls, prepare=prepare)) for _ in range(size)]
        for child in children:
            idle.put(child)
        with ThreadPoolExecutor(size) as threads:
            try:
                yield lambda call: threads.submit(run, call)
            except BaseException:  # such as Ctrl-C, which should not wait for the calls under way
                for child in children:
                    child.kill()
                raise
        # An orderly end lets a user's bot flush its files.
        for child in children:
            child.send(None)
        for child in children:
            child.wait()
