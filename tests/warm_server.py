"""The program behind `servers.WarmProcess`. It runs any number of real servers, each with its own folder and port.

They share only what is slow to make and holds no game: the imported code, FastAPI's routes and the bots' worker.
Each line of input is a request in JSON, and is answered by one line.
"""

import gc
import json
import os
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

from vallum.coach import adviser
from vallum.games.rome_must_fall.coach import solving
from vallum.server import listeners, running
from vallum.server.access import read_public_url


class SharedAdviser:
    """One server's use of the process's adviser. Closing it ends that server's reviews, and leaves the worker."""

    def __init__(self, shared):
        self._shared, self._closed = shared, False

    def __getattr__(self, name):
        if self._closed:
            raise ChildProcessError
        return getattr(self._shared, name)

    def start(self):
        return self

    def work_out(self, work):
        return self.__getattr__("work_out")(work)

    def close(self):
        self._closed = True


class Servers:
    def __init__(self):
        self._routes, self._running = None, {}

    def start(self, folder, public_url):
        stack = ExitStack()
        parts = stack.enter_context(
            running.ready(Path(folder), "127.0.0.1", [0], public_url and read_public_url(public_url))
        )
        # FastAPI prepares a route when it is first used. A route finds its server's state through the request.
        router = parts.server.config.app.router
        router.routes = self._routes = self._routes or router.routes
        parts.server.config.timeout_graceful_shutdown = 0.01  # nobody waits for the answers any more
        thread = threading.Thread(target=parts.server.run, args=[[parts.listener]], daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, parts.server, "should_exit", True)
        self._running[parts.access.own_url] = stack
        return {"url": parts.access.own_url, "host_key": parts.access.host_key}

    def stop(self, url):
        self._running.pop(url).close()


def main():
    answers, sys.stdout = sys.stdout, sys.stderr
    adviser.NICENESS = solving.NICENESS = 0  # the other tests keep every core busy, and would starve these
    shared = adviser.Adviser().start()
    running.Adviser = lambda: SharedAdviser(shared)
    listeners.allow_many_sockets()
    gc.freeze()
    gc.set_threshold(10_000, 5, 200)
    servers = Servers()
    for line in sys.stdin:
        action, arguments = json.loads(line)
        print(json.dumps(getattr(servers, action)(**arguments)), file=answers, flush=True)
    os._exit(0)


if __name__ == "__main__":
    main()
