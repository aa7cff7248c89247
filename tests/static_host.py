"""A host of plain files, as bare as any: under a sub-path, with no compression and no special headers."""

import mimetypes
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SITE = Path(__file__).parents[1] / "build" / "site"
PATH = "/games/vallum/"


class StaticHost(ThreadingHTTPServer):
    def __init__(self):
        if not (SITE / "index.html").exists():
            raise FileNotFoundError("the site is not built: run `make site`")
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + PATH
        self.folders = {PATH: SITE}
        self.asked = []  # each path, and the bytes that were sent for it
        self.is_down = False
        # A file with this in its path stops half-way until `go_on` is set, and then breaks off if it is still named.
        self.holding, self.go_on = None, threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *problem):
        self.go_on.set()
        self.shutdown()
        self.server_close()

    def file_at(self, path):
        root = max((root for root in self.folders if path.startswith(root)), key=len, default=None)
        file = root and self.folders[root] / (path.removeprefix(root) or "index.html")
        return file if file and file.is_file() else None


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server, self.path.partition("?")[0]
        if host.is_down:
            return
        if not (file := host.file_at(path)):
            self.send_error(404)
            return
        content = file.read_bytes()
        host.asked.append((path, len(content)))
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "application/octet-stream")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[: len(content) // 2])
            if host.holding and host.holding in path:
                host.go_on.wait()
                if host.holding:
                    return
            self.wfile.write(content[len(content) // 2 :])

    def log_message(self, *arguments):
        pass
