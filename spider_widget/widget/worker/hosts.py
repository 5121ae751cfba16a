"""Which worker this Python's tables share."""

import importlib
import io
import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from spider_widget.engine.errors import UnavailableError
from spider_widget.optional import IN_PYODIDE, NEEDS_PYODIDE
from spider_widget.widget.worker.queue import Hear, Queue, Worker

_PACKAGE = Path(__file__).parents[2]
_STATIC = _PACKAGE / "widget" / "static"
_NEEDED = (".py", ".json", ".npz", ".wasm")


def _in_a_notebook(hear: Hear) -> Worker:
    """Such as JupyterLite. The worker loads the kernel's Pyodide, and is sent this package."""
    if not IN_PYODIDE:
        raise UnavailableError(NEEDS_PYODIDE)
    code, pyodide = map(importlib.import_module, ("pyodide.code", "pyodide_js"))
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for path in _PACKAGE.rglob("*"):
            if path.suffix in _NEEDED:
                archive.write(path, path.relative_to(_PACKAGE.parent))
    link, script = (
        (_STATIC / name).read_text(encoding="utf-8") for name in ("lite-link.js", "lite-search.js")
    )
    connect = code.run_js(f"(() => {{ {link}; return lite.connect; }})()")
    worker: Worker = connect(script, pyodide, package.getvalue(), hear)
    return worker


# The offline page puts its own here.
connect: Callable[[Hear], Worker] = _in_a_notebook


@cache
def shared_queue() -> Queue:
    return Queue(connect)
