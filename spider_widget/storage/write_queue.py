"""Getting changes into the database without ever making the player wait for it."""

import atexit
import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from spider_widget.engine.errors import NewerStoreError, SetAsideError, StorageError
from spider_widget.storage import writing
from spider_widget.storage.changes import (
    STALE_SECONDS,
    Change,
    LogUpdate,
    ShelfUpdate,
    Spool,
    remove_file,
    remove_if_stale,
)
from spider_widget.storage.database import FILE_NAME, transaction
from spider_widget.storage.recovery import Stamp, stamp_of

# Long enough for the answer to a move to be on its way before the commit competes with it.
COMMIT_DELAY = 0.1
RETRY_DELAY = 1.0
IDLE_SECONDS = 300.0
BACKGROUND_TIMEOUT = 1.0


class QueuedChange(NamedTuple):
    change: Change
    whole: Callable[[], LogUpdate] | None  # the change with all that went before it
    file: Path


class WriteQueue:
    """Without `background` there are no threads: a change is stored at once, or with the next."""

    def __init__(self, home: Path, background: bool, report: Callable[[], None]) -> None:
        self.problem: StorageError | None = None
        self.damage: SetAsideError | None = None  # the latest damage that this process found
        self.forks = 0  # how many this process has made
        self.outside = OutsideChanges(home / FILE_NAME)
        self.spool = Spool(home)
        self._home = home
        self._background = background
        self._report = report
        self._waiting: list[QueuedChange] = []
        self._working = False
        self._wanted = threading.Event()
        self._queueing = threading.Lock()
        self._storing = threading.Lock()

    @property
    def changes(self) -> list[Change]:
        """Those of this process that are not yet in the database."""
        return [waiting.change for waiting in self._waiting]

    def last_update(self, wanted: Callable[[LogUpdate], bool]) -> LogUpdate | None:
        """The newest such update that is not yet in the database, with its whole log."""
        for change, whole, _ in reversed(list(self._waiting)):
            if whole and isinstance(change, LogUpdate) and wanted(change):
                return whole()
        return None

    def add(self, change: Change, whole: Callable[[], LogUpdate] | None = None) -> None:
        with self._queueing:
            file = self.spool.next_file()
            if not isinstance(self.problem, NewerStoreError):
                self.spool.write(file, change)
            self._waiting.append(QueuedChange(change, whole, file))
        if self._has_threads():
            self._schedule()
        else:
            self.flush(0)

    def flush(self, timeout: float) -> bool:
        """Store what waits, from any process. Whether that worked."""
        if not self._storing.acquire(timeout=timeout):
            return False
        try:
            before = self._news()
            self.problem = problem = self._attempt(timeout)
        finally:
            self._storing.release()
        if before != self._news():
            self._report()
        return problem is None

    def has_waiting(self, wanted: Callable[[LogUpdate], bool]) -> bool:
        return any(isinstance(change, LogUpdate) and wanted(change) for change in self.changes)

    def close(self) -> None:
        """Stop working in the background, after one last try."""
        self._background = False
        self._wanted.set()
        if self._waiting:
            self.flush(BACKGROUND_TIMEOUT)

    def _news(self) -> tuple[object, ...]:
        return str(self.problem), self.damage, self.forks

    def _has_threads(self) -> bool:
        """Once Python is exiting, starting a thread raises or, in 3.11, hangs."""
        return self._background and threading.main_thread().is_alive()

    def _schedule(self) -> None:
        with self._queueing:
            self._wanted.set()
            if not self._working:
                # Out of threads, the change stays in the spool until the next try.
                with suppress(RuntimeError):
                    threading.Thread(target=self._work, name="spider-saves", daemon=True).start()
                    self._working = True
                    atexit.register(self.close)

    def _work(self) -> None:
        """The thread stays alive between moves, because starting one would make a move wait."""
        while True:
            woken = self._wanted.wait(RETRY_DELAY if self._waiting else IDLE_SECONDS)
            time.sleep(COMMIT_DELAY)
            with self._queueing:
                self._wanted.clear()
                if not (self._background and (woken or self._waiting)):
                    self._working = False
                    atexit.unregister(self.close)
                    return
            if self._waiting:
                try:
                    self.flush(BACKGROUND_TIMEOUT)
                except Exception:  # from a table's redraw, say: later moves must still be stored
                    logging.getLogger(__name__).exception("saving in the background failed")

    def _attempt(self, timeout: float) -> StorageError | None:
        try:
            try:
                self._store(timeout)
            except SetAsideError as error:
                self.damage = error
                self._store(timeout)
        except StorageError as error:
            return error
        return None

    def _store(self, timeout: float) -> None:
        own, others = list(self._waiting), self.spool.of_others()
        if not own and not others:
            return
        with transaction(self._home, timeout, write=True) as db:
            self.outside.look()
            self.outside.noticed += bool(others)
            forks = writing.count_forks(db)
            placed = {file: write_once(db, change, file) for file, change in others.items()}
            for change, whole, file in own:
                if not write_once(db, change, file) and whole:
                    write_once(db, whole(), file)
            # Another table may have caught up with those from the spool, and played on.
            for file, change in others.items():
                placed[file] = placed[file] or write_once(db, change, file)
            forks = writing.count_forks(db) - forks
        self.outside.own_commit()
        self.forks += forks
        with self._queueing:
            del self._waiting[: len(own)]
        placed |= {waiting.file: True for waiting in own}
        for file, stored in placed.items():
            (remove_file if stored else remove_if_stale)(file)


# Storing each spooled change once.
#
# A spool file can outlive its commit: the process is killed, or a virus scanner holds the file.
# Moves come to no harm from that. But a setting, or which game was opened last, would go back to
# an older value, so these leave a receipt with the number of their file.

_SHELF = "receipts"


def write_once(db: sqlite3.Connection, change: Change, file: Path) -> bool:
    """Like `writing.write`, but a shelf value or an opening that has a receipt is not repeated."""
    if not (isinstance(change, ShelfUpdate) or change.opened):
        return writing.write(db, change)
    writer, _, number = file.name.rpartition("-")
    key = f"{writer} {change.shelf} {change.key}" if isinstance(change, ShelfUpdate) else writer
    query = "SELECT json FROM shelves WHERE shelf = ? AND key = ?"
    receipt = db.execute(query, (_SHELF, key)).fetchone()
    if receipt and receipt[0].strip('"') >= number:
        return isinstance(change, ShelfUpdate) or writing.write(db, change._replace(opened=False))
    if not receipt:
        _forget_old(db, file.parent)
    return writing.write(db, change) and writing.write(db, ShelfUpdate(_SHELF, key, f'"{number}"'))


def _forget_old(db: sqlite3.Connection, spool: Path) -> None:
    """A writer's name begins with the time when it started."""
    long_ago = str(time.time_ns() - STALE_SECONDS * 10**9)
    oldest = min([long_ago, *(file.name.partition("-")[0] for file in spool.glob("*-*-*"))])
    db.execute("DELETE FROM shelves WHERE shelf = ? AND key < ?", (_SHELF, oldest))


# Noticing that another process has saved something, cheaply enough to look before every move.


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
