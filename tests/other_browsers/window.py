"""A window of Firefox or WebKit, with a mouse and a keyboard."""

import base64
import io
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from tests.other_browsers import firefox, webkit
from tests.other_browsers.programs import DriverError, wait_for

BROWSERS = {"firefox": firefox.session, "webkit": webkit.session}
KEYS = {"Enter": "\ue007", "Escape": "\ue00c"}

_DOWN, _UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}
# Neither protocol reports a page's errors.
_WATCH = """() => {
    const errors = (window.scriptErrors = []);
    const note = (error, file = "") => errors.push(`${error}\\n${file}\\n${error?.stack ?? ""}`);
    addEventListener("error", (event) => note(event.error ?? event.message, event.filename));
    addEventListener("unhandledrejection", (event) => note(event.reason));
    const log = console.error;
    console.error = (...parts) => {
        note(parts.join(" "), new Error().stack);
        log(...parts);
    };
}"""


@contextmanager
def open_window(browser):
    """A `Window` of "firefox" or "webkit", with a new profile."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        BROWSERS[browser](Path(folder)) as send,
    ):
        window = Window(send)
        window.resize(1280, 900)
        yield window


class Window:
    def __init__(self, send):
        self._send = send

    def visit(self, address):
        self._send("Navigate", url=address)
        self.evaluate(_WATCH)

    def reload(self):
        self._send("Refresh")
        self.evaluate(_WATCH)

    def errors(self):
        """What scripts have thrown or logged as errors since the page loaded, with the stacks."""
        return self.evaluate("() => window.scriptErrors")

    def evaluate(self, function, *arguments):
        """The result of a JavaScript function, which may be async."""
        script = f"""const done = arguments[1];
            (async () => ({function})(...arguments[0]))().then(
                (result) => done({{ result: result ?? null }}),
                (error) => done({{ thrown: `${{error}}` }}));"""
        outcome = self._send("ExecuteAsyncScript", script=script, args=[arguments])
        if "thrown" in outcome:
            raise DriverError(f"{outcome['thrown']}\nin {function}")
        return outcome["result"]

    def wait(self, function, *arguments):
        """The first true result of a JavaScript function."""
        result = wait_for(lambda: self.evaluate(function, *arguments))
        assert result, f"never true of {arguments}: {function}\nErrors: {self.errors()}"
        return result

    def resize(self, width, height):
        """Of the page, not of the window around it. WebKit goes no narrower than about 450."""
        across, down = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._send("SetWindowRect", width=width + across, height=height + down)
        size = wait_for(
            lambda: self.evaluate("() => [innerWidth, innerHeight]"), [width, height].__eq__, 5
        )
        assert size == [width, height], f"the browser made the page {size}"

    def screenshot(self, path=None):
        """What is in view, as a Pillow image."""
        png = base64.b64decode(self._send("TakeScreenshot", full=False))
        if path:
            Path(path).write_bytes(png)
        return Image.open(io.BytesIO(png)).convert("RGB")

    def click(self, point, times=1):
        """The mouse comes from elsewhere, so that this is never the tail of a double-click."""
        x, y = point
        away = x - 40 if x > 40 else x + 40, y
        self._mouse(_to(away), _to(point), *[_DOWN, _UP] * times)

    def drag(self, start, end):
        middle = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
        self._mouse(_to(middle), _to(start), _DOWN, _to(middle), _to(end), _UP)

    def keys(self, *keys):
        actions = [
            {"type": kind, "value": KEYS.get(key, key)}
            for key in keys
            for kind in ("keyDown", "keyUp")
        ]
        self._send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def _mouse(self, *actions):
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self._send("PerformActions", actions=[mouse | {"actions": actions}])


def _to(point):
    return {"type": "pointerMove", "x": round(point[0]), "y": round(point[1]), "duration": 0}
