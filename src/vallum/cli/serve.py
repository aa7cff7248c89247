"""`vallum serve`."""

import os
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from typing import Annotated

from typer import Option

from vallum.cli.words import WORDS
from vallum.core.errors import OptionError, quoted
from vallum.core.files import typed_path
from vallum.core.folders import data_folder
from vallum.core.options import read_count

USUAL_PORT = 8476
_PORTS_TO_TRY = 50


def serve(
    host: Annotated[str, Option(metavar="NAME", help="127.0.0.1, localhost or ::1.")] = "127.0.0.1",
    port: Annotated[
        int | None, Option(metavar="N", help=f"By default {USUAL_PORT}, or the next that is free. 0 takes any.")
    ] = None,
    data: Annotated[str | None, Option(metavar="DIR", help="Where games are kept.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the page.")] = False,
) -> None:
    """Open the table in the browser. So does `vallum` alone."""
    import uvicorn

    from vallum.coach.adviser import Adviser
    from vallum.coach.solving import BackgroundSolver
    from vallum.server.app import create_app
    from vallum.server.guard import LOOPBACK_NAMES
    from vallum.server.store import Store

    if host.lower() not in LOOPBACK_NAMES:
        raise OptionError(f"host: the table is for this computer alone, so it cannot listen on {quoted(host)}")
    folder = data_folder() if data is None else typed_path(data)
    with (
        _listen(host, port) as listener,
        closing(Store(folder)) as store,
        closing(Adviser().start()) as adviser,
        closing(BackgroundSolver()) as solver,
    ):
        app = create_app(store, adviser, solver)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        print(WORDS.say("serve.ready", address=address), flush=True)
        if not no_browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(
            app, log_level="warning", proxy_headers=False, ws_max_size=1024, timeout_graceful_shutdown=2
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY) if port is None else [read_count("port", port, 0, 65535)]
    for number in ports:
        try:
            listener = socket.create_server((host, number), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as problem:
            cause = os.strerror(problem.errno or 0).lower()
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or every answer waits 40 ms
            return listener
    raise OptionError(f"port: cannot listen on {ports[0]}: {cause}")


def _has_screen() -> bool:
    """Without one, `webbrowser` may start a text browser in this very terminal."""
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
