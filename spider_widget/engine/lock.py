"""The one lock of all games and tables, and the work that waits until it is let go.

With a lock each, a game that tells a table and a table that moves in a game could wait for each
other for ever. With one, nothing long may run under it: a search goes to `when_free`.
"""

import threading
from collections.abc import Callable


class GamesLock:
    """Used as a `threading.RLock` is."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._depth = 0
        self._waiting: list[Callable[[], object]] = []

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if taken := self._lock.acquire(blocking, timeout):
            self._depth += 1
        return taken

    def release(self) -> None:
        # Taken once more, so that a thread that does not hold it changes nothing.
        if not self._lock.acquire(blocking=False):
            raise RuntimeError("cannot release a lock that another thread holds")
        self._lock.release()
        if not self._depth:
            raise RuntimeError("cannot release a lock that is not held")
        self.__exit__()

    def when_free(self, work: Callable[[], object]) -> None:
        """Run it on this thread as soon as that lets go of the lock. The browser has no other."""
        with self:
            self._waiting.append(work)

    __enter__ = acquire

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        due: list[Callable[[], object]] = []
        if not self._depth:
            due, self._waiting = self._waiting, []
        self._lock.release()
        for work in due:
            work()


LOCK = GamesLock()
