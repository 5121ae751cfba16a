import pytest

from spider_widget.advice.wording import percent
from spider_widget.analysis.review.grades import grade_of


@pytest.mark.parametrize(
    ("before", "after", "grade"),
    [
        (0.50, 0.50, "good"),
        (0.50, 0.46, "good"),
        (0.50, 0.40, "inaccuracy"),
        (0.50, 0.32, "mistake"),
        (0.50, 0.20, "blunder"),
        (0.08, 0.01, "blunder"),
        (0.99, 0.90, "blunder"),
        (0.99, 0.95, "mistake"),
        (0.99, 0.98, "inaccuracy"),
        (0.002, 0.0, "good"),
        (1.0, 0.998, "good"),
        (1.0, 0.0, "blunder"),
    ],
)
def test_a_fall_is_weighed_by_what_was_at_stake(before, after, grade):
    assert grade_of(before, after) == grade


def test_only_a_certainty_is_written_as_one():
    values = [0, 1e-6, 0.0123, 0.5, 0.9876, 0.99999, 1]
    written = ["0%", "under 0.1%", "1.2%", "50%", "98.8%", "over 99.9%", "100%"]
    assert list(map(percent, values)) == written
