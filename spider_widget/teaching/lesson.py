"""A lesson, the check of its steps, and the course."""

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
    """`step` counts from 1. `kind` is unsolvable, trivial, answer, reply or undecided."""

    step: int
    kind: str
    message: str

    def __str__(self) -> str:
        return f"step {self.step}: {self.kind}: {self.message}"


@dataclass(frozen=True, repr=False)
class LessonReport:
    """`solutions` holds a shortest line for each step, or None. True if there is no problem."""

    problems: tuple[Problem, ...]
    solutions: tuple[Line | None, ...]
    _lines: tuple[str, ...]

    @property
    def ok(self) -> bool:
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

    def check(self, positions: int = SEARCH_LIMIT) -> LessonReport:
        """Search each step, looking at no more than `positions` in any one search."""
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
    """By name, from `runs` to `four-suits`."""
    paths = sorted((files(__package__) / "course").iterdir(), key=lambda path: path.name)
    return MappingProxyType(
        {
            path.name.partition("-")[2].removesuffix(".lesson"): Lesson.from_text(path.read_bytes())
            for path in paths
            if path.name.endswith(".lesson")
        }
    )
