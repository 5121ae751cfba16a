"""A lesson, the check of its steps, and the course."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import NamedTuple

from spider_widget.advice.explanations import summarize
from spider_widget.advice.wording import counted
from spider_widget.engine.errors import IllegalMoveError, InvalidValueError, quote
from spider_widget.engine.position import Position
from spider_widget.formats.move_text import follow, write_moves
from spider_widget.formats.text import load_file, write_file
from spider_widget.teaching.step import SEARCH_LIMIT, Line, SearchResult, Step, paragraph

# Whether the steps of a lesson can be solved, can be failed, and reply only to real mistakes.


class Problem(NamedTuple):
    """One fault that `lessons.Lesson.check` has found.

    Attributes:
        step: The number of the step, from 1.
        kind: "unsolvable" means that no line meets the goal. "trivial" means that the goal is met
            at the start, by every line, sooner than by the answer, or in one move of a larger
            budget. "answer" means that the answer misses the goal, is over the budget or relies on
            a hidden card. "reply" means that the goal can still be reached after a line that has a
            reply, perhaps by a lucky card, which another seed cures. "undecided" means that a
            search met its limit.
        message: The fault in words.
    """

    step: int
    kind: str
    message: str

    def __str__(self) -> str:
        return f"step {self.step}: {self.kind}: {self.message}"


@dataclass(frozen=True, repr=False)
class LessonReport:
    """What `lessons.Lesson.check` has found. It prints a line for each step or fault.

    Attributes:
        problems: Each `Problem`.
        solutions: A shortest line for each step, or None where there is none.
    """

    problems: tuple[Problem, ...]
    solutions: tuple[Line | None, ...]
    _lines: tuple[str, ...]

    @property
    def ok(self) -> bool:
        """Whether there is no problem. The report itself is then true as well."""
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return "\n".join(self._lines)


def check(steps: Sequence[Step], limit: int) -> LessonReport:
    problems, solutions, lines = list[Problem](), list[Line | None](), list[str]()
    for number, step in enumerate(steps, 1):
        found = step.continuation(limit=limit)
        faults = [Problem(number, *fault) for fault in _faults(step, found, limit)]
        problems += faults
        solutions.append(found.line)
        lines += map(str, faults)
        if not faults and found.line:
            summary = summarize(step.position, found.line)
            lines.append(f"step {number}: ok: {write_moves(found.line)} ({summary})")
    return LessonReport(tuple(problems), tuple(solutions), tuple(lines))


def _faults(step: Step, found: SearchResult, limit: int) -> Iterator[tuple[str, str]]:
    budget = counted(step.budget, "move")
    if found.line == ():
        yield "trivial", "the goal is met before any move"
        return
    if not found.certain:
        yield "undecided", f"the search stopped at {limit:,} positions; raise `positions`"
    elif found.line is None and step.goal.chances:
        yield "unsolvable", "neither the answer nor the expert's own plan keeps those chances"
    elif found.line is None:
        visible = "" if step.peek else " that uses visible cards only"
        yield "unsolvable", f"no line of up to {budget}{visible} meets the goal"
    elif step.goal.chances:
        if not _can_fall_short(step):
            yield "trivial", "no first move fails the goal"
    elif len(found.line) < len(step.answer):
        yield "trivial", f"{write_moves(found.line)} meets the goal sooner than the answer"
    elif len(found.line) == 1 < step.budget:
        yield (
            "trivial",
            f"{write_moves(found.line)} alone meets the goal, but the budget is {budget}",
        )
    elif not _can_fail(step, _seen_start(step), step.budget, set()):
        yield "trivial", "every line of play meets the goal"
    if step.answer and (fault := _answer_fault(step)):
        yield "answer", fault
    for line in step.replies:
        yield from _reply_faults(step, line, limit)


def _seen_start(step: Step) -> Position:
    return step.position if step.peek else step.position.masked()


def _can_fail(step: Step, now: Position, left: int, tried: set[tuple[Position, int]]) -> bool:
    if (now, left) in tried or step.goal.met(step.position, now):
        return False
    tried.add((now, left))
    moves = now.legal_moves() if left else []
    return not moves or any(_can_fail(step, now.after(move), left - 1, tried) for move in moves)


def _can_fall_short(step: Step) -> bool:
    """Whether the goal can be missed by a reply's line, or by one move."""
    lines = [*step.replies, *map(str, step.position.legal_moves())]
    return any(step.continuation(line).line is None for line in lines)


def _answer_fault(step: Step) -> str:
    if len(step.answer) > step.budget:
        return f"it has {counted(len(step.answer), 'move')}, which is over the budget"
    if not step.solved_by(step.answer):
        missing = step.goal.missing(step.position, step.reached(step.answer)[-1])
        return f"it fails to {missing or step.goal}"
    try:
        seen = [position for _, position in follow(_seen_start(step), step.answer)]
    except IllegalMoveError:
        seen = []
    if not any(step.goal.met(step.position, position) for position in seen):
        return "it relies on a card that is hidden at the start; if that is meant, set peek"
    return ""


