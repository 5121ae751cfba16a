"""WebKitGTK's MiniBrowser, through W3C WebDriver. It has no headless mode, so it gets an Xvfb."""

import json
import re
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

from tests.browser.servers import free_port
from tests.other_browsers.programs import WAIT_SECONDS, CrashError, DriverError, find, running

WIDTH, HEIGHT = 5200, 3000
ROUTES = {
    "ExecuteAsyncScript": ("POST", "execute/async"),
    "Navigate": ("POST", "url"),
    "PerformActions": ("POST", "actions"),
    "Refresh": ("POST", "refresh"),
    "SetWindowRect": ("POST", "window/rect"),
    "TakeScreenshot": ("GET", "screenshot"),
}
# No graphics card and no desktop. MiniBrowser has no background networking to switch off.
BARE = {
    "GDK_BACKEND": "x11",
    "GIO_USE_PROXY_RESOLVER": "dummy",
    "GSETTINGS_BACKEND": "memory",
    "NO_AT_BRIDGE": "1",
}
# Optimising Pyodide takes longer than a test runs, and doubles the test's time on two cores.
QUICK = {"JSC_useOMGJIT": "false"}
_CRASHES = ("unknown error", "invalid session id")


@contextmanager
def session(folder):
    """Yields a function that sends a command, by its name in `ROUTES`."""
    port = free_port()
    driver = [find("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
    size = f"{WIDTH}x{HEIGHT}x24"
    screen = [find("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", size]

    def answers(_):
        with suppress(OSError):
            return _request(port, "GET", "/status")

    with (
        running(screen, folder, re.compile(r"^(\d+)\n", re.MULTILINE).search) as display,
        running(driver, folder, answers, DISPLAY=f":{display[1]}", **BARE, **QUICK),
    ):
        started = _request(port, "POST", "/session", {"capabilities": {}})

        def send(name, **parameters):
            method, route = ROUTES[name]
            return _request(port, method, f"/session/{started['sessionId']}/{route}", parameters)

        # With no window manager, the focus is under X's own pointer, in the middle of the screen.
        send("SetWindowRect", x=WIDTH // 2 - 2, y=HEIGHT // 2 - 2)
        yield send


def _request(port, method, path, parameters=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=2 * WAIT_SECONDS)) as connection:
        connection.request(method, path, json.dumps(parameters) if method == "POST" else None)
        response = connection.getresponse()
        value = json.load(response)["value"]
    if response.status != 200:
        kind = CrashError if value["error"] in _CRASHES else DriverError
        raise kind(f"{path}: {value['error']}: {value['message']}")
    return value
