from dataclasses import replace

import pytest

from spider_widget import Game, Move, Position, review
from spider_widget.analysis import expert
from spider_widget.analysis.review.attempts import AttemptResult, attempt
from spider_widget.analysis.review.judge import Judge
from tests.analysis.review.games import ONE_TEN, WITH_A_JOIN, played

# Either Nine can go on either Ten, and the four results differ only in the order of the columns.
TWINS = Position.set_up(a="(2) 9S", b="(2) 9S", c="(2) TS", d="(2) TS", suits=2, deals=3)


@pytest.fixture(scope="module")
def decision():
    game = Game(TWINS)
    game.deal()
    (dealt,) = review(game).decisions
    best = (Move.from_text("ac1"),)
    return replace(dealt, better=best, before=expert.chances_after(TWINS, best))


def result(decision, *moves):
    return attempt(Judge(), decision, [Move.from_text(move) for move in moves]).result


@pytest.mark.parametrize("move", ["ac1", "ad1", "bc1", "bd1"])
def test_any_move_as_good_as_the_best_is_accepted(decision, move):
    assert result(decision, move) == AttemptResult.GOOD


def test_a_line_is_good_if_it_would_not_be_marked_or_keeps_as_much_as_the_answer():
    mark = review(played(ONE_TEN, "ab")).marked[0]
    assert result(mark, "cb1") == result(replace(mark, before=0.99), "cb1") == AttemptResult.GOOD
    assert result(mark, "ab1", "deal") == AttemptResult.POOR
    assert result(replace(mark, before=mark.after + 0.02), "ab1", "deal") == AttemptResult.GOOD


def test_the_first_new_card_settles_it(decision):
    assert result(decision, "deal", "ac1") == AttemptResult.POOR
    assert result(decision, "bd1", "deal") == AttemptResult.GOOD


def test_the_same_mistake_one_move_later_is_not_solved():
    mark = review(played(WITH_A_JOIN, "ab de")).marked[0]
    assert (mark.number, mark.better[0]) == (1, Move.from_text("de1"))
    assert result(mark, "de1") == AttemptResult.SOUND
    assert result(mark, "de1", "ab1") == result(mark, "de1", "ab1", "deal") == AttemptResult.POOR
    assert result(mark, "de1", "cb1") == AttemptResult.GOOD