def _reply_faults(step: Step, line: str, limit: int) -> Iterator[tuple[str, str]]:
    if len(line.split()) > step.budget:
        yield "reply", f"{line} is longer than the budget"
    elif step.solved_by(line):
        yield "reply", f"{line} is not wrong: it meets the goal"
    elif (found := step.continuation(line, limit)).line:
        yield "reply", f"{line} is not wrong: {write_moves(found.line)} then meets the goal"
    elif not found.certain:
        yield "undecided", f"the search after {line} stopped at {limit:,} positions"


# A lesson: a title and its steps.

MAX_STEPS = 200
MAX_TITLE = 200

_SURE_SIGN = r"(?im)^[^\S\n]{0,99}\ufeff?(?:spider-lesson|prompt) ?[:：]"


class Lesson:
    """A series of exercises. Show it with `SpiderWidget(lesson)`.

    The arguments become its attributes. It can be pickled and copied.

    Args:
        title: The name under which the table lists it.
        steps: One `lessons.Step`, or a list of up to 200.
        summary: A sentence about what it teaches.

    Example:
        >>> position = Position.set_up(b="(4) 5S", e="(4) 6H", h="(4) 7S")
        >>> step = lessons.Step(position, "Turn two cards.", "turn 2", answer="eh bh")
        >>> lessons.Lesson("High cards first", [step])
        <Lesson 'High cards first': one step>
    """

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
    def from_text(text: str | bytes) -> Lesson:
        """Return the lesson that a text describes. Reading it runs no code.

        Args:
            text: What `lessons.Lesson.to_text` writes, or a lesson typed in that form.

        Example:
            >>> lessons.Lesson.from_text(lessons.course()["kings"].to_text()).title
            'Kings'
        """
        from spider_widget.teaching.lesson_text import read_lesson

        return read_lesson(text)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Lesson:
        """Return the lesson in a file.

        Args:
            path: A file that `lessons.Lesson.save` wrote, or one typed in that form.

        Example:
            >>> lessons.course()["kings"].save("kings.lesson")
            >>> lessons.Lesson.load("kings.lesson").title
            'Kings'
        """
        return load_file(path, Lesson.from_text)

    def to_text(self) -> str:
        """Return the lesson as text, which a student can paste into any table.

        A step whose goal is a function cannot be written as text.

        Example:
            >>> lessons.course()["kings"].to_text().splitlines()[:2]
            ['spider-lesson: 1', 'title: Kings']
        """
        from spider_widget.teaching.lesson_text import write_lesson

        return write_lesson(self)

    def to_html(self, answers: bool = False) -> str:
        """Return a worksheet, as a web page to print in black and white.

        Args:
            answers: True adds an answer sheet on a new page, with your replies and hints.

        Example:
            >>> from pathlib import Path
            >>> sheet = lessons.course()["kings"].to_html(answers=True)
            >>> _ = Path("kings.html").write_text(sheet)
        """
        from spider_widget.teaching.worksheet import worksheet

        return worksheet(self, answers)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the lesson to a text file, which `lessons.Lesson.load` reads back.

        Args:
            path: The file. Its name, without ".lesson", becomes its link on the offline page.

        Example:
            >>> lessons.course()["kings"].save("kings.lesson")
        """
        write_file(path, self.to_text())

    def check(self, positions: int = SEARCH_LIMIT) -> LessonReport:
        """Return a `LessonReport` that says whether each step can be solved, and can be failed.

        It searches every line within each budget, by the visible cards unless the step has `peek`.
        For a goal of chances or a sure win, it tries the answer and the expert's plan.

        Args:
            positions: The most positions that any one search looks at.

        Example:
            >>> position = Position.set_up(b="(4) 5S", e="(4) 6H", h="(4) 7S")
            >>> step = lessons.Step(position, "Turn two cards.", "turn 2", budget=2)
            >>> lessons.Lesson("High cards first", step).check()
            step 1: ok: eh1 bh1 (two moves: turns two cards)
        """
        if type(positions) is not int or positions < 1:
            raise InvalidValueError(f"positions is a whole number above 0, not {quote(positions)}")
        return check(self.steps, positions)

    def __repr__(self) -> str:
        return f"<Lesson {self.title!r}: {counted(len(self.steps), 'step')}>"


def is_lesson(text: str) -> bool:
    """Whether pasted text is meant as a lesson, however faulty. No game has such lines."""
    return bool(re.search(_SURE_SIGN, text))


@cache
def course() -> MappingProxyType[str, Lesson]:
    """Return the built-in course, as a mapping from names to lessons, in the order of study.

    Example:
        >>> list(lessons.course())[:4]
        ['runs', 'turning', 'suit', 'order']
        >>> table = SpiderWidget(lessons.course()["kings"])
    """
    paths = sorted((files(__package__) / "course").iterdir(), key=lambda path: path.name)
    return MappingProxyType(
        {
            path.name.partition("-")[2].removesuffix(".lesson"): Lesson.from_text(path.read_bytes())
            for path in paths
            if path.name.endswith(".lesson")
        }
    )
