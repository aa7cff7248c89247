"""`vallum serve`."""

import gc
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from vallum.bots.own import OwnBot, installed
from vallum.cli.words import WORDS
from vallum.core.errors import OptionError
from vallum.core.files import shown, typed_path, write_file
from vallum.core.folders import data_folder
from vallum.engine.options import read_count
from vallum.server.notebook import open_browser

if TYPE_CHECKING:
    from uvicorn import Server

    from vallum.server.access import Access

USUAL_PORT = 8476
_PORTS_TO_TRY = 50


def serve(
    host: Annotated[
        str, Option(metavar="NAME", help="Where to listen. 0.0.0.0 opens the server to your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, Option(metavar="N", help=f"By default {USUAL_PORT}, or the next that is free. 0 takes any.")
    ] = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address that friends use, behind a tunnel or proxy.")
    ] = None,
    data: Annotated[str | None, Option(metavar="DIR", help="Where games are kept.")] = None,
    bot: Annotated[list[str] | None, Option(metavar="NAME", help="Offer a bot of your own: module:name.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the page.")] = False,
    new_host_key: Annotated[
        bool, Option("--new-host-key", help="Make the host's earlier links useless. Players keep their seats.")
    ] = False,
) -> None:
    """Open the table in the browser. So does `vallum` alone."""
    from vallum.server import listeners
    from vallum.server.access import read_public_url
    from vallum.server.running import ready

    folder, host = data_folder() if data is None else typed_path(data), host.strip().strip("[]").lower()
    public_url = None if public_url is None else read_public_url(public_url)
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY) if port is None else [read_count("port", port, 0, 65535)]
    own_bots = [*(OwnBot(name.strip()).name for name in bot or ()), *installed()]
    with ready(folder, host, ports, public_url, own_bots, new_host_key=new_host_key) as parts:
        _stop_on_signals(parts.server)
        link = _announce(parts.access, folder)
        if not no_browser:
            open_browser(link)
        listeners.allow_many_sockets()
        # With thousands of connections, a full collection stops every table for a third of a second.
        gc.freeze()
        gc.set_threshold(10_000, 5, 200)
        with suppress(KeyboardInterrupt):
            parts.server.run([parts.listener])


def _stop_on_signals(server: "Server") -> None:
    """Uvicorn raises a signal again once it has stopped, which by default would end Python with the database open."""

    def stop(*_: object) -> None:
        server.should_exit = True

    for each in signal.Signals:
        is_ignored = signal.getsignal(each) == signal.SIG_IGN  # as `nohup` has it
        if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK") and not is_ignored:
            signal.signal(each, stop)


def _announce(access: "Access", folder: Path) -> str:
    """Give the host's link. Its key goes to a terminal, but never into what may be a log."""
    if access.is_private:
        print(WORDS.say("serve.ready", address=access.own_url), flush=True)
        return access.own_url
    link, file = f"{access.own_url}#/host/{access.host_key}", folder / "host-link.txt"
    content = f"{access.public_url or access.own_url}#/host/{access.host_key}\n"
    with suppress(OSError):  # on a full disk, the one from before still holds
        file.touch(0o600)
    with suppress(OptionError):
        write_file(file, content, OptionError)
    print(WORDS.say("serve.ready", address=link if sys.stdout.isatty() else access.own_url))
    print(WORDS.say("serve.open", address=access.shared_url or access.own_url, file=shown(file)), flush=True)
    return link
