"""Import a kernel module with its machine code ready.

Numba's compiler holds the GIL, so compiling in this process would freeze a table. A child process
fills the cache instead, by calling the module's `warm_up()`.
"""

import atexit
import hashlib
import importlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from spider_widget.environment import IN_BROWSER, deaf_to_ctrl_c, require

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
            is_ready = _ready_file(module).exists()
        if not is_ready:
            announce = on_compile or say
            announce(f"Compiling {what}. This happens once and takes up to a minute.")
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
            if not _ready_file(module).exists():
                importlib.import_module(module).warm_up()
                _ready_file(module).touch()


def _ready_file(module: str) -> Path:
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


# Where compiled code is kept.
#
# Numba notices a change only in the file of the cached function itself. So the folder is named
# after all the source that its kernels can take in, and changed code looks in a new folder.

CACHE_VARIABLE = "SPIDER_WIDGET_CACHE"
_UNUSED_SECONDS = 30 * 24 * 3600
# The chosen folder may hold a user's own things too.
_OURS = re.compile(r"(?:spider_widget\.[\w.]+|\w+-[0-9a-f]{8})-[0-9a-f]{16}")

# A kernel may take code and constants from these alone, or, as in training, from its own package.
_KERNEL_SOURCES = ("engine", "analysis/compiled", "analysis/solver", "analysis/expert")


@cache
def cache_root() -> Path:
    """The first usable folder of: the chosen one, the user's cache, a temporary one."""
    import platformdirs

    chosen = os.environ.get(CACHE_VARIABLE)
    usual = Path(chosen) if chosen else platformdirs.user_cache_path("spider-widget", False)
    if _is_writable(usual):
        return usual.absolute()
    if hasattr(os, "getuid"):
        spare = Path(tempfile.gettempdir(), f"spider-widget-cache-{os.getuid()}")
        if _is_writable(spare) and _is_private(spare):
            return spare
    for_this_process = tempfile.mkdtemp(prefix="spider-widget-cache-")
    atexit.register(shutil.rmtree, for_this_process, ignore_errors=True)
    return Path(for_this_process)


def cache_folder(module: str) -> Path:
    """The folder for this exact version of a package's kernels, in this installation."""
    package = module.partition(".")[0]
    return cache_root() / f"{package}-{_version(package)}"


def remove_old_folders(current: Path) -> None:
    """Remove the folders of this installation's earlier source, and any unused for weeks."""
    installation, long_ago = current.name.rpartition("-")[0], time.time() - _UNUSED_SECONDS
    with suppress(OSError):
        os.utime(current)
        for path in current.parent.iterdir():
            is_earlier = path.name.rpartition("-")[0] == installation and path != current
            if _OURS.fullmatch(path.name) and (is_earlier or path.stat().st_mtime < long_ago):
                shutil.rmtree(path, ignore_errors=True)


@cache
def _version(package: str) -> str:
    """A digest of where and on what it runs, and one of the source."""
    import llvmlite.binding
    import numba

    folders = [Path(__file__).parents[2] / name for name in _KERNEL_SOURCES]
    if package != "spider_widget":
        folders += map(Path, __import__(package).__path__)
    processor = llvmlite.binding.get_host_cpu_name()
    place = hashlib.sha256(f"{sys.version} {numba.__version__} {processor} {folders}".encode())
    digest = hashlib.sha256()
    for path in sorted(path for folder in folders for path in folder.rglob("*.py")):
        digest.update(os.fsencode(path) + path.read_bytes())
    return f"{place.hexdigest()[:8]}-{digest.hexdigest()[:16]}"


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def _is_private(folder: Path) -> bool:
    """Machine code must not be loaded from a place where another user could have put it."""
    status = folder.lstat()
    return status.st_uid == os.getuid() and not status.st_mode & 0o022
