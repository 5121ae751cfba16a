"""The table's side of the browser's worker. The real one is in tests/browser/test_site.py."""

from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from spider_widget import SpiderError
from spider_widget.widget import jobs
from spider_widget.widget.jobs import Job, WorkerQueue


def double(number, context):
    context.report("Halfway", 0.5)
    return 2 * number


def starve(_):
    raise MemoryError


def sent(data):
    return SimpleNamespace(to_bytes=lambda: data)


class Bench:
    """A worker that works when it is told to."""

    def __init__(self):
        self.work, self.heard, self.jobs = None, [], set()
        self.queue = WorkerQueue(self._connect)

    def _connect(self, hear):
        self.hear = hear
        return self

    def run(self, work):
        assert self.work is None
        self.work = work

    def abandon(self):
        self.end("abandoned")

    def end(self, why):
        self.work = None
        self.hear("ended", why)

    def answer(self):
        work, self.work = self.work, None
        result = jobs.do_work(sent(work), lambda report: self.hear("report", sent(report)))
        self.hear("result", sent(result))

    def add(self, work, is_long=False):
        with patch.multiple(jobs, IN_BROWSER=True, shared_queue=lambda: self.queue):
            return Job(work, self.heard.append, self._at_table, self.jobs, is_long)

    @contextmanager
    def _at_table(self):
        try:
            yield
        except SpiderError as error:
            self.heard.append(str(error))


def test_jobs_take_turns_and_a_cancelled_one_is_skipped():
    bench = Bench()
    first, second, third = (bench.add(partial(double, n), is_long=n == 1) for n in (1, 2, 3))
    assert bench.queue.is_held_up and third.text.startswith("Waiting")
    second.cancel()
    bench.answer()
    assert (first.text, first.fraction, third.text) == ("Halfway", 0.5, "")
    assert not bench.queue.is_held_up
    bench.answer()
    assert (bench.heard, bench.jobs, bench.work) == ([2, 6], set(), None)


def test_cancelling_the_present_job_ends_the_worker_and_the_next_goes_on():
    bench = Bench()
    first, _ = bench.add(partial(double, 1)), bench.add(partial(double, 2))
    first.cancel()
    bench.answer()
    assert (bench.heard, bench.jobs) == ([4], set())


@pytest.mark.parametrize(
    ("fail", "said"),
    [
        (Bench.answer, "this device cannot spare the memory"),
        (lambda bench: bench.end("RangeError: Out of memory"), "this device cannot spare"),
        (lambda bench: bench.end("search.js: 404"), "the search could not run (search.js: 404)"),
    ],
)
def test_a_failure_is_put_in_words_and_spoils_no_other_job(fail, said):
    bench = Bench()
    bench.add(starve), bench.add(partial(double, 2))
    fail(bench)
    bench.answer()
    assert bench.heard[0].startswith(said) and bench.heard[1:] == [4]
