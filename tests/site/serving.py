"""A plain file server on loopback, for the page's tests and its benchmark."""

import threading
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class FileServer:
    """It does not compress. `sent` has the name and size of each file that it has sent.

    While a file's name is among `held`, requests for it wait.
    """

    def __init__(self, folder, wasm_type="application/wasm", caching="no-store"):
        self.folder, self.wasm_type, self.caching = folder, wasm_type, caching
        self.port, self.sent, self.script_type = 0, [], "text/javascript"
        self.held = set()
        self._server = None
        self.start()

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """After `stop`, on the same port."""
        if self._server is None:
            handler = partial(_Handler, self, directory=self.folder)
            self._server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
            self.port = self._server.server_port
            threading.Thread(target=self._server.serve_forever, args=(0.02,)).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, owner, *arguments, **options):
        self._owner = owner
        super().__init__(*arguments, **options)

    def send_head(self):
        while Path(self.path).name in self._owner.held:
            time.sleep(0.02)
        return super().send_head()

    def guess_type(self, path):
        types = {".wasm": self._owner.wasm_type, ".js": self._owner.script_type}
        return types.get(Path(path).suffix) or super().guess_type(path)

    def end_headers(self):
        self.send_header("Cache-Control", self._owner.caching)
        super().end_headers()

    def copyfile(self, source, outputfile):
        path = Path(source.name)
        self._owner.sent.append((path.name, path.stat().st_size))
        with suppress(ConnectionError):
            super().copyfile(source, outputfile)

    def log_message(self, *_):
        pass


def time_of(page, mark):
    """Waits for one of the page's performance marks; its milliseconds since the navigation."""
    return page.evaluate(
        """(name) => new Promise((resolve, reject) => {
            setTimeout(() => reject(new Error(`no mark called ${name}`)), 120000);
            new PerformanceObserver((list) => {
                for (const entry of list.getEntriesByName(name)) resolve(entry.startTime);
            }).observe({ type: "mark", buffered: true });
        })""",
        mark,
    )
