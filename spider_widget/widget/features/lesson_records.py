"""What is stored about lessons: those handed out, those solved, and the lines tried."""

import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from spider_widget.engine.errors import SpiderError
from spider_widget.storage.store import MemoryShelf, Shelf
from spider_widget.teaching.lesson import Lesson, course
from spider_widget.teaching.results_text import brief
from spider_widget.teaching.step import Line, Step, step_key

# Which steps and puzzles the player has solved. It is kept apart from the statistics.

_OPEN_PUZZLE = "open puzzle"


class SolvedLessons:
    """Each step has a key of its own, so that two notebooks never overwrite each other's work."""

    def __init__(self, shelf: Shelf | MemoryShelf) -> None:
        self._shelf = shelf
        self._known: dict[str, object] = {}

    def refresh(self) -> None:
        self._known = self._shelf.all()

    def solved(self, lesson: Lesson) -> list[bool]:
        return [_step_key(step) in self._known for step in lesson.steps]

    def puzzles(self, theme: str, difficulty: str) -> int:
        count = self._known.get(_puzzle_key(theme, difficulty))
        return count if type(count) is int else 0

    def open_puzzle(self) -> tuple[Lesson, dict[str, str]] | None:
        """The one that was on the table, unsolved, and the choices that led to it."""
        with suppress(TypeError, ValueError):
            text, choices = self._shelf.get(_OPEN_PUZZLE, ())
            return Lesson.from_text(text), dict(choices)
        return None

    def record_open_puzzle(self, puzzle: Lesson | None, choices: dict[str, str]) -> None:
        self._set(_OPEN_PUZZLE, puzzle and [puzzle.to_text(), choices])

    def record_step(self, step: Step) -> None:
        self._set(_step_key(step), True)

    def record_puzzle(self, theme: str, difficulty: str) -> None:
        self.refresh()
        self._set(_puzzle_key(theme, difficulty), self.puzzles(theme, difficulty) + 1)

    def _set(self, key: str, value: object) -> None:
        self._known[key] = value
        self._shelf.set(key, value)


def _step_key(step: Step) -> str:
    return f"step:{step_key(step)}"


def _puzzle_key(theme: str, difficulty: str) -> str:
    return f"puzzles:{theme}:{difficulty}"


# The lines that the player has tried in each step, up to the one that solved it.

MAX_WRONG = 100


class StepTries(NamedTuple):
    """It is stored as a list, in this order."""

    lines: list[str]
    solved: bool
    helped: bool


_UNTRIED = StepTries([], False, False)


class LessonWork(NamedTuple):
    title: str
    steps: list[tuple[int, str, StepTries]]  # each with its number and key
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
            self._shelf.set(f"step:{step_key(step)}", StepTries(lines, solves, tried.helped))
        keys = [step_key(each) for each in lesson.steps]
        form = zlib.crc32(" ".join(keys).encode())
        self._shelf.set(f"lesson:{form:08x} {lesson.title}", [time.time(), lesson.title, keys])

    def add_help(self, step: Step) -> None:
        tried = self._tried(step)
        if not (tried.solved or tried.helped):
            self._shelf.set(f"step:{step_key(step)}", tried._replace(helped=True))

    def work(self, handouts: list[Lesson]) -> list[LessonWork]:
        """The work by lesson: the teacher's lessons first, then the rest, the latest played first.

        A teacher's step counts even if it was tried in another lesson. An earlier lesson with the
        same title keeps the work on those of its steps that are gone.
        """
        known, found, titles = self._shelf.all(), list[LessonWork](), set[str]()
        played = [value for name, value in known.items() if name.startswith("lesson:")]
        lessons = [(each.title, [step_key(step) for step in each.steps]) for each in handouts]
        for title, keys in lessons + [stored[1:] for stored in sorted(played, reverse=True)]:
            later = {key for work in found if work.title == title for _, key, _ in work.steps}
            is_earlier = title in titles
            titles.add(title)
            steps = [
                (number, key, StepTries(*known.get(f"step:{key}", _UNTRIED)))
                for number, key in enumerate(keys, 1)
                if key not in later
            ]
            tried = [step for step in steps if step[2] != _UNTRIED]
            if tried:
                found.append(LessonWork(title, tried if later & {*keys} else steps, is_earlier))
        return found

    def _tried(self, step: Step) -> StepTries:
        return StepTries(*self._shelf.get(f"step:{step_key(step)}", _UNTRIED))


# A teacher's lessons: those of the offline page, and those that the player has pasted.


@lru_cache(maxsize=256)
def _read(text: str) -> Lesson:
    from spider_widget.teaching.lesson_text import read_lesson

    return read_lesson(text, is_kept=True)


class Handouts:
    """`published` has the text of each of the page's lessons, by its name in links."""

    def __init__(self, shelf: Shelf | MemoryShelf, published: Mapping[str, str]) -> None:
        self._shelf, self._published = shelf, published

    def published(self) -> dict[str, Lesson]:
        return {name: _read(text) for name, text in self._published.items()}

    def pasted(self) -> list[Lesson]:
        lessons = []
        for _, text in sorted(filter(None, self._shelf.all().values())):
            with suppress(SpiderError):  # it is from a newer version
                lessons.append(_read(text))
        return lessons

    def all(self) -> list[Lesson]:
        return [*self.published().values(), *self.pasted()]

    def linked(self) -> dict[str, Lesson]:
        """All that a link can name."""
        return course() | self.published()

    def keep(self, text: str) -> Lesson:
        """It takes the place of an earlier one with its title."""
        lesson = Lesson.from_text(text)
        self._shelf.set(lesson.title, [time.time(), text])
        return lesson

    def remove(self, lesson: Lesson) -> None:
        self._shelf.set(lesson.title, None)
