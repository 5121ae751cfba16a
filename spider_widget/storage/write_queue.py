"""Getting changes into the database without ever making the player wait for it."""

import atexit
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from spider_widget.storage import spool, writing
from spider_widget.storage.changes import Change, LogUpdate
from spider_widget.storage.database import FILE_NAME, transaction
from spider_widget.storage.errors import NewerStoreError, SetAsideError, StorageError
from spider_widget.storage.outside import OutsideChanges
from spider_widget.storage.receipts import write_once

# Long enough for the answer to a move to be on its way before the commit competes with it.
COMMIT_DELAY = 0.1
RETRY_DELAY = 1.0
IDLE_SECONDS = 300.0
BACKGROUND_TIMEOUT = 1.0


class Waiting(NamedTuple):
    change: Change
    whole: Callable[[], LogUpdate] | None  # the change with all that went before it
    file: Path


class WriteQueue:
    """Without `background` there are no threads: a change is stored at once, or with the next."""

    def __init__(self, home: Path, background: bool, report: Callable[[], None]) -> None:
        self.problem: StorageError | None = None
        self.damage: SetAsideError | None = None  # the last that this process found
        self.forks = 0  # how many this process has made
        self.outside = OutsideChanges(home / FILE_NAME)
        self.spool = spool.Spool(home)
        self._home = home
        self._background = background
        self._report = report
        self._waiting: list[Waiting] = []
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
            self._waiting.append(Waiting(change, whole, file))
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
        """Stays between moves, because starting a thread makes its starter wait."""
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
            (spool.remove if stored else spool.remove_if_stale)(file)
