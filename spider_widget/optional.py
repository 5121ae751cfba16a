"""Packages that playing does without, and that a browser's Python lacks."""

import importlib
import importlib.util
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType

from spider_widget.engine.errors import UnavailableError

IN_BROWSER = sys.platform == "emscripten"
# JupyterLite has other kernels too, such as xeus-python.
IN_PYODIDE = "_pyodide_core" in sys.builtin_module_names
NEEDS_PYODIDE = (
    "the solver and the expert cannot run on this kernel. Use a recent Pyodide kernel, or Jupyter "
    "on a computer"
)
_OFFERED_BY_PYODIDE = ("matplotlib", "numpy", "pandas")


def is_installed(module: str) -> bool:
    """Whether the module could be imported; this does not import it."""
    return importlib.util.find_spec(module) is not None


def require(module: str, what: str) -> ModuleType:
    """Import the module, or say that `what` ("The solver") cannot do without it."""
    package = module.partition(".")[0]
    if not is_installed(package):
        raise UnavailableError(f"{what} needs {package}, which {_remedy(package)}")
    return importlib.import_module(module)


def _remedy(package: str) -> str:
    if not IN_BROWSER:
        return f"is not installed. Run: pip install {package}"
    if IN_PYODIDE and package in _OFFERED_BY_PYODIDE:
        return f"is not installed. Run in a cell: %pip install {package}"
    return "this kernel in the browser lacks. Use Jupyter on a computer for this"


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
