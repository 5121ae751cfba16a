"""The expert: a strong player that sees only what a person at the table sees.

Every call masks its position, gives the same answer each time, and is safe in threads.
"""

from spider_widget.analysis.expert.calls import (
    Appraisal,
    appraise,
    candidates,
    chances,
    chances_after,
    expert,
)
from spider_widget.engine.errors import StoppedError

__all__ = [
    "Appraisal",
    "StoppedError",
    "appraise",
    "candidates",
    "chances",
    "chances_after",
    "expert",
]


def __dir__() -> list[str]:
    return __all__
