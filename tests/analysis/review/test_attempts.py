from dataclasses import replace

import pytest

from spider_widget import Game, Move, Position, review
from spider_widget.analysis import expert
from spider_widget.analysis.review.attempts import Result, attempt
from spider_widget.analysis.review.judge import Judge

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
    assert result(decision, move) == Result.GOOD


def test_a_slightly_worse_move_is_accepted_and_a_much_worse_one_is_not(decision):
    chances = decision.before
    slightly_better = replace(decision, before=chances + chances * (1 - chances) / 10)
    assert result(slightly_better, "bd1") == Result.GOOD
    assert result(replace(decision, before=(9 + chances) / 10), "bd1") == Result.POOR


def test_the_first_move_that_cannot_be_taken_back_settles_it(decision):
    assert result(decision, "deal", "ac1") == Result.POOR
    assert result(decision, "bd1", "deal") == Result.GOOD
