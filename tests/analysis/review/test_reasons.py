import pytest
from spider_widget.analysis.review.reasons import reason

from spider_widget import Move, Position
from tests.analysis.review.games import thrown_away

TABLE = Position.set_up(a="(2) 9S", b="(2) TS", c="(2) TH", d="(3) 4H", e="5H", suits=2, deals=2)


@pytest.mark.parametrize(
    ("played", "better", "expected"),
    [
        (
            "ac1",
            "ab1",
            "It blocks 10♥ with another suit. The better plan has one more card joined in suit.",
        ),
        ("ab1", "de1", "The better plan turns a card in column d rather than column a."),
        (
            "deal",
            "ab1",
            "It passes up a build in suit from columns a and d. The better plan turns a card in "
            "column a before dealing and has one more card joined in suit.",
        ),
    ],
)
def test_the_reason_sets_the_two_plans_side_by_side(played, better, expected):
    assert reason(TABLE, [Move.from_text(played)], [Move.from_text(better)]) == expected


@pytest.mark.parametrize(
    ("played", "better", "is_blamed"),
    [("ad1", "ab1", True), ("ad1", "cd1", False), ("cd1", "ad1", True), ("ed1", "ad1", False)],
)
def test_a_gap_is_blamed_if_the_better_plan_keeps_it_or_a_king_takes_it(played, better, is_blamed):
    table = Position.set_up(a="(2) 9S", b="(2) TS", c="(2) KH", d="", e="KS", suits=2, deals=2)
    text = reason(table, [Move.from_text(played)], [Move.from_text(better)])
    assert text.startswith(("It spends the gap", "It only swaps")) == is_blamed


def test_a_move_that_leaves_too_few_cards_is_called_losing_once():
    game = thrown_away()
    text = reason(game.node.parent.position, game.moves[-1:], [])
    assert "loses the game" in text and "no way forward" not in text
