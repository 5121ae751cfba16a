"""The course, endless puzzles, the parts for writing your own lessons, and a class's results.

Attributes:
    THEMES: The themes that `lessons.puzzle` takes.
    DIFFICULTIES: The difficulties that it takes.
"""

from spider_widget.teaching.lesson import Lesson, course
from spider_widget.teaching.puzzles import DIFFICULTIES, THEMES, puzzle
from spider_widget.teaching.results import results
from spider_widget.teaching.step import Step

__all__ = ["DIFFICULTIES", "THEMES", "Lesson", "Step", "course", "puzzle", "results"]


def __dir__() -> list[str]:
    return __all__
