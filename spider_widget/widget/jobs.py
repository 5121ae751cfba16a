"""Work that runs beside the table."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Protocol

from spider_widget.widget.ui import Block, Button, Progress, Row


class Errand(Protocol):
    """What work knows of its job."""

    stop: threading.Event

    def report(self, text: str, fraction: float | None = None, found: Any = None) -> None: ...


# In the browser, work is pickled and done in another Python. So it takes all that it needs as
# arguments, and tells the table nothing except by its reports and its result.
Work = Callable[[Errand], Any]


class Job:
    """`at_table` takes the lock, shows any error on the table, and then redraws it.

    A job is among the table's `jobs` until its work has ended.
    """

    def __init__(
        self,
        work: Work,
        done: Callable[[Any], object],
        at_table: Callable[[], AbstractContextManager[None]],
        jobs: set["Job"],
    ) -> None:
        self.work, self.stop = work, threading.Event()
        self.running = True
        self.text = ""
        self.fraction: float | None = None
        self.found: Any = None  # so far
        self.on_cancel: Callable[[], object] = lambda: None
        self._done, self._at_table, self._jobs = done, at_table, jobs
        jobs.add(self)

    def start_thread(self) -> None:
        threading.Thread(target=self._run, name="spider", daemon=True).start()

    def report(self, text: str, fraction: float | None = None, found: Any = None) -> None:
        if not self.stop.is_set():
            with self._at_table():
                self.text, self.fraction = text, fraction
                self.found = self.found if found is None else found

    def finish(self, result: Any = None, failure: Exception | None = None) -> None:
        """Unless it was cancelled, `done(result)` is called with the lock."""
        with self._at_table():
            self._jobs.discard(self)
            self.running = False
            if not self.stop.is_set():
                if failure:
                    raise failure
                self._done(result)

    def cancel(self) -> None:
        self.stop.set()
        if self.running:
            self.running = False
            self.on_cancel()

    def waiting(self, doing: str, cancel: Callable[[], object]) -> list[Block]:
        """A progress bar. The job's own report, such as that it is compiling, replaces `doing`."""
        bar = Progress(self.text or doing, self.fraction)
        return [bar, Row([Button("cancel", "Cancel", cancel)])]

    def _run(self) -> None:
        try:
            result = self.work(self)
        except Exception as error:
            self.finish(failure=error)
        else:
            self.finish(result)
