from xml.etree import ElementTree

import pytest

from spider_widget import Position, SpiderError
from spider_widget.drawing.overlay import marks_on
from spider_widget.engine.marks import STOCK, Arrow, Place

TABLE = Position.set_up(a="(2) 8S 7H", b="(1) 9S", c="", d="[8D] 7H")


@pytest.mark.parametrize(
    ("cards", "places"),
    [
        ("7H", [(0, 3), (3, 1)]),
        ("d:7H", [(3, 1)]),
        ("D: 7♥, 9s", [(3, 1), (1, 1)]),
        (["a", "c", "stock", "a:7H"], [(0, 3), (2, -1), STOCK]),
    ],
)
def test_cards(cards, places):
    assert list(marks_on(TABLE, cards).cards) == places


def test_a_line_is_numbered_and_follows_the_cards():
    assert marks_on(TABLE, arrows="ac ab cb").arrows == (
        Arrow(Place(0, 3), Place(2, -1), "1"),
        Arrow(Place(0, 2), Place(1, 1), "2"),
        Arrow(Place(0, 3), Place(0, 2), "3"),
    )


def test_a_list_shows_alternatives():
    assert marks_on(TABLE, arrows=["ac", "dc"]).arrows == (
        Arrow(Place(0, 3), Place(2, -1)),
        Arrow(Place(3, 1), Place(2, -1)),
    )


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        ({"cards": "8D"}, "8♦: none is face up on the table"),
        ({"cards": "b:7H"}, "none is face up in column b"),
        ({"cards": "z:7H"}, "'z' is not a column"),
        ({"cards": [7]}, "7 is not a card"),
        ({"arrows": "ab1"}, "7♥ cannot go on 9♠"),
        ({"arrows": "ac ca " * 600}, "at most 1,000 arrows"),
        ({"caption": None}, "a caption is text"),
    ],
)
def test_faults_are_named(marks, message):
    with pytest.raises(SpiderError, match=message):
        marks_on(TABLE, **marks)


def test_a_handout_takes_the_same_marks_and_keeps_text_as_text():
    picture = ElementTree.fromstring(
        TABLE.to_svg(cards="9S", arrows="ac deal", caption="<script>go()</script>")
    )
    words = "".join(picture.itertext())
    assert "Ring on card 2 of column b" in words
    assert "Arrow 1 from card 4 of column a to column c" in words
    assert "<script>go()</script>" in words
