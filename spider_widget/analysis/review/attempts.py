"""Judging a move as it is tried at the table."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.grades import Grade, grade_of, least_unmarked
from spider_widget.analysis.review.judge import QUICK, THOROUGH, USUAL, Judge, reveals, taking_back
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

# Another try at a marked move. It is judged as a whole line, up to the next new card.


class AttemptResult(Enum):
    GOOD = auto()  # the line has reached a new card, or the win, with the chances kept
    POOR = auto()
    SOUND = auto()  # the chances are kept so far
    OPEN = auto()  # every move so far can be taken back, so the choice is still to be made


class Attempt(NamedTuple):
    result: AttemptResult
    moves: list[Move]  # up to the one that settled it
    chances: float
    is_final: bool = False  # the line has reached a new card, or the win


def chances_to_keep(judge: Judge, decision: Decision) -> float:
    """The chances that a retry must keep: enough to be graded good, or the better plan's if lower.

    They are rounded down to a tenth of a point, so that a lesson can state the same figure.
    """
    better = judge.valued(decision.position, decision.better).chances
    return max(math.floor(1000 * min(least_unmarked(decision.before), better)), 1) / 1000


def attempt(judge: Judge, decision: Decision, moves: Sequence[Move]) -> Attempt:
    least, position, is_committed = chances_to_keep(judge, decision), decision.position, False
    for count, move in enumerate(moves, 1):
        if reveals(position, move) or position.after(move).is_won:
            chances = judge.valued(decision.position, moves[:count]).chances
            result = AttemptResult.GOOD if chances >= least else AttemptResult.POOR
            return Attempt(result, list(moves[:count]), chances, is_final=True)
        is_committed |= not taking_back(position, move)
        position = position.after(move)
    if not is_committed:
        return Attempt(AttemptResult.OPEN, list(moves), decision.before)
    known = [plan for plan in (decision.better, decision.best) if plan]
    chances = judge.still_offered(decision.position, moves, known, least)
    return Attempt(
        AttemptResult.SOUND if chances >= least else AttemptResult.POOR, list(moves), chances
    )


# Telling a blunder before it is played.


class Blunder(NamedTuple):
    before: float
    after: float


def risky_moves(position: Position) -> list[Move]:
    """The moves that cannot be taken back: the deal first, then those that turn a card."""
    moves = (move for move in position.legal_moves() if not taking_back(position, move))
    return sorted(moves, key=lambda move: (not move.is_deal, not reveals(position, move)))


def blunder(judge: Judge, position: Position, move: Move) -> Blunder | None:
    """A deal counts even if it is only a mistake, because players so often deal by habit."""
    grades = (Grade.BLUNDER, Grade.MISTAKE) if move.is_deal else (Grade.BLUNDER,)
    best = judge.best(position, USUAL)
    for effort in (QUICK, THOROUGH):
        played = judge.left_by(position, move, best.moves, effort)
        if grade_of(best.chances, played.chances) not in grades:
            return None
    return Blunder(best.chances, played.chances)
