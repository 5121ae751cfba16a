"""Another try at a marked move. It is judged as a whole line, up to the next new card."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import least_unmarked
from spider_widget.analysis.review.judge import Judge, reveals, taking_back
from spider_widget.engine.moves import Move


class Result(Enum):
    GOOD = auto()  # the line has reached a new card, or the win, with the chances kept
    POOR = auto()
    SOUND = auto()  # the chances are kept so far
    OPEN = auto()  # every move so far can be taken back, so the choice is still to be made


class Attempt(NamedTuple):
    result: Result
    moves: list[Move]  # up to the one that settled it
    chances: float
    is_final: bool = False  # the line has reached a new card, or the win


def chances_to_keep(judge: Judge, decision: Decision) -> float:
    """Whatever the review would not mark is enough, and so is as much as its better plan keeps.

    It is rounded down to a tenth of a point, so that a lesson can state the same figure.
    """
    better = judge.valued(decision.position, decision.better).chances
    return max(math.floor(1000 * min(least_unmarked(decision.before), better)), 1) / 1000


def attempt(judge: Judge, decision: Decision, moves: Sequence[Move]) -> Attempt:
    least, position, is_committed = chances_to_keep(judge, decision), decision.position, False
    for count, move in enumerate(moves, 1):
        if reveals(position, move) or position.after(move).is_won:
            chances = judge.valued(decision.position, moves[:count]).chances
            result = Result.GOOD if chances >= least else Result.POOR
            return Attempt(result, list(moves[:count]), chances, is_final=True)
        is_committed |= not taking_back(position, move)
        position = position.after(move)
    if not is_committed:
        return Attempt(Result.OPEN, list(moves), decision.before)
    known = [plan for plan in (decision.better, decision.best) if plan]
    chances = judge.still_offered(decision.position, moves, known, least)
    return Attempt(Result.SOUND if chances >= least else Result.POOR, list(moves), chances)
