"""Work that runs beside the table."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from spider_widget.widget.ui import Block, Button, Progress, Row


class Job:
    """`at_table` takes the lock, shows any error on the table, and then redraws it."""

    def __init__(self, at_table: Callable[[], AbstractContextManager[None]]) -> None:
        self.stop = threading.Event()
        self.running = True
        self.text = ""
        self.fraction: float | None = None
        self._at_table = at_table

    def run(
        self, work: Callable[["Job"], Any], done: Callable[[Any], object], jobs: set["Job"]
    ) -> None:
        """`work(job)` without the lock; then, unless cancelled, `done(result)` with it."""
        result, failure = None, None
        try:
            result = work(self)
        except Exception as error:
            failure = error
        with self._at_table():
            jobs.discard(self)
            self.running = False
            if not self.stop.is_set():
                if failure:
                    raise failure
                done(result)

    def report(self, text: str, fraction: float | None = None) -> None:
        """Set `text` and `fraction`, and redraw."""
        if not self.stop.is_set():
            with self._at_table():
                self.text, self.fraction = text, fraction

    def cancel(self) -> None:
        self.stop.set()
        self.running = False

    def waiting(self, doing: str, cancel: Callable[[], object]) -> list[Block]:
        """A progress bar. The job's own report, such as that it is compiling, replaces `doing`."""
        bar = Progress(self.text or doing, self.fraction)
        return [bar, Row([Button("cancel", "Cancel", cancel)])]
