"""Import a kernel module with its machine code ready.

Numba's compiler holds the GIL, so compiling in this process would freeze a table. A child process
fills the cache instead, by calling the module's `warm_up()`.
"""

import importlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Protocol

from spider_widget.analysis.compiled.cache import CACHE_VARIABLE, cache_folder, cache_root
from spider_widget.optional import require

OnCompile = Callable[[str], object]

_POLL_SECONDS = 0.05
_LOCK_TIMEOUT = 600
_CHILD = f"import sys; from {__name__} import fill_cache; fill_cache(sys.argv[1])"

_loaded: dict[str, ModuleType] = {}
_compilers: dict[str, "subprocess.Popen[bytes]"] = {}
_starting = threading.Lock()


class Stop(Protocol):
    """A way to cancel from another thread, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


def load(
    module: str, what: str, *, on_compile: OnCompile | None = None, stop: Stop | None = None
) -> ModuleType | None:
    """The kernel module, ready to run, or None if `stop` was set while it was being compiled.

    Its `warm_up()` must call every kernel that Python calls, with arguments of the usual types.
    If it has to be compiled, a sentence about `what` ("the solver") goes to `on_compile`, or else
    to stderr.
    """
    require("numba", what.capitalize())
    if module not in _loaded:
        if not _ready_mark(module).exists():
            announce = on_compile or say
            announce(f"Compiling {what}. This happens once and takes up to half a minute.")
            if not _compile_in_child(module, stop):
                return None
        kernels = importlib.import_module(module)
        kernels.warm_up()
        _loaded[module] = kernels
    return _loaded[module]


def fill_cache(module: str) -> None:
    """Compile the module, unless another process does so while this one waits its turn."""
    from filelock import FileLock  # not in the browser, which imports this module too

    with FileLock(cache_folder(module) / "lock", timeout=_LOCK_TIMEOUT):
        if not _ready_mark(module).exists():
            importlib.import_module(module).warm_up()
            _ready_mark(module).touch()


def _ready_mark(module: str) -> Path:
    return cache_folder(module) / "ready"


def say(message: str) -> None:
    """Tell the user, without mixing into what a command prints."""
    print(message, file=sys.stderr, flush=True)


def _compile_in_child(module: str, stop: Stop | None) -> bool:
    """False if stopped. Should the child fail, this process compiles, and so shows any error."""
    with suppress(OSError):
        child = _compiler(module)
        while child.poll() is None:
            if stop is not None and stop.is_set():
                return False
            with suppress(subprocess.TimeoutExpired):
                child.wait(_POLL_SECONDS)
    return True


def _compiler(module: str) -> "subprocess.Popen[bytes]":
    """The child outlives a cancelled or interrupted call, so that its work is not lost."""
    with _starting:
        if module not in _compilers:
            settings = {CACHE_VARIABLE: str(cache_root()), "PYTHONPATH": os.pathsep.join(sys.path)}
            _compilers[module] = subprocess.Popen(
                [sys.executable, "-c", _CHILD, module],
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        return _compilers[module]
