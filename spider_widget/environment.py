"""What differs between the places where the package runs: optional packages, and the system."""

import errno
import importlib
import importlib.util
import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from spider_widget.engine.errors import UnavailableError

# Packages that playing does without, and that a browser's Python lacks.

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
def progress_bar(
    total: int, unit: str, progress: bool | None, *, done: int = 0, stays: bool = False
) -> Iterator[Callable[[int], object]]:
    """Gives a way to say how much is done. With None, the bar shows in notebooks and terminals."""
    if not is_installed("tqdm"):
        yield lambda _: None
        return
    from tqdm.auto import tqdm

    is_hidden = None if progress is None else not progress
    with tqdm(
        total=total, initial=done, unit=unit, leave=stays, disable=is_hidden, smoothing=0.05
    ) as bar:
        yield lambda done: bar.update(done - bar.n)


# What Windows and POSIX do differently about child processes, pipes and shells.


def deaf_to_ctrl_c() -> dict[str, Any]:
    """`Popen`'s options for a child that Ctrl+C in the terminal does not reach."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def is_closed_pipe(error: OSError) -> bool:
    """For an error in writing."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def for_shell(word: str) -> str:
    """Quoted, for a person to paste. To cmd, a single quotation mark is part of the name."""
    return f'"{word}"' if sys.platform == "win32" else shlex.quote(word)


def leaving_ctrl_c_to(parent: int, work: Callable[..., Any], *arguments: Any) -> Any:
    """For a task in a pool. A worker that is interrupted between tasks would print a traceback."""
    if os.getpid() != parent and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    return work(*arguments)
