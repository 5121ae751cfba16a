"""What a search may still spend."""

import time
from dataclasses import dataclass

from spider_widget.analysis.compiled import Stop

UNLIMITED = 1 << 60
SLICE = 20_000  # positions between looks at the clock: a few milliseconds


@dataclass
class Budget:
    deadline: float  # on the clock of `time.perf_counter`
    most_positions: int
    memory: int
    stop: Stop | None = None
    positions: int = 0  # spent so far

    @property
    def positions_left(self) -> int:
        return self.most_positions - self.positions

    @property
    def is_spent(self) -> bool:
        return (
            self.positions_left <= 0
            or time.perf_counter() >= self.deadline
            or (self.stop is not None and self.stop.is_set())
        )
