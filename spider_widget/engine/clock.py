"""Playing time."""

import time
from collections.abc import Callable


class Clock:
    """A stopwatch. Given `patience`, it must be started again that often to keep running.

    A table that is closed or cut off cannot say so; it just falls silent. The time since its last
    sign of life is then left out.
    """

    def __init__(self, seconds: float = 0.0, now: Callable[[], float] = time.monotonic) -> None:
        self.patience: float | None = None
        self.set_aside = 0.0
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

    def set(self, seconds: float, set_aside: float = 0.0) -> None:
        """Pause, showing this time."""
        self._counted, self.set_aside, self._since = seconds, set_aside, None

    def reset(self) -> None:
        """Back to zero. The time is kept aside, in case the line that took it is resumed."""
        self.set(0.0, max(self.seconds, self.set_aside))

    def restore(self) -> None:
        self._counted, self.set_aside = self._counted + self.set_aside, 0.0

    def _stretch(self) -> float | None:
        if self._since is None:
            return None
        stretch = self._now() - self._since
        return stretch if self.patience is None or stretch <= self.patience else None


def format_time(seconds: float) -> str:
    """4:07, or 1:04:07."""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"
