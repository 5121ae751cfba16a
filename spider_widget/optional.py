"""Packages that playing does without, and that a browser's Python lacks."""

import importlib
import importlib.util
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType

from spider_widget.engine.errors import UnavailableError

IN_BROWSER = sys.platform == "emscripten"


def is_installed(module: str) -> bool:
    """Whether the module could be imported; this does not import it."""
    return importlib.util.find_spec(module) is not None


def require(module: str, what: str) -> ModuleType:
    """Import the module, or say that `what` ("The solver") cannot do without it."""
    package = module.partition(".")[0]
    if not is_installed(package):
        remedy = (
            "which is not available in the browser. Use Jupyter on a computer for this"
            if IN_BROWSER
            else f"which is not installed. Run: pip install {package}"
        )
        raise UnavailableError(f"{what} needs {package}, {remedy}")
    return importlib.import_module(module)


@contextmanager
def progress_bar(total: int, unit: str, progress: bool | None) -> Iterator[Callable[[int], object]]:
    """Gives a way to say how much is done. With None, the bar shows in notebooks and terminals."""
    if not is_installed("tqdm"):
        yield lambda _: None
        return
    from tqdm.auto import tqdm

    is_hidden = None if progress is None else not progress
    with tqdm(total=total, unit=unit, leave=False, disable=is_hidden) as bar:
        yield lambda done: bar.update(done - bar.n)
