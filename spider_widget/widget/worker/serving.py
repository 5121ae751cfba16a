"""The worker's side (js/search/serve.ts). What is unpickled here comes from the table alone."""

import pickle
import threading
from collections.abc import Callable
from typing import Any

from spider_widget.engine.errors import SpiderError


class _Errand:
    def __init__(self, send: Callable[[bytes], object]) -> None:
        self.stop = threading.Event()  # never set: a worker is stopped by ending it
        self._send = send

    def report(self, text: str, fraction: float | None = None, found: Any = None) -> None:
        self._send(pickle.dumps((text, fraction, found)))


def do(work: Any, send_report: Callable[[bytes], object]) -> bytes:
    """The result and the failure, of which one is None."""
    try:
        return pickle.dumps((pickle.loads(work.to_bytes())(_Errand(send_report)), None))
    except (SpiderError, MemoryError) as error:
        return pickle.dumps((None, error))
