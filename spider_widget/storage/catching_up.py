"""Bringing a live game up to what other processes have done in it."""

import sqlite3
from contextlib import suppress

from spider_widget.storage import reading
from spider_widget.storage.changes import LogUpdate
from spider_widget.storage.errors import StorageError
from spider_widget.storage.reading import Sequel
from spider_widget.storage.recorder import Recorder
from spider_widget.storage.store import Store

# Enough to wait out an ordinary commit.
_COMMIT_SECONDS = 0.1


class Follower:
    """One table's watch on its game. No move waits for it: a busy store is read next time."""

    def __init__(self, store: Store, recorder: Recorder) -> None:
        self.recorder = recorder
        self._store = store
        self._looked: tuple[int, list[str]] | None = None
        self._saves: int | None = None
        self.has_forked()

    def catch_up(self, thorough: bool = False) -> bool:
        """Whether that changed the game. Only `thorough` reads a store that looks unchanged."""
        queue, recorder = self._store.queue, self.recorder
        now = queue.outside.look(), queue.spool.names_of_others()
        if now == self._looked and not thorough:
            return False
        length = len(recorder.log)
        # Read first, because a change leaves the spool only once it is in the database.
        spooled = list(queue.spool.of_others().values())
        with suppress(StorageError):
            if stored := self._store.peek(self._sequel, _COMMIT_SECONDS * thorough):
                recorder.replay(stored)
            self._looked = now
        for update in spooled:
            if isinstance(update, LogUpdate) and self._comes_next(update):
                clock = update.standing.seconds, update.standing.earlier_seconds
                recorder.replay(Sequel(list(update.actions), *clock))
        return len(recorder.log) > length

    def has_forked(self) -> bool:
        """Whether the game has gone two ways since this was last asked."""
        before, token = self._saves, self.recorder.origin.token
        with suppress(StorageError):
            self._saves = max(1, self._store.peek(lambda db: reading.count_saves(db, token)))
        return (self._saves or 1) > (before or self._saves or 1)

    def played_since(self) -> reading.Listed | None:
        # While this process has a move on its way, the store's order is out of date.
        if not self._store.queue.has_waiting(lambda update: update.takes_turn):
            with suppress(StorageError):
                token = self.recorder.origin.token
                return self._store.peek(lambda db: reading.played_since(db, token))
        return None

    def _sequel(self, db: sqlite3.Connection) -> Sequel | None:
        recorder = self.recorder
        return reading.sequel(db, recorder.origin.token, len(recorder.log), recorder.digest)

    def _comes_next(self, update: LogUpdate) -> bool:
        recorder = self.recorder
        return update[:3] == (recorder.origin, len(recorder.log), recorder.digest)
