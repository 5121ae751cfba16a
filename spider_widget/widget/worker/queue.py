"""The table's side: jobs take turns in one worker, since each would need memory of its own."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from spider_widget.engine.errors import UnavailableError
from spider_widget.widget.jobs import Job

_WAITING = "Waiting for another search to end…"
_NO_MEMORY = "this device cannot spare the memory for a search. You can play on"
_NO_WORKER = "the search could not run ({}). You can play on"


class Worker(Protocol):
    """js/search/link.ts"""

    def run(self, work: bytes) -> None: ...

    def abandon(self) -> None: ...


# Is given a kind of message, and its content: "report", "result", or "ended" and why.
Hear = Callable[[str, Any], None]


class Queue:
    def __init__(self, connect: Callable[[Hear], Worker]) -> None:
        self._worker = connect(self._hear)
        self._jobs = deque[tuple[Job, bool]]()  # the first is in the worker

    @property
    def is_held_up(self) -> bool:
        """Whether a new job would have to wait for a long one."""
        return any(is_long and job.running for job, is_long in self._jobs)

    def add(self, job: Job, is_long: bool) -> None:
        job.text = _WAITING * self.is_held_up
        job.on_cancel = partial(self._cancelled, job)
        self._jobs.append((job, is_long))
        if len(self._jobs) == 1:
            self._start()

    def _start(self) -> None:
        import pickle  # the page is playable sooner without it

        job, _ = self._jobs[0]
        job.text = ""
        self._worker.run(pickle.dumps(job.work))

    def _cancelled(self, job: Job) -> None:
        if job is self._jobs[0][0]:
            self._worker.abandon()

    def _hear(self, kind: str, content: Any) -> None:
        import pickle

        if kind == "report":
            self._jobs[0][0].report(*pickle.loads(content.to_bytes()))
            return
        result, failure = pickle.loads(content.to_bytes()) if kind == "result" else (None, content)
        job, _ = self._jobs.popleft()
        dropped = [other for other, _ in self._jobs if not other.running]
        self._jobs = deque(entry for entry in self._jobs if entry[0].running)
        if self._jobs:
            self._start()
        for other in dropped:
            other.finish()
        job.finish(result, _in_words(failure))


def _in_words(failure: Exception | str | None) -> Exception | None:
    if isinstance(failure, MemoryError) or (
        isinstance(failure, str) and "memory" in failure.lower()
    ):
        return UnavailableError(_NO_MEMORY)
    return UnavailableError(_NO_WORKER.format(failure)) if isinstance(failure, str) else failure
