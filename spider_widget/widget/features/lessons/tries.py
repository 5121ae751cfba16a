"""The lines that the player has tried in each step, up to the one that solved it."""

import time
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
    steps: list[tuple[str, Tried]]  # each with its key


class Tries:
    """A lesson is kept as its title and its steps' keys, so its work outlasts the lesson itself."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    def add_line(self, lesson: Lesson, step: Step, line: Line) -> None:
        tried, solves = self._tried(step), step.solved_by(line)
        if not tried.solved and (solves or len(tried.lines) < MAX_WRONG):
            lines = [*tried.lines, brief(step.position, line)]
            self._shelf.set(f"step:{step_key(step)}", Tried(lines, solves, tried.helped))
        keys = [step_key(each) for each in lesson.steps]
        self._shelf.set(f"lesson:{keys[0]} {lesson.title}", [time.time(), lesson.title, keys])

    def add_help(self, step: Step) -> None:
        tried = self._tried(step)
        if not (tried.solved or tried.helped):
            self._shelf.set(f"step:{step_key(step)}", tried._replace(helped=True))

    def work(self, handouts: list[Lesson]) -> list[Work]:
        """The teacher's first, whose steps may have been tried in another lesson; then the latest.

        Of a lesson that has been changed, only the latest form is given.
        """
        known, found = self._shelf.all(), list[Work]()
        played = [value for name, value in known.items() if name.startswith("lesson:")]
        lessons = [(each.title, [step_key(step) for step in each.steps]) for each in handouts]
        for title, keys in lessons + [entry[1:] for entry in sorted(played, reverse=True)]:
            is_old = any(key in keys for w in found if w.title == title for key, _ in w.steps)
            steps = [(key, Tried(*known.get(f"step:{key}", _UNTRIED))) for key in keys]
            if not is_old and any(tried != _UNTRIED for _, tried in steps):
                found.append(Work(title, steps))
        return found

    def _tried(self, step: Step) -> Tried:
        return Tried(*self._shelf.get(f"step:{step_key(step)}", _UNTRIED))
