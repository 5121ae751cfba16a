"""A lesson made of the mistakes in a reviewed game."""

from collections.abc import Iterator
from itertools import islice

from spider_widget.advice.wording import describe, percent
from spider_widget.analysis.expert.trials import fall
from spider_widget.analysis.review.attempts import chances_to_keep
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.judge import SHORT, Judge
from spider_widget.analysis.review.report import Review
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.teaching.checking import check
from spider_widget.teaching.lesson import MAX_STEPS, Lesson
from spider_widget.teaching.step import SEARCH_LIMIT, Step

# A mark that is like one already chosen, or has no cause to give, teaches this much as much.
_IF_ALIKE, _IF_UNEXPLAINED = 0.5, 0.3
_NEARBY = 4  # moves, within which two positions are much the same


def lesson_of(review: Review, n: int) -> Lesson:
    if type(n) is not int or not 1 <= n <= MAX_STEPS:
        raise InvalidValueError(f"n is a whole number from 1 to {MAX_STEPS}, not {quote(n)}")
    judge = Judge()
    steps = ((mark.number, _step(judge, mark)) for mark in _most_instructive(review.marked))
    # A review by an earlier expert may have marks that this one does not bear out.
    sound = dict(islice((each for each in steps if check(each[1:], SEARCH_LIMIT)), n))
    if not sound:
        lack = f"a better plan of at most {SHORT} moves" if review.marked else "a mark"
        raise InvalidValueError(f"there is nothing to make a lesson of: no move has {lack}")
    game = f"deal {review._origin}" if isinstance(review._origin, Deal) else "a game"
    summary = "Each step is a position from the game. Any line that keeps the chances is right."
    return Lesson(f"Mistakes in {game}", [sound[number] for number in sorted(sound)], summary)


def _most_instructive(marks: list[Decision]) -> Iterator[Decision]:
    """Large falls with a known cause and a short answer, and of different kinds."""
    left, chosen = [mark for mark in marks if len(mark.better) <= SHORT], list[Decision]()

    def worth(mark: Decision) -> float:
        alike = sum(
            (mark.theme == other.theme) + (abs(mark.number - other.number) <= _NEARBY)
            for other in chosen
        )
        size = fall(mark.before, mark.after) * mark.cost
        return size * _IF_ALIKE**alike * (1 if mark.theme else _IF_UNEXPLAINED)

    while left:
        chosen.append(max(left, key=worth))
        left.remove(chosen[-1])
        yield chosen[-1]


def _step(judge: Judge, mark: Decision) -> Step:
    played = "a deal" if mark.move.is_deal else describe(mark.position, mark.move)
    change = f"from {percent(mark.before)} to {percent(mark.after)}"
    cause = mark.reason.partition("Better: ")[0]
    clause = cause[0].lower() + cause[1:] if cause[1:2].islower() else cause  # as "Q♥" stays
    fault = f"What went wrong in the game: {clause}" if cause else ""
    return Step(
        mark.position,
        f"Move {mark.number} of the game was {played}, and the chances fell {change}. "
        "Find a better way.",
        f"chances {100 * chances_to_keep(judge, mark):.1f}%",
        answer=mark.better,
        hints=mark.stages[0].aim,
        replies={str(mark.move): f"That is the move from the game. {cause}"},
        success=f"That keeps the chances. {fault}",
    )
