"""What to tell a learner about the moves played so far."""

from enum import StrEnum
from typing import NamedTuple

from spider_widget.advice.explanations import IRREVERSIBLE, explain, summarize
from spider_widget.advice.wording import counted, describe, listed, sentence
from spider_widget.drawing.overlay import arrow_for
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import COLUMN_NAMES, Move
from spider_widget.engine.progress.lines import GLANCE_LIMIT, loss
from spider_widget.teaching.step import Line, SearchResult, Step, shape

# In positions. It bounds the pause at the table; past it, the reply is merely less exact.
_TABLE_LIMIT = 15_000
_ANSWER_LIMIT = 50_000  # for a step that has no answer of its own to show


class StepStatus(StrEnum):
    OPEN = "open"
    PENDING = "pending"
    SOLVED = "solved"
    FAILED = "failed"


class Judgement(NamedTuple):
    status: StepStatus
    message: str = ""


class Clue(NamedTuple):
    text: str
    marks: Marks = Marks()
    move: Move | None = None  # if the clue gives it away


def judge(step: Step, line: Line, searching: bool = True) -> Judgement:
    """Without `searching` it is quick, but may miss a loss, and does not say where the slip was.

    Nor does it ask the expert, so a line that only the expert can judge is left pending.
    """
    line = line[: step.budget]
    positions = step.reached(line)
    for played, position in enumerate(positions):
        if step.goal.met(step.position, position):
            return _at_goal(step, line[:played], searching)
    if reply := _reply_to(step, line):
        return Judgement(StepStatus.FAILED, reply)
    now = positions[-1]
    if len(line) == step.budget:
        cause = "You are out of moves"
    elif not now.legal_moves() or loss(now, None if searching else GLANCE_LIMIT):
        cause = "You have no way forward"
    else:
        return Judgement(StepStatus.OPEN)
    missing = step.goal.missing(step.position, now)
    slip = _slip(step, line) if searching and not step.goal.chances else ""
    return Judgement(StepStatus.FAILED, f"{cause}, and have yet to {missing}. {slip}".strip())


def _at_goal(step: Step, line: Line, searching: bool) -> Judgement:
    if step.goal.chances and not searching:
        return Judgement(StepStatus.PENDING)
    if shortfall := step.shortfall(line):
        return Judgement(StepStatus.FAILED, _reply_to(step, line) or shortfall)
    return Judgement(StepStatus.SOLVED, step.success or sentence(summarize(step.position, line)))


def _reply_to(step: Step, line: Line) -> str:
    """By position, so that another order of moves, or another gap, gets the same reply."""
    named = step.goal.columns
    shapes = [shape(position, named) for position in step.reached(line)]
    for wrong, reply in step.replies.items():
        if shape(step.reached(wrong)[-1], named) in shapes[len(wrong.split()) :]:
            return reply
    return ""


def clue(step: Step, line: Line, exact: bool) -> Clue:
    """For when the teacher's hints run out: the card to move next or, if `exact`, the move."""
    found = _continuation(step, line)
    if not found.line:
        if found.certain:
            return Clue("The cards in view offer no way to the goal from here. Undo, or retry.")
        return Clue("There are too many lines to look through from here. Retry, or see the answer.")
    now, move = step.reached(line)[-1], found.line[0]
    arrow = arrow_for(now, move)
    if move.is_deal:
        return Clue("Deal now.", Marks(cards=(arrow.start,)))
    if not exact:
        card = now.columns[move.source].face_up[-move.count]
        return Clue(
            f"Look at the {card.label} in column {COLUMN_NAMES[move.source]}.",
            Marks(cards=(arrow.start,)),
        )
    return Clue(f"Move {describe(now, move)}.", Marks(arrows=(arrow,)), move)


def answer_to(step: Step) -> Line:
    """Empty if none is found."""
    return step.solution(_ANSWER_LIMIT) or ()


def _continuation(step: Step, line: Line) -> SearchResult:
    if step.answer[: len(line)] == line and step.solved_by(step.answer):
        return SearchResult(step.answer[len(line) :])
    return step.continuation(line, _TABLE_LIMIT)


def _slip(step: Step, line: Line) -> str:
    """Names the move after which the goal was out of reach."""
    for played in reversed(range(len(line))):
        found = _continuation(step, line[:played])
        if not found.certain:
            break
        if found.line:
            now, move = step.reached(line[:played])[-1], line[played]
            costs = [cost for cost in explain(now, move).costs if cost != IRREVERSIBLE]
            why = f": it {listed(costs)}" if costs else ""
            left = counted(step.budget - played, "move")
            return (
                f"With {left} left there was still a way, "
                f"but not by playing {describe(now, move)}{why}."
            )
    return ""
