"""Where compiled code is kept.

Numba notices a change only in the file of the cached function itself. So the folder
is named after all the source that its kernels can take in, and changed code looks in a new folder.
"""

import atexit
import hashlib
import os
import re
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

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
    """Those of this installation's earlier source, and any that nothing has used for weeks."""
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
