"""A small file for each change on its way into the database.

A durable commit waits for the disk several times, and for any lock, so a move cannot wait for it.
Handing a file to the operating system takes microseconds, and outlives a killed process.
"""

import itertools
import os
import time
import zlib
from contextlib import suppress
from pathlib import Path

from spider_widget.storage.changes import Change, from_json, to_json

_FOLDER = "pending-1"  # numbered by the files' format, which does not follow the tables'
STALE_SECONDS = 24 * 3600


class Spool:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / _FOLDER
        self._writer = f"{time.time_ns()}-{os.urandom(4).hex()}"
        self._numbers = itertools.count()

    def next_file(self) -> Path:
        return self._folder / f"{self._writer}-{next(self._numbers):09}"

    def write(self, path: Path, change: Change) -> None:
        """If that fails, the change waits in memory alone."""
        body = to_json(change).encode()
        try:
            if not self._folder.exists():
                self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._folder.mkdir(exist_ok=True)
            path.write_bytes(_checksum(body) + body)
        except OSError:
            remove(path)

    def of_others(self) -> dict[Path, Change]:
        """What other processes, alive or dead, have not stored yet; each one's in order."""
        paths = [self._folder / name for name in self.names_of_others()]
        return {path: change for path in paths if (change := _read(path))}

    def names_of_others(self) -> list[str]:
        with suppress(OSError):
            names = os.listdir(self._folder)  # noqa: PTH208 (it runs before every move)
            return sorted(name for name in names if not name.startswith(self._writer))
        return []


def remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def remove_if_stale(path: Path) -> None:
    """A file that makes no sense yet may be half written, or be ahead of one that is."""
    with suppress(OSError):
        if time.time() - path.stat().st_mtime > STALE_SECONDS:
            path.unlink()


def _checksum(body: bytes) -> bytes:
    return b"%08x " % zlib.crc32(body)


def _read(path: Path) -> Change | None:
    with suppress(OSError):
        content = path.read_bytes()
        body = content.partition(b" ")[2]
        if body and content == _checksum(body) + body:
            return from_json(body)
    remove_if_stale(path)
    return None
