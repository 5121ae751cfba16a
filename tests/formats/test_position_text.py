import pytest

from spider_widget import Game, InvalidPositionError, Move, NotationError, Position
from tests.engine.play import wander
from tests.positions import pad

START = Game("A7K3Q-4").start
TEXT = START.to_text()
BLOG = """Today's deal, after one round

(five) 3c-2s-As-2s
(five) 0h-9h
(five) Kd
(five) 7h-7h
(four) Qs-Jc
(four) 4d
(three) 6c-5c-4c
(four) 8s-Ad
(four) 9d-8d-Kc-2h-Ah-5d-Js-Qh
(empty)
Cards in stock = 40
"""


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_positions_and_moves_round_trip(suits):
    for position in list(wander(9, suits))[::7]:
        masked = position.masked()
        for form in (position, masked, *map(masked.after, masked.legal_moves()[-2:])):
            assert Position.from_text(form.to_text()) == form
        assert all(Move.from_text(str(move)) == move for move in position.legal_moves())


def test_the_blog_form():
    position = Position.from_text(BLOG)
    assert (position.suits, len(position.stock), position.gaps) == (4, 4, (9,))
    assert position.to_text().splitlines()[1:3] == [
        "a: [?? ?? ?? ?? ??] 3C 2S AS 2S",
        "b: [?? ?? ?? ?? ??] TH 9H",
    ]


@pytest.mark.parametrize(
    "text",
    [
        TEXT.lower(),
        TEXT.upper(),
        TEXT.replace("T", "10"),
        TEXT.replace("T", "0"),
        TEXT.translate(str.maketrans({"S": "♠", "H": "♥\ufe0f", "D": "♢", "C": "♣"})),
        TEXT.replace(" ", ", "),
        TEXT.replace(" ", "–").replace(":–", ": "),
        TEXT.replace(" ", "\xa0"),
        TEXT.replace(" ", "\t"),
        TEXT.replace("\n", "\r\n\r\n    "),
        TEXT.replace("\n", "\r"),
        TEXT.replace("suits: 4\n", ""),
        TEXT.replace("a:", "Column 1:"),
        "As dealt on Monday: a hard one\n=====\n" + TEXT,
        f"```\n# a remark\n{TEXT}```",
        repr(START),
        *(
            TEXT.encode(name)
            for name in ("utf-8-sig", "utf-32", "utf-16", "utf-16-le", "utf-16-be")
        ),
        *(f"“Mine”\n{TEXT}".encode(name) for name in ("utf-8", "utf-16", "utf-32")),
        f"# “Mine”\n{TEXT}".encode("cp1252"),
        f"Моя игра\n{TEXT}".encode(),
        TEXT.encode() + b"\x1a\0\0",
    ],
    ids=lambda _: "",
)
def test_a_position_is_read_as_people_type_and_save_it(text):
    assert Position.from_text(text) == START


def test_suits_and_done_may_be_left_out_where_the_cards_settle_them():
    position = pad(2, done="HS")
    assert Position.from_text("\n".join(position.to_text().splitlines()[1:-1])) == position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S\nb: AS", "1 or 2 or 4 suits; add a line"),
        ("suits: 2\na: [?? ?? ?? ?? ?? ?? ?? ?? ?? ?? ?? ??] ??", "which sets are finished"),
        (BLOG.replace("(empty)\n", ""), "9 lines of cards for ten columns"),
        (TEXT.replace("b:", "a:"), "line 3: column a was already given in line 2"),
        (TEXT.replace("c:", "k:"), "line 4: 'k: .* is not a line of a position"),
        (TEXT.replace("d: [", "d: [1X "), "line 5: '1X' is not a card"),
        (TEXT.replace("e: [", "e: "), "line 6: .* is not a column"),
        (BLOG.replace("= 40", "= 40 or so"), "'40 or so' is not a number of cards in the stock"),
        (BLOG.replace("Kd", "Kd\0").encode(), "line 5: this is not UTF-8 text"),
        ("", "no column was found"),
        (" " * 20_001, "at most 20,000 characters"),
        (b"\xff\xfea", "save the file as UTF-8"),
    ],
    ids=lambda _: "",
)
def test_an_unreadable_position_says_what_is_unclear(text, message):
    with pytest.raises(NotationError, match=message):
        Position.from_text(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BLOG.replace("4d", "7h"), "line 8: a third 7♥"),
        (TEXT.rstrip()[:-3], "line 16: a stock row has ten cards, not 9"),
        (TEXT + "stock: 10", "line 17: the stock holds at most five deals"),
        (TEXT.replace("suits: 4", "suits: 2"), "line 2: .* is not in a 2-suit deck"),
        (BLOG.replace("= 40", "= 45"), "line 13: .* ten cards for each deal, not 45"),
        (BLOG.replace("(three)", "(two)"), "103 cards, not 104"),
        (BLOG.replace("(empty)", "(one)"), "line 12: the last card of a column lies face up"),
        ("a: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS", "line 1: column a ends in a finished set"),
    ],
    ids=lambda _: "",
)
def test_an_impossible_position_names_the_line_and_the_cause(text, message):
    with pytest.raises(InvalidPositionError, match=message):
        Position.from_text(text)
