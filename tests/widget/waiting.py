"""Waiting for what a table does in the background."""

import threading
import time

TIMEOUT = 120  # long enough for a first compilation on a busy machine


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.005)


def settle(table):
    """Until every job has ended, those that others start included."""

    def idle():
        with table.game.lock:
            return not table.jobs

    wait_until(idle)


class Gate:
    """Holds calls of a function back until it is opened, so that a test can act meanwhile."""

    def __init__(self, monkeypatch, module, name):
        self.reached, self._open = threading.Event(), threading.Event()
        self.options = {}
        function = getattr(module, name)

        def held(*arguments, **options):
            self.options = options
            self.reached.set()
            assert self._open.wait(TIMEOUT)
            return function(*arguments, **options)

        monkeypatch.setattr(module, name, held)

    def open(self):
        self._open.set()
