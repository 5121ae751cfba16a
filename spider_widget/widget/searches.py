"""The work of the table's jobs: each takes plain values, and then its context.

The expert and the review are imported when they are asked for, here and in the features, so that
the offline page is playable sooner.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

from spider_widget.analysis.solver import Solution, last_winnable, solve
from spider_widget.analysis.solver.solving import Winnable
from spider_widget.engine.deals import Deal
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.widget.jobs import JobContext

if TYPE_CHECKING:
    from spider_widget.analysis.expert.coaching import Advice
    from spider_widget.analysis.review import Review
    from spider_widget.analysis.review.attempts import Attempt, Blunder
    from spider_widget.analysis.review.decisions import Decision
    from spider_widget.analysis.review.judge import Judge
    from spider_widget.analysis.review.reviewing import ReviewedLine


def advice(position: Position, context: JobContext) -> Advice:
    from spider_widget.analysis.expert import coaching

    return coaching.advise(position, context.report, context.stop)


def chances(position: Position, context: JobContext) -> float:
    from spider_widget.analysis import expert

    return expert.chances(position, stop=context.stop, on_compile=context.report)


def with_expert(work: Callable[[], Any], context: JobContext) -> Any:
    """For work that asks the expert, but has no way to report that it is being compiled."""
    from spider_widget.analysis.compiled import load
    from spider_widget.analysis.expert.calls import KERNELS

    is_ready = load(KERNELS, "the expert", on_compile=context.report, stop=context.stop)
    return work() if is_ready else None


def solution(position: Position, seconds: float, context: JobContext) -> Solution:
    return solve(position, seconds, stop=context.stop, on_compile=context.report)


def earlier_win(
    positions: Sequence[Position], seconds: float, context: JobContext
) -> Winnable | None:
    return last_winnable(positions, seconds, stop=context.stop)


def picked_deal(level: str, suits: int, context: JobContext) -> Deal:
    from spider_widget.analysis.grading import pick

    return pick(level, suits, None, context.report, context.stop)


def experts_game(start: Position, context: JobContext) -> list[Move]:
    """Until it wins or resigns."""
    from spider_widget.analysis import expert

    line, position = list[Move](), start
    while not context.stop.is_set() and (
        plan := expert.expert(position, stop=context.stop, on_compile=context.report)
    ):
        line += plan
        position = reduce(Position.after, plan, position)
    return line


def review(line: ReviewedLine, context: JobContext) -> Review:
    """Its reports hold the mistakes so far."""
    from spider_widget.analysis.review.reviewing import review_line

    def report(graded: int, moves: int, marked: list[Decision]) -> None:
        doing = f"Move {graded} of {moves}" if graded < moves else "Adding hindsight"
        context.report(f"{doing}…", graded / moves, list(marked))

    return review_line(line, report, context.stop, context.report)


def review_among(line: ReviewedLine, before: int, games: int, context: JobContext) -> Review:
    from spider_widget.analysis.review.reviewing import review_line

    def report(graded: int, moves: int, _: object) -> None:
        context.report(
            f"Reviewing game {before + 1} of {games}…", (before + graded / moves) / games
        )

    return review_line(line, report, context.stop, context.report)


def attempt(decision: Decision, moves: Sequence[Move], context: JobContext) -> Attempt:
    from spider_widget.analysis.review import attempts, judge

    return attempts.attempt(judge.Judge(context.stop, context.report), decision, moves)


def blunder(
    judge: Judge, position: Position, move: Move, _: JobContext
) -> tuple[Judge, Blunder | None]:
    """The judge comes back with what it has learnt of the position."""
    from spider_widget.analysis.review import attempts

    return judge, attempts.blunder(judge, position, move)
