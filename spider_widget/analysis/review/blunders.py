"""Telling a blunder before it is played."""

from typing import NamedTuple

from spider_widget.analysis.review.grades import Grade, grade_of
from spider_widget.analysis.review.judge import QUICK, THOROUGH, USUAL, Judge, reveals, taking_back
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position


class Blunder(NamedTuple):
    before: float
    after: float


def risky_moves(position: Position) -> list[Move]:
    """Those that cannot be taken back: the deal first, then those that turn a card."""
    moves = (move for move in position.legal_moves() if not taking_back(position, move))
    return sorted(moves, key=lambda move: (not move.is_deal, not reveals(position, move)))


def blunder(judge: Judge, position: Position, move: Move) -> Blunder | None:
    """A deal counts from a mistake on, because so many are made by habit."""
    grades = (Grade.BLUNDER, Grade.MISTAKE) if move.is_deal else (Grade.BLUNDER,)
    best = judge.best(position, USUAL)
    for effort in (QUICK, THOROUGH):
        played = judge.left_by(position, move, best.moves, effort)
        if grade_of(best.chances, played.chances) not in grades:
            return None
    return Blunder(best.chances, played.chances)
