"""Another try at a marked move."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import Grade, grade_of
from spider_widget.analysis.review.judge import Judge, taking_back
from spider_widget.engine.moves import Move


class Result(Enum):
    GOOD = auto()
    POOR = auto()
    OPEN = auto()  # every move so far can be taken back, so the choice is still to be made


class Attempt(NamedTuple):
    result: Result
    moves: list[Move]  # up to the one that settled it
    chances: float


def attempt(judge: Judge, decision: Decision, moves: Sequence[Move]) -> Attempt:
    """Good is whatever the review would not have marked, be it the expert's choice or not."""
    position = decision.position
    for count, move in enumerate(moves, 1):
        tried = list(moves[:count])
        if position == decision.position and move == decision.move:
            return Attempt(Result.POOR, tried, decision.after)
        # Even the better plan's own first moves settle nothing while they can be taken back.
        if not taking_back(position, move):
            if tuple(tried) in (decision.better[:count], decision.best[:count]):
                return Attempt(Result.GOOD, tried, decision.before)
            chances = judge.left_by(position, move, decision.best or decision.better).chances
            is_good = grade_of(decision.before, chances) == Grade.GOOD
            return Attempt(Result.GOOD if is_good else Result.POOR, tried, chances)
        position = position.after(move)
    return Attempt(Result.OPEN, list(moves), decision.before)
