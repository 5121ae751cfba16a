"""Where compiled code is kept.

Numba notices a change only in the file of the cached function itself. So each kernel module gets a
folder named after its own source and that of every module of its package that it imports, however
indirectly: changed code looks in a new folder and can never find stale machine code.
"""

import ast
import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

CACHE_VARIABLE = "SPIDER_WIDGET_CACHE"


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


@cache
def cache_folder(module: str) -> Path:
    """The folder for this exact version of a kernel module, on this Python, Numba and processor."""
    import llvmlite.binding
    import numba

    processor = llvmlite.binding.get_host_cpu_name()
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {processor}".encode())
    for path in sorted(_sources(module)):
        digest.update(os.fsencode(path) + _read(path))
    return cache_root() / f"{module}-{digest.hexdigest()[:16]}"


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


def _sources(module: str) -> set[Path]:
    package = module.partition(".")[0]
    root = Path(str(__import__(package).__file__)).parent
    found: set[Path] = set()
    waiting = [module]
    while waiting:
        first, *rest = waiting.pop().split(".")
        base = root.joinpath(*rest)
        for path in (base.with_name(base.name + ".py"), base / "__init__.py"):
            if first == package and path not in found and path.is_file():
                found.add(path)
                waiting += _imports(path, ".".join([package, *path.parent.relative_to(root).parts]))
    return found


@cache
def _read(path: Path) -> bytes:
    return path.read_bytes()


@cache
def _imports(path: Path, package: str) -> tuple[str, ...]:
    """Every name that the file's top-level imports could mean as a module."""
    return tuple(name for node in ast.parse(_read(path)).body for name in _imported(node, package))


def _imported(node: ast.stmt, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        parents = [package.rsplit(".", node.level - 1)[0]] if node.level else []
        origin = ".".join([*parents, node.module] if node.module else parents)
        yield origin
        yield from (f"{origin}.{alias.name}" for alias in node.names)
