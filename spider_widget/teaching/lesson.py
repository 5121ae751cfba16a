"""A lesson: a title and its steps."""

import os
import re
from collections.abc import Iterable

from spider_widget.advice.wording import counted
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.formats.files import load_file, write_file
from spider_widget.teaching.checking import Report, check
from spider_widget.teaching.step import SEARCH_LIMIT, Step, paragraph

MAX_STEPS = 200
MAX_TITLE = 200

_SURE_SIGN = r"(?im)^[^\S\n]{0,99}\ufeff?(?:spider-lesson|prompt) ?[:：]"


class Lesson:
    """`Lesson("Gaps", [step, ...])`. Show it with `SpiderWidget(lesson)`."""

    def __init__(self, title: str, steps: Step | Iterable[Step], summary: str = "") -> None:
        self.title = paragraph(title, "the title", required=True, limit=MAX_TITLE)
        self.summary = paragraph(summary, "the summary")
        self.steps = tuple(steps) if isinstance(steps, Iterable) else (steps,)
        for number, step in enumerate(self.steps, 1):
            if not isinstance(step, Step):
                raise InvalidValueError(f"step {number} is {quote(step)}, not a Step")
        if not 1 <= len(self.steps) <= MAX_STEPS:
            raise InvalidValueError(f"a lesson has 1 to {MAX_STEPS} steps, not {len(self.steps)}")

    @staticmethod
    def from_text(text: str | bytes) -> "Lesson":
        from spider_widget.teaching.lesson_text import read_lesson

        return read_lesson(text)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Lesson":
        return load_file(path, Lesson.from_text)

    def to_text(self) -> str:
        from spider_widget.teaching.lesson_text import write_lesson

        return write_lesson(self)

    def to_html(self, answers: bool = False) -> str:
        """A worksheet to print. With `answers`, an answer sheet follows on a new page."""
        from spider_widget.teaching.worksheet import worksheet

        return worksheet(self, answers)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_file(path, self.to_text())

    def check(self, positions: int = SEARCH_LIMIT) -> Report:
        """Search each step, looking at no more than `positions` in any one search."""
        if type(positions) is not int or positions < 1:
            raise InvalidValueError(f"positions is a whole number above 0, not {quote(positions)}")
        return check(self.steps, positions)

    def __repr__(self) -> str:
        return f"<Lesson {self.title!r}: {counted(len(self.steps), 'step')}>"


def is_lesson(text: str) -> bool:
    """Whether pasted text is meant as one, however faulty. No game or position has these lines."""
    return bool(re.search(_SURE_SIGN, text))
