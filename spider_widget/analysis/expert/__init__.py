"""The expert: a strong player that sees only what a person at the table sees.

Every call masks its position, gives the same answer each time, and is safe in threads.
"""

from spider_widget.analysis.expert.advice import (
    Appraisal,
    appraise,
    candidates,
    chances,
    chances_after,
    expert,
)
from spider_widget.analysis.expert.endgame import StoppedError

__all__ = [
    "Appraisal",
    "StoppedError",
    "appraise",
    "candidates",
    "chances",
    "chances_after",
    "expert",
]
