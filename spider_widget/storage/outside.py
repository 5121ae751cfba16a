"""Noticing that another process has saved something, cheaply enough to look before every move."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Stamp(NamedTuple):
    """Differs whenever a file has changed."""

    inode: int
    size: int
    changed: int


def stamp_of(path: Path) -> Stamp | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        found = path.stat()
        return Stamp(found.st_ino, found.st_size, found.st_mtime_ns)
    return None


class OutsideChanges:
    """It goes by the file's size and time. Opening it would drop this process's SQLite locks."""

    def __init__(self, path: Path) -> None:
        self.noticed = 0
        self._path = path
        self._known = self._stamp()

    def look(self) -> int:
        """A count that rises whenever the file has changed, other than as `own_commit` said."""
        if (stamp := self._stamp()) != self._known:
            self._known = stamp
            self.noticed += 1
        return self.noticed

    def own_commit(self) -> None:
        self._known = self._stamp()

    def _stamp(self) -> Stamp | None:
        with suppress(OSError):
            return stamp_of(self._path)
        return None
