"""Jobs: work that runs beside the table.

On a computer a job runs on a thread. In the browser Python has no threads, so the jobs take turns
in a second Python, which runs in a web worker."""

import importlib
import io
import threading
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any, Protocol

from spider_widget.engine.errors import SpiderError, UnavailableError
from spider_widget.environment import IN_BROWSER, IN_PYODIDE, NEEDS_PYODIDE
from spider_widget.widget.ui import Bar, Block, Button, Row


class JobContext(Protocol):
    """What work knows of its job."""

    stop: threading.Event

    def report(self, text: str, fraction: float | None = None, found: Any = None) -> None: ...


# In the browser, work is pickled and done in another Python. So it takes all that it needs as
# arguments, and tells the table nothing except by its reports and its result.
Work = Callable[[JobContext], Any]


class Job:
    """It starts at once, and is among the table's `jobs` until its work has ended.

    `at_table` takes the lock, shows any error on the table, and then redraws it.
    """

    def __init__(
        self,
        work: Work,
        done: Callable[[Any], object],
        at_table: Callable[[], AbstractContextManager[None]],
        jobs: set["Job"],
        is_long: bool,
    ) -> None:
        queue = shared_queue() if IN_BROWSER else None  # a kernel that can have no worker raises
        self.work, self.stop = work, threading.Event()
        self.running = True
        self.text = ""
        self.fraction: float | None = None
        self.found: Any = None  # so far
        self.on_cancel: Callable[[], object] = lambda: None
        self._done, self._at_table, self._jobs = done, at_table, jobs
        jobs.add(self)
        if queue:
            queue.add(self, is_long)
        else:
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
        bar = Bar(self.text or doing, self.fraction)
        return [bar, Row([Button("cancel", "Cancel", cancel)])]

    def _run(self) -> None:
        try:
            result = self.work(self)
        except Exception as error:
            self.finish(failure=error)
        else:
            self.finish(result)


# The table's side: jobs take turns in one worker, since each would need memory of its own.

_WAITING = "Waiting for another search to end…"
_NO_MEMORY = "this device cannot spare the memory for a search. You can play on"
_NO_WORKER = "the search could not run ({}). You can play on"


class Worker(Protocol):
    """The web worker as Python sees it. js/search/link.ts implements this."""

    def run(self, work: bytes) -> None: ...

    def abandon(self) -> None: ...


# Is given a kind of message, and its content: "report", "result", or "ended" and why.
OnMessage = Callable[[str, Any], None]


class WorkerQueue:
    def __init__(self, connect: Callable[[OnMessage], Worker]) -> None:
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


# Which worker this Python's tables share.

_PACKAGE = Path(__file__).parents[1]
_STATIC = _PACKAGE / "widget" / "static"
_NEEDED = (".py", ".json", ".npz", ".wasm")


def _in_a_notebook(hear: OnMessage) -> Worker:
    """A worker for a notebook such as JupyterLite, with the kernel's Pyodide and this package."""
    import zipfile

    if not IN_PYODIDE:
        raise UnavailableError(NEEDS_PYODIDE)
    code, pyodide = map(importlib.import_module, ("pyodide.code", "pyodide_js"))
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for path in _PACKAGE.rglob("*"):
            if path.suffix in _NEEDED:
                archive.write(path, path.relative_to(_PACKAGE.parent))
    link, script = (
        (_STATIC / name).read_text(encoding="utf-8") for name in ("lite-link.js", "lite-search.js")
    )
    connect = code.run_js(f"(() => {{ {link}; return lite.connect; }})()")
    worker: Worker = connect(script, pyodide, package.getvalue(), hear)
    return worker


# The offline page replaces this with its own way to start a worker.
connect: Callable[[OnMessage], Worker] = _in_a_notebook


@cache
def shared_queue() -> WorkerQueue:
    return WorkerQueue(connect)


def is_held_up() -> bool:
    """Whether a new job would have to wait for a long one."""
    return IN_BROWSER and shared_queue().is_held_up


# The worker's side (js/search/serve.ts). What is unpickled here comes from the table alone.


@dataclass
class _WorkerContext:
    send: Callable[[object], object]
    stop: threading.Event = field(default_factory=threading.Event)  # Cancel ends the worker

    def report(self, text: str, fraction: float | None = None, found: Any = None) -> None:
        self.send((text, fraction, found))


def do_work(work: Any, send_report: Callable[[bytes], object]) -> bytes:
    """The result and the failure, of which one is None."""
    import pickle

    context = _WorkerContext(lambda report: send_report(pickle.dumps(report)))
    try:
        return pickle.dumps((pickle.loads(work.to_bytes())(context), None))
    except (SpiderError, MemoryError) as error:
        return pickle.dumps((None, error))
