"""Where compiled code is kept.

Numba notices a change only in the file of the cached function itself. So a kernel module's folder
is named after all the source that its kernels can take in, and changed code looks in a new folder.
"""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

CACHE_VARIABLE = "SPIDER_WIDGET_CACHE"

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
    """The folder for this exact version of a kernel module, on this Python, Numba and processor."""
    return cache_root() / f"{module}-{_version(module.partition('.')[0])}"


@cache
def _version(package: str) -> str:
    import llvmlite.binding
    import numba

    folders = [Path(__file__).parents[2] / name for name in _KERNEL_SOURCES]
    if package != "spider_widget":
        folders += map(Path, __import__(package).__path__)
    processor = llvmlite.binding.get_host_cpu_name()
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {processor}".encode())
    for path in sorted(path for folder in folders for path in folder.rglob("*.py")):
        digest.update(os.fsencode(path) + path.read_bytes())
    return digest.hexdigest()[:16]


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
