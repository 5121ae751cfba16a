import pytest

from spider_widget import Game, Position
from spider_widget.advice.features import opening_features, searched_turnovers, turnovers

EXPOSED = ["8S", "7S", "7H", "6H", "KD", "KC", "AS", "AH", "3C", "JD"]


def test_the_features_of_a_known_layout():
    hidden = ["KS", "KH 2D", "KS KD", "KC", "KH", "4H", "4D", "4D", "4C", "4C"]
    columns = {
        n: f"[{down}] {up}" for n, down, up in zip("abcdefghij", hidden, EXPOSED, strict=True)
    }
    features = opening_features(Position.set_up(suits=4, **columns))
    assert features == {
        "turnovers": 2,
        "in_suit_moves": 2,
        "buried_kings": 6,
        "exposed_kings": 2,
        "exposed_aces": 2,
    }


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_counting_turnovers_agrees_with_searching_for_them(suits):
    for number in range(1, 16):
        position = Game.from_pysol(number, suits).position
        assert turnovers(position) == searched_turnovers(position)


def test_turnovers_may_take_several_moves_and_ignore_lucky_cards():
    columns = ["[7S] 9S 3H", "[8H] TH", "[5D] 4C", "[5D] KS", "[5C] KS", "[5C] KH", "[5H] KH"]
    columns += ["[5H] AS", "[5S] AS", "[5S] AH"]
    named = dict(zip("abcdefghij", columns, strict=True))
    assert turnovers(Position.set_up(suits=4, **named)) == 1
