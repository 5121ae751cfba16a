"""Import a kernel module with its machine code ready.

Numba's compiler holds the GIL, so compiling in this process would freeze a table. A child process
fills the cache instead, by calling the module's `warm_up()`.
"""

import importlib
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from spider_widget.analysis.compiled.cache import (
    CACHE_VARIABLE,
    cache_folder,
    cache_root,
    remove_old_folders,
)
from spider_widget.optional import IN_BROWSER, require
from spider_widget.processes import deaf_to_ctrl_c

OnCompile = Callable[[str], object]

_POLL_SECONDS = 0.05
_LOCK_TIMEOUT = 600
_LOWEST_PRIORITY = 19
_CHILD = f"import sys; from {__name__} import fill_cache; fill_cache(*sys.argv[1:])"

_loaded: dict[str, ModuleType] = {}
_compilers: dict[str, "subprocess.Popen[bytes]"] = {}
_starting = threading.Lock()
# Numba's first import, and the setting that names its cache, are not safe between threads.
_importing = threading.RLock()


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
    if IN_BROWSER:
        return importlib.import_module(module)
    for is_last_try in (False, True):
        if module in _loaded:
            break
        with _importing:
            require("numba", what.capitalize())
            is_ready = _ready_mark(module).exists()
        if not is_ready:
            announce = on_compile or say
            announce(f"Compiling {what}. This happens once and takes up to half a minute.")
            if not _compile_in_child(module, stop):
                return None
        with _importing:
            kernels = importlib.import_module(module)
            try:
                kernels.warm_up()
            except Exception:
                # A damaged cache file may raise anything. Any other fault shows at the next try.
                if is_last_try:
                    raise
                shutil.rmtree(cache_folder(module), ignore_errors=True)
            else:
                _loaded[module] = kernels
                remove_old_folders(cache_folder(module))
    return _loaded[module]


def compile_in_background(*modules: str) -> None:
    """At the lowest priority, and without waiting: for a program that may need them later."""
    idle = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)  # Windows has no `nice`
    with suppress(OSError):
        child = _start_child(modules, creationflags=idle)
        if hasattr(os, "setpriority"):
            os.setpriority(os.PRIO_PROCESS, child.pid, _LOWEST_PRIORITY)


def fill_cache(*modules: str) -> None:
    """Compile each module, unless another process does so while this one waits its turn."""
    from filelock import FileLock  # not in the browser, which imports this module too

    for module in modules:
        with FileLock(cache_folder(module) / f"{module}.lock", timeout=_LOCK_TIMEOUT):
            if not _ready_mark(module).exists():
                importlib.import_module(module).warm_up()
                _ready_mark(module).touch()


def _ready_mark(module: str) -> Path:
    return cache_folder(module) / f"{module}.ready"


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
        if module not in _compilers or _compilers[module].poll() is not None:
            _compilers[module] = _start_child([module], **deaf_to_ctrl_c())
        return _compilers[module]


def _start_child(modules: Iterable[str], **options: Any) -> "subprocess.Popen[bytes]":
    settings = {CACHE_VARIABLE: str(cache_root()), "PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen(
        [sys.executable, "-c", _CHILD, *modules],
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **options,
    )
