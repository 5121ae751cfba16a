"""The work of the table's jobs: each takes plain values, and then its errand.

The expert and the review are imported when they are asked for, here and in the features, so that
the offline page is playable sooner.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

from spider_widget.analysis.solver import Solution, last_winnable, solve
from spider_widget.analysis.solver.winnable import Winnable
from spider_widget.engine.deals import Deal
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.widget.jobs import Errand

if TYPE_CHECKING:
    from spider_widget.analysis.expert.coaching import Advice
    from spider_widget.analysis.review import Review
    from spider_widget.analysis.review.attempts import Attempt
    from spider_widget.analysis.review.blunders import Blunder
    from spider_widget.analysis.review.decisions import Decision
    from spider_widget.analysis.review.judge import Judge
    from spider_widget.analysis.review.reviewing import Line


def advice(position: Position, errand: Errand) -> Advice:
    from spider_widget.analysis.expert import coaching

    return coaching.advise(position, errand.report, errand.stop)


def chances(position: Position, errand: Errand) -> float:
    from spider_widget.analysis import expert

    return expert.chances(position, stop=errand.stop, on_compile=errand.report)


def with_expert(work: Callable[[], Any], errand: Errand) -> Any:
    """For work that asks the expert, but has no way to report that it is being compiled."""
    from spider_widget.analysis.compiled import load
    from spider_widget.analysis.expert.advice import KERNELS

    is_ready = load(KERNELS, "the expert", on_compile=errand.report, stop=errand.stop)
    return work() if is_ready else None


def solution(position: Position, seconds: float, errand: Errand) -> Solution:
    return solve(position, seconds, stop=errand.stop, on_compile=errand.report)


def earlier_win(positions: Sequence[Position], seconds: float, errand: Errand) -> Winnable | None:
    return last_winnable(positions, seconds, stop=errand.stop)


def picked_deal(level: str, suits: int, errand: Errand) -> Deal:
    from spider_widget.analysis.grading import pick

    return pick(level, suits, None, errand.report, errand.stop)


def experts_game(start: Position, errand: Errand) -> list[Move]:
    """Until it wins or resigns."""
    from spider_widget.analysis import expert

    line, position = list[Move](), start
    while not errand.stop.is_set() and (
        plan := expert.expert(position, stop=errand.stop, on_compile=errand.report)
    ):
        line += plan
        position = reduce(Position.after, plan, position)
    return line


def review(line: Line, errand: Errand) -> Review:
    """Its reports hold the marks so far."""
    from spider_widget.analysis.review.reviewing import review_line

    def report(graded: int, moves: int, marked: list[Decision]) -> None:
        doing = f"Move {graded} of {moves}" if graded < moves else "Adding hindsight"
        errand.report(f"{doing}…", graded / moves, list(marked))

    return review_line(line, report, errand.stop, errand.report)


def review_among(line: Line, before: int, games: int, errand: Errand) -> Review:
    from spider_widget.analysis.review.reviewing import review_line

    def report(graded: int, moves: int, _: object) -> None:
        errand.report(f"Reviewing game {before + 1} of {games}…", (before + graded / moves) / games)

    return review_line(line, report, errand.stop, errand.report)


def attempt(decision: Decision, moves: Sequence[Move], errand: Errand) -> Attempt:
    from spider_widget.analysis.review import attempts, judge

    return attempts.attempt(judge.Judge(errand.stop, errand.report), decision, moves)


def blunder(
    judge: Judge, position: Position, move: Move, _: Errand
) -> tuple[Judge, Blunder | None]:
    """The judge comes back with what it has learnt of the position."""
    from spider_widget.analysis.review import blunders

    return judge, blunders.blunder(judge, position, move)
