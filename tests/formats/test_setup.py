import pytest

from spider_widget import Position, SpiderError


def test_the_columns_given_are_kept_and_the_rest_make_a_deck():
    position = Position.set_up(a="(2) 9S 8S", B="[4h] 10♠", c="")
    a, b, c = position.to_text().splitlines()[1:4]
    assert (a[-6:], b, c) == (" 9S 8S", "b: [4H] TS", "c:")
    assert len(position.columns[0].face_down) == 2
    assert (position.suits, len(position.stock), position.is_known) == (2, 5, True)
    assert Position.from_text(position.to_text()) == position


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("suits", [1, 4])
def test_the_filling_adds_no_move(seed, suits):
    position = Position.set_up(a="(3) 6S", b="(3) 7S", suits=suits, seed=seed)
    assert [str(move) for move in position.legal_moves()] == ["ab1", "deal"]


def test_a_seed_names_one_position_for_good():
    position = Position.set_up(a="(1) 6S", suits=4, seed=7)
    assert position.to_text().splitlines()[1:3] == ["a: [9C] 6S", "b: [QS QC 6D 9D 7C] 2C"]
    assert position != Position.set_up(a="(1) 6S", suits=4, seed=8)


def test_deals_and_finished_sets():
    position = Position.set_up(a="KS", deals=1, done="S H H")
    assert (len(position.stock), position.done) == (1, ("S", "H", "H"))


def test_with_every_column_given_the_surplus_goes_under_hidden_cards():
    columns = {name: f"{rank}S" for name, rank in zip("bcdefghij", "23456789T", strict=True)}
    position = Position.set_up(a="(1) AS", **columns)
    assert [len(column.cards) for column in position.columns] == [45] + [1] * 9
    with pytest.raises(SpiderError, match="44 of the deck's cards have no place"):
        Position.set_up(a="AS", **columns)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"k": "AS"}, "'k' is not a column"),
        ({"ab": "AS"}, "'ab' is not a column"),
        ({"a": "AS", "A": "2S"}, "given twice"),
        ({"a": "1X"}, "column a: '1X' is not a card"),
        ({"a": 7}, "column a: write its cards as a line of text"),
        ({"a": "AS " * 2000}, "as a line of text"),
        ({"a": "AC AC AC"}, "a third A♣"),
        ({"a": "AH", "suits": 1}, "not in a 1-suit deck"),
        ({"a": "(100) AS"}, "the deck is 6 short"),
        ({"a": "AS", "deals": 6}, "0 to 5 deals, not 6"),
        ({"a": "AS", "done": "X"}, "done lists the suits"),
        ({"a": "AS", "suits": 3}, "1, 2 or 4 suits"),
        ({"a": "AS", "seed": 1.5}, "a seed is"),
    ],
)
def test_faults_are_named(arguments, message):
    with pytest.raises(SpiderError, match=message):
        Position.set_up(**arguments)
