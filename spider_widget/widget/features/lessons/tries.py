"""The lines that the player has tried in each step, up to the one that solved it."""

import time
import zlib
from typing import NamedTuple

from spider_widget.storage.store import Shelf
from spider_widget.teaching.lesson import Lesson
from spider_widget.teaching.results.writing import brief
from spider_widget.teaching.search import Line
from spider_widget.teaching.step import Step, step_key

MAX_WRONG = 100


class Tried(NamedTuple):
    """It is stored as a list, in this order."""

    lines: list[str]
    solved: bool
    helped: bool


_UNTRIED = Tried([], False, False)


class Work(NamedTuple):
    title: str
    steps: list[tuple[int, str, Tried]]  # each with its number and key
    is_earlier: bool  # whether a later lesson has its title

    @property
    def label(self) -> str:
        return self.title + " (earlier)" * self.is_earlier


class Tries:
    """A lesson is kept as its title and its steps' keys, so its work outlasts the lesson itself."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def add_line(self, lesson: Lesson, step: Step, line: Line, solves: bool) -> None:
        tried = self._tried(step)
        if not tried.solved and (solves or len(tried.lines) < MAX_WRONG):
            lines = [*tried.lines, brief(step.position, line)]
            self._shelf.set(f"step:{step_key(step)}", Tried(lines, solves, tried.helped))
        keys = [step_key(each) for each in lesson.steps]
        form = zlib.crc32(" ".join(keys).encode())
        self._shelf.set(f"lesson:{form:08x} {lesson.title}", [time.time(), lesson.title, keys])

    def add_help(self, step: Step) -> None:
        tried = self._tried(step)
        if not (tried.solved or tried.helped):
            self._shelf.set(f"step:{step_key(step)}", tried._replace(helped=True))

    def work(self, handouts: list[Lesson]) -> list[Work]:
        """The teacher's first, whose steps may have been tried in another lesson; then the latest.

        An earlier lesson with the same title keeps the work on those of its steps that are gone.
        """
        known, found, titles = self._shelf.all(), list[Work](), set[str]()
        played = [value for name, value in known.items() if name.startswith("lesson:")]
        lessons = [(each.title, [step_key(step) for step in each.steps]) for each in handouts]
        for title, keys in lessons + [entry[1:] for entry in sorted(played, reverse=True)]:
            later = {key for work in found if work.title == title for _, key, _ in work.steps}
            is_earlier = title in titles
            titles.add(title)
            steps = [
                (number, key, Tried(*known.get(f"step:{key}", _UNTRIED)))
                for number, key in enumerate(keys, 1)
                if key not in later
            ]
            tried = [step for step in steps if step[2] != _UNTRIED]
            if tried:
                found.append(Work(title, tried if later & {*keys} else steps, is_earlier))
        return found

    def _tried(self, step: Step) -> Tried:
        return Tried(*self._shelf.get(f"step:{step_key(step)}", _UNTRIED))
