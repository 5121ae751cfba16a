"""Work that runs beside the table."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spider_widget.widget.table import Table


class Job:
    """Runs `work(job)` on a thread, without the lock; then `done(result)`, with it.

    Once cancelled, it calls neither `done` nor `report`'s redraw. An error is shown on the table.
    """

    def __init__(
        self, table: "Table", work: Callable[["Job"], Any], done: Callable[[Any], object]
    ) -> None:
        self.stop = threading.Event()
        self.running = True
        self.text = ""
        self.fraction: float | None = None
        self._table = table
        table.jobs.add(self)
        threading.Thread(target=self._run, args=(work, done), name="spider", daemon=True).start()

    def report(self, text: str, fraction: float | None = None) -> None:
        """Set `text` and `fraction`, and redraw."""
        if not self.stop.is_set():
            with self._table.changing():
                self.text, self.fraction = text, fraction

    def cancel(self) -> None:
        self.stop.set()
        self.running = False

    def _run(self, work: Callable[["Job"], Any], done: Callable[[Any], object]) -> None:
        result, failure = None, None
        try:
            result = work(self)
        except Exception as error:
            failure = error
        with self._table.changing(), self._table.reporting_errors():
            self._table.jobs.discard(self)
            self.running = False
            if not self.stop.is_set():
                if failure:
                    raise failure
                done(result)
