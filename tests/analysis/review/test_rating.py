"""The rating and the accuracy tell foolish play from perfect play."""

import math
import pickle
from itertools import pairwise

import pytest

from spider_widget import Game, insights, players, review
from spider_widget.analysis.review.grades import Errors, Rating, Stretch, accuracy_of, rating_of
from spider_widget.analysis.review.history import digest_of, record_of, review_from
from spider_widget.widget.features.past_games import EXPERT_RATES
from tests.analysis.review.games import played, played_by_expert, played_by_hints, thrown_away


@pytest.fixture(scope="module")
def hinted():
    return review(played_by_hints("A7K3Q-2", 45))


@pytest.mark.slow
def test_random_play_and_the_expert_are_told_apart():
    foolish = insights(players.play(players.random, number, suits=2) for number in (1, 2))
    assert foolish.trend["accuracy"].mean() < 0.2
    ((suits, games, rate, low, high, level),) = foolish.ratings.itertuples(index=False)
    assert (suits, games, level) == (2, 2, "beginner") and low <= rate < 0.05 and high < 0.4
    perfect = review(played_by_expert("A7K3Q-2", 15))
    assert perfect.accuracy > 0.99
    assert (perfect.rating.level, round(perfect.rating.rate, 2)) == ("expert", EXPERT_RATES[1])


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_more_errors_rate_lower_and_more_decisions_narrow_the_interval(suits):
    errors = [Errors(100 * (size / 100) ** 2, 100) for size in range(40)]
    ratings = [rating_of(each, suits) for each in errors]
    assert all(a.rate > b.rate for a, b in pairwise(ratings))
    assert all(accuracy_of(a, suits) > accuracy_of(b, suits) for a, b in pairwise(errors))
    levels = list(dict.fromkeys(rating.level for rating in ratings))
    assert levels == ["expert", "advanced", "intermediate", "casual", "beginner"]
    few, many = (rating_of(Errors(n / 100, n), suits) for n in (20, 200))
    assert few.low < many.low < few.rate == many.rate < many.high < few.high


def test_a_short_game_and_a_decided_one_weigh_less():
    even, decided = Errors.of([Stretch(0.5, 0.5)] * 20), Errors.of([Stretch(0.999, 0.999)] * 20)
    assert even.decisions == 20 and decided.decisions < 1.5
    short = Errors.of([Stretch(0.5, 0.4)] * 2)
    assert rating_of(Errors.total([even, short]), 2).rate > 0.6


def test_too_few_decisions_give_no_rating():
    rating = review(thrown_away()).rating
    assert rating.level == "unrated" and math.isnan(rating.rate)
    assert str(rating) == "There are too few real decisions for a rating."


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ((2, 0.416, 0.2, 0.618), "about 42% of two-suit deals with no undo (20% to 62%)"),
        ((1, 0.006, 0, 0.03), "about 1% of one-suit deals with no undo (0% to 3%)"),
        ((4, 0.004, 0, 0.03), "under 1% of four-suit deals with no undo (0% to 3%)"),
        ((4, 0.001, 0, 0.004), "under 1% of four-suit deals with no undo"),
    ],
)
def test_a_rating_is_rounded_but_never_to_no_wins_at_all(figures, words):
    assert str(Rating(*figures, "casual")) == f"Casual: play like this wins {words}."


def test_the_summary_and_the_page_lead_with_it(hinted):
    rating, sentence = hinted.rating, str(hinted.rating)
    assert (rating.is_rated, rating.suits) == (True, 2)
    assert hinted.summary.splitlines()[0] == sentence
    assert f'class="headline">{sentence}' in hinted.to_html()
    assert insights([hinted]).ratings["rate"].tolist() == [rating.rate]


def test_moves_made_knowing_a_card_that_undo_hid_again_are_not_rated():
    plain = played("A7K3Q-2", "fh deal deal")
    peeking = played("A7K3Q-2", "fh")
    peeking.undo()
    peeking.play("deal")
    peeking.undo()
    peeking.play("fh deal deal")
    honest, helped = review(plain), review(peeking)
    assert helped.decisions == honest.decisions
    # The first move was made before anything was seen, and the third after all had come back.
    assert (honest._unrated, helped._unrated) == ((), (2,))
    assert digest_of(helped).decisions < digest_of(honest).decisions - 0.5
    assert "Not rated: 1 move made knowing" in helped.summary
    copies = review_from(record_of(helped)), pickle.loads(pickle.dumps(helped))
    assert {copy._unrated for copy in (*copies, review(Game.from_text(peeking.to_text())))} == {
        (2,)
    }
