"""The test on the percentiles, its words and its chart."""

import math
import random

import pytest
from matplotlib.figure import Figure

from spider_widget.analysis.luck import Average, Event, Luck, is_unusual, ordinary_range


def found(games, deals, turns):
    """Each game has five deals and forty turned cards, of these percentiles."""
    kinds = [("deal", deals)] * 5 + [("turn", turns)] * 40
    return Luck(
        tuple(
            Event(game, 2, 1, "", kind, "", rank) for game in range(games) for kind, rank in kinds
        )
    )


@pytest.mark.parametrize("counts", [(10, 10), (25, 200)])
def test_the_two_tests_together_accuse_one_fair_set_in_twenty(counts):
    lots = random.Random(0)
    accused = sum(
        any(is_unusual(Average.of([100 * lots.random() for _ in range(n)])) for n in counts)
        for _ in range(8000)
    )
    assert 0.04 < accused / 8000 < 0.056


def test_the_ordinary_range_ends_where_the_test_begins_to_object():
    for end in ordinary_range(Average(100, 50)):
        assert Average(100, end).p == pytest.approx(0.025)
    assert Average(100, 50).p == Average.of([]).p == 1
    assert math.isnan(Average.of([]).percentile)


@pytest.mark.parametrize(
    ("luck", "headline"),
    [
        (found(20, 53, 49), "There is no sign of rigging in 20 games."),
        (found(20, 44, 50), "There is no sign of rigging in 20 games."),  # though p is 0.04
        (found(4, 53, 49), "It is too early to tell after four games."),
        (found(1, 1, 50), "It is too early to tell after one game."),
        (found(0, 0, 0), "There is nothing to judge yet: no card was dealt or turned by chance."),
        (
            found(20, 43, 50),
            "In 20 games, the deals were unusually bad: "
            "fair cards look this odd about once in 33 tests.",
        ),
        (
            found(20, 28, 56),
            "In 20 games, the deals were unusually bad and the turned cards were unusually good: "
            "fair cards look this odd less than once in 1,000 tests.",
        ),
    ],
)
def test_the_answer(luck, headline):
    assert str(luck).splitlines()[0] == headline
    assert repr(luck) == f"<Luck: {headline}>"


def test_the_figures_and_the_caution():
    assert "The 100 deals averaged 53.0, where ordinary luck gives 43.5 to 56.5." in str(
        found(20, 53, 49)
    )
    assert "too few deals to judge: 5, and it takes 10" in str(found(1, 53, 49))
    assert "games that went badly" in str(found(20, 28, 50))
    assert "moves that were undone" in str(found(20, 50, 60))


def test_the_chart_has_each_average_against_its_range():
    luck = found(20, 28, 51)
    ax = luck.plot(Figure().add_subplot())
    marks = [(line.get_xdata()[0], line.get_marker()) for line in ax.lines[:2]]
    assert marks == [(28, "X"), (51, "o")]
    for bar, average in zip(ax.patches, (luck.deals, luck.turns), strict=True):
        assert tuple(bar.get_bbox().intervalx) == pytest.approx(ordinary_range(average))
    assert [text.get_text() for text in ax.get_yticklabels()] == ["100 deals", "800 turned cards"]
    assert ax.get_xlim()[0] < 28


@pytest.mark.parametrize("games", [0, 1])
def test_it_draws_itself_however_few_the_games(games):
    luck = found(games, 50, 50)
    page = luck._repr_html_()
    assert luck.summary.splitlines()[0] in page and "data:image/png" in page
