"""What a review says, from chances that are given rather than estimated."""

import re
from types import SimpleNamespace

import pytest

from spider_widget import Game, Move, Review
from spider_widget.analysis.review.decisions import DecisionWriter
from spider_widget.analysis.review.judge import Choice, ValuedLine
from tests.positions import pad

START = pad(g="[2C] 5S", b="6H", stock=["AS " * 2 + "AH " * 2 + "AD " * 2 + "AC " * 2 + "KD KD"])
DEAL, TURN = map(START.parse_move, ("deal", "gb"))
JUDGE = SimpleNamespace(
    simplest=lambda _, choice: choice.best.moves, fault=lambda plans, _: plans.plain()
)


def reviewed(*chances, end):
    """A deal in the same position for each pair of chances, where a card could be turned."""
    marker = DecisionWriter(JUDGE)
    for before, after in chances:
        marker.add(START, Choice(ValuedLine((TURN,), before), ValuedLine((DEAL,), after)))
    return Review(*marker.finished(end), None, False, Game(START).origin)


def test_the_same_chance_missed_three_times_is_one_mark():
    found = reviewed((0.6, 0.4), (0.6, 0.4), (0.6, 0.3), end=0.3)
    (mark,) = found.marked
    assert mark.number == 3 and mark.reason.endswith("The chance had been there since move 1.")
    assert (found.cost, found.luck) == pytest.approx((0.3, 0))
    assert found.summary.splitlines()[2:] == [
        "Move 3: dealt too early, 60% to 30%.",
        "The cards were about even.",
    ]


def test_accuracy_falls_with_the_size_of_the_mistakes():
    perfect, slip, blunder = (reviewed((0.5, 0.5), (0.5, p), end=p) for p in (0.5, 0.45, 0.1))
    assert perfect.summary.splitlines()[1] == "Accuracy 100%, with no mistakes."
    assert 1 > slip.accuracy > blunder.accuracy > 0


def test_moves_in_a_hopeless_position_do_not_raise_it():
    alone = reviewed((0.5, 0.1), end=0.1).accuracy
    assert reviewed((0.5, 0.1), *[(0.001, 0.001)] * 5, end=0).accuracy < alone + 0.12


@pytest.mark.parametrize(
    ("chances", "end", "words"),
    [
        (
            [(0.3, 0.3), (0.4, 0.4)],
            0.9,
            "kind. The luckiest was the row dealt at move 2, which took the",
        ),
        ([(0.6, 0.6), (0.5, 0.5)], 0, "The cards lost it, above all the row dealt at move 2"),
        (
            [(0.4, 0.4), (0.8, 0.8)],
            0.5,
            "even overall. The largest swing was the row dealt at move 1",
        ),
        ([(0.01, 0.01)], 0, "little hope from the start"),
        ([(p / 100, (p - 1) / 100) for p in range(40, 5, -1)], 0.02, "unmarked slips lost it"),
        # The game got over the bad deal at move 1, and was lost by the one at move 4.
        ([(0.7, 0.7), (0.1, 0.1), (0.4, 0.4), (0.5, 0.5)], 0, "above all the row dealt at move 4"),
        (
            [(0.7, 0.7), (0.1, 0.1), (0.4, 0.4), (0.5, 0.5)],
            0.05,
            "most was the row dealt at move 4",
        ),
    ],
)
def test_the_last_line_tells_the_luck_or_what_lost_the_game(chances, end, words):
    assert words in reviewed(*chances, end=end).summary.splitlines()[-1]


def test_a_mark_draws_the_move_played_and_each_stage():
    (mark,) = reviewed((0.6, 0.3), end=0.3).marked
    for drawing in (mark._repr_svg_(), mark._repr_html_()):
        assert re.findall(r"Arrow (.*?)\.", drawing) == [
            "from card 2 of column g to card 1 of column b",
            "✕ from the stock to the stock",
        ]
    assert "Turn the card in g" in mark._repr_html_()


@pytest.mark.parametrize(
    ("after", "moves", "is_marked"),
    [(0.42, 8, True), (0.42, 10, False), (0.35, 16, True), (0.35, 18, False), (0.1, 54, True)],
)
def test_a_small_fall_that_needs_a_long_plan_is_no_mark(after, moves, is_marked):
    start = pad(a="[2C] 6S 5S", b="6H", g="[2C] 9S", h="TH", deals=1).masked()
    there, back, turn = map(Move.from_text, ("ab1", "ba1", "gh1"))
    marker, plan = DecisionWriter(JUDGE), (*[there, back] * (moves // 2 - 1), there, turn)
    marker.add(start, Choice(ValuedLine(plan, 0.5), ValuedLine((DEAL,), after)))
    (decision,), _ = marker.finished(after)
    assert bool(decision.better) == is_marked == (decision.grade != "good")
    assert decision.cost == pytest.approx(0.5 - after)
    assert decision.verdict.startswith("No mark") != is_marked
