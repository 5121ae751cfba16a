"""Whether the steps of a lesson can be solved, can be failed, and reply only to real mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spider_widget.advice.explanations import summarize
from spider_widget.advice.wording import counted
from spider_widget.engine.errors import IllegalMoveError
from spider_widget.engine.position import Position
from spider_widget.formats.moves import follow, write_moves
from spider_widget.teaching.search import Found, Line
from spider_widget.teaching.step import Step


class Problem(NamedTuple):
    """`step` counts from 1. `kind` is unsolvable, trivial, answer, reply or undecided."""

    step: int
    kind: str
    message: str

    def __str__(self) -> str:
        return f"step {self.step}: {self.kind}: {self.message}"


@dataclass(frozen=True, repr=False)
class Report:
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


def check(steps: Sequence[Step], limit: int) -> Report:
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
    return Report(tuple(problems), tuple(solutions), tuple(lines))


def _faults(step: Step, found: Found, limit: int) -> Iterator[tuple[str, str]]:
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
