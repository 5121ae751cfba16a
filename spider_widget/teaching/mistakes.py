"""A lesson made of the mistakes in a reviewed game."""

from collections.abc import Iterator
from itertools import islice

from spider_widget.advice.wording import describe, percent
from spider_widget.analysis.expert.coaching import fall
from spider_widget.analysis.review.attempts import chances_to_keep
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.judge import SHORT, Judge
from spider_widget.analysis.review.report import Review
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.teaching.lesson import MAX_STEPS, Lesson, check
from spider_widget.teaching.step import SEARCH_LIMIT, Step

# A mistake's worth is multiplied by these if it is like one already chosen, or has no known cause.
_IF_ALIKE, _IF_UNEXPLAINED = 0.5, 0.3
_NEARBY = 4  # moves, within which two positions are much the same


def lesson_of(review: Review, n: int) -> Lesson:
    if type(n) is not int or not 1 <= n <= MAX_STEPS:
        raise InvalidValueError(f"n is a whole number from 1 to {MAX_STEPS}, not {quote(n)}")
    judge = Judge()
    steps = (
        (mistake.number, _step(judge, mistake)) for mistake in _most_instructive(review.marked)
    )
    # A review by an earlier expert may have mistakes that this one does not bear out.
    sound = dict(islice((each for each in steps if check(each[1:], SEARCH_LIMIT)), n))
    if not sound:
        lack = f"a better plan of at most {SHORT} moves" if review.marked else "a mark"
        raise InvalidValueError(f"there is nothing to make a lesson of: no move has {lack}")
    game = f"deal {review._origin}" if isinstance(review._origin, Deal) else "a game"
    summary = "Each step is a position from the game. Any line that keeps the chances is right."
    return Lesson(f"Mistakes in {game}", [sound[number] for number in sorted(sound)], summary)


def _most_instructive(mistakes: list[Decision]) -> Iterator[Decision]:
    """Large falls with a known cause and a short answer, and of different kinds."""
    left, chosen = (
        [mistake for mistake in mistakes if len(mistake.better) <= SHORT],
        list[Decision](),
    )

    def worth(mistake: Decision) -> float:
        alike = sum(
            (mistake.theme == other.theme) + (abs(mistake.number - other.number) <= _NEARBY)
            for other in chosen
        )
        size = fall(mistake.before, mistake.after) * mistake.cost
        return size * _IF_ALIKE**alike * (1 if mistake.theme else _IF_UNEXPLAINED)

    while left:
        chosen.append(max(left, key=worth))
        left.remove(chosen[-1])
        yield chosen[-1]


def _step(judge: Judge, mistake: Decision) -> Step:
    played = "a deal" if mistake.move.is_deal else describe(mistake.position, mistake.move)
    change = f"from {percent(mistake.before)} to {percent(mistake.after)}"
    cause = mistake.reason.partition("Better: ")[0]
    clause = cause[0].lower() + cause[1:] if cause[1:2].islower() else cause  # as "Q♥" stays
    fault = f"What went wrong in the game: {clause}" if cause else ""
    return Step(
        mistake.position,
        f"Move {mistake.number} of the game was {played}, and the chances fell {change}. "
        "Find a better way.",
        f"chances {100 * chances_to_keep(judge, mistake):.1f}%",
        answer=mistake.better,
        hints=mistake.stages[0].aim,
        replies={str(mistake.move): f"That is the move from the game. {cause}"},
        success=f"That keeps the chances. {fault}",
    )
