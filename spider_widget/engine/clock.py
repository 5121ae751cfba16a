"""Playing time."""

import time
from collections.abc import Callable


class Clock:
    """A stopwatch. Given `max_silence`, it must be started again that often to keep running.

    A table that is closed or cut off cannot say so; it just falls silent. The time since its last
    sign of life is then left out.
    """

    def __init__(self, seconds: float = 0.0, now: Callable[[], float] = time.monotonic) -> None:
        self.max_silence: float | None = None
        self.earlier_seconds = 0.0  # on the clock before a restart
        self._counted = seconds
        self._since: float | None = None
        self._now = now

    @property
    def running(self) -> bool:
        return self._stretch() is not None

    @property
    def seconds(self) -> float:
        return self._counted + (self._stretch() or 0.0)

    def start(self) -> None:
        self._counted, self._since = self.seconds, self._now()

    def pause(self) -> None:
        self._counted, self._since = self.seconds, None

    def set(self, seconds: float, earlier_seconds: float = 0.0) -> None:
        """Pause, showing this time."""
        self._counted, self.earlier_seconds, self._since = seconds, earlier_seconds, None

    def reset(self) -> None:
        """Back to zero. `restore` brings the time back, if the line that took it is resumed."""
        self.set(0.0, max(self.seconds, self.earlier_seconds))

    def restore(self) -> None:
        self._counted, self.earlier_seconds = self._counted + self.earlier_seconds, 0.0

    def _stretch(self) -> float | None:
        if self._since is None:
            return None
        stretch = self._now() - self._since
        return stretch if self.max_silence is None or stretch <= self.max_silence else None
