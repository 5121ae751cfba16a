import colorsys
import re
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from matplotlib import get_data_path
from matplotlib.ft2font import FT2Font

from spider_widget.drawing.overlay import arrow_for
from spider_widget.drawing.picture import picture
from spider_widget.drawing.svg import wrapped
from spider_widget.engine.errors import InvalidValueError
from spider_widget.engine.game import Game
from spider_widget.engine.marks import STOCK, Arrow, Marks, Place
from spider_widget.engine.moves import DEAL
from spider_widget.engine.position import Position

SVG = "{http://www.w3.org/2000/svg}"
START = Game.from_pysol(14934, suits=4).position
ENDING = Position.from_text(
    "suits: 1\na: KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S\nb: AS\n"
    + "".join(f"{letter}:\n" for letter in "cdefghij")
    + "done: S S S S S S S"
)


def table(svg):
    return ElementTree.fromstring(svg.encode()).find(f"{SVG}g")


def cards(svg):
    """The symbol, x and y of each card, in drawing order."""
    return [
        (use.get("href")[10:], float(use.get("x")), float(use.get("y")))
        for use in table(svg).iter(f"{SVG}use")
    ]


def names(svg):
    return [name for name, _, _ in cards(svg)]


def texts(svg):
    return [text.text for text in table(svg).iter(f"{SVG}text")]


def height(svg):
    return float(ElementTree.fromstring(svg).get("viewBox").split()[3])


def test_a_new_deal_shows_the_stock_the_letters_and_ten_faces():
    svg = picture(START)
    assert [name for name in names(svg) if name != "back"] == [
        str(column.face_up[0]) for column in START.columns
    ]
    assert names(svg).count("back") == 44 + 5
    assert texts(svg) == ["5", *"abcdefghij"]


def test_it_is_described_in_words():
    root = ElementTree.fromstring(picture(START))
    assert root.get("role") == "img"
    assert root.findtext(f"{SVG}title") == "Spider Solitaire position"
    assert "Column a: 5 face down, 5♠." in root.findtext(f"{SVG}desc")
    assert "Column c: empty." in picture(ENDING)


def test_hidden_cards_leave_no_trace():
    others = [START.masked().sample(seed) for seed in range(5)]
    assert {picture(other) for other in others} == {picture(START), picture(START.masked())}
    assert len({picture(other) for other in others}) == 1
    assert len({picture(other, face_up=True) for other in others}) == 5


def test_face_up_shows_hidden_cards_shaded_and_the_stock_under_its_columns():
    svg = picture(START, face_up=True)
    faces = [(name, x) for name, x, _ in cards(svg) if name != "back"]
    for place, left in enumerate(sorted({x for _, x in faces})):
        expected = [*START.columns[place].cards, *(row[place] for row in START.stock)]
        assert [name for name, x in faces if x == left] == [str(card) for card in expected]
    assert len(faces) == 104
    assert svg.count("fill-opacity") == 94


def test_unknown_cards_are_backs_when_hidden_and_question_marks_when_not():
    assert picture(START.masked(), face_up=True) == picture(START)
    assert texts(picture(START.masked().after(DEAL))).count("?") == 2 * 10


def test_finished_sets_show_and_the_height_follows_the_longest_column():
    won = ENDING.after("ba")
    assert names(picture(won)) == ["KS"] * 8
    svg = picture(ENDING)
    assert 0 < height(svg) - max(y + 140 for _, _, y in cards(svg)) < 30
    assert height(picture(won)) < height(svg)


def colour_name(ink):
    hue, _, value = colorsys.rgb_to_hsv(*bytes.fromhex(ink[1:]))
    return "black" if value < 64 else ("red", "green", "blue")[round(3 * hue) % 3]


@pytest.mark.parametrize(
    ("four_colour", "colours"), [(False, "black red red black"), (True, "black red blue green")]
)
def test_each_suit_has_its_customary_colour(four_colour, colours):
    uses = table(picture(START, face_up=True, four_colour=four_colour)).iter(f"{SVG}use")
    inks = {(use.get("href")[-1], use.get("color")) for use in uses if use.get("color")}
    assert {(suit, colour_name(ink)) for suit, ink in inks} == set(
        zip("SHDC", colours.split(), strict=True)
    )


def test_a_narrow_picture_uses_the_small_faces():
    svg = picture(START, width=360)
    assert ElementTree.fromstring(svg).get("width") == "360"
    assert sum(name.startswith("small-") for name in names(svg)) == 10


@pytest.mark.parametrize("width", [0, -5, 1e9, float("nan"), "wide", True])
def test_a_bad_width_is_refused(width):
    with pytest.raises(InvalidValueError, match="width"):
        picture(START, width=width)


def test_pictures_on_one_page_stand_alone_and_share_no_id():
    seen = set()
    for svg in (picture(START), picture(START, width=360), picture(START, face_up=True)):
        ids = set(re.findall(r' id="([^"]+)"', svg))
        assert set(re.findall(r'href="#([^"]+)"', svg)) <= ids
        assert not ids & seen
        seen |= ids


def test_a_ring_goes_round_its_card():
    svg = picture(ENDING, marks=Marks(cards=(Place(0, 3),)))
    [(x, y)] = [(x, y) for name, x, y in cards(svg) if name == "TS"]
    ring = table(svg).find(f"{SVG}rect[@fill='none']")
    assert float(ring.get("x")) == pytest.approx(x, abs=4)
    assert float(ring.get("y")) == pytest.approx(y, abs=4)
    assert "Ring on card 4 of column a" in svg


def test_an_arrow_ends_on_its_target():
    svg = picture(ENDING, marks=Marks(arrows=(Arrow(Place(0, 0), Place(1, 0)),)))
    [(left, top)] = [(x, y) for name, x, y in cards(svg) if name == "AS"]
    [head] = [path.get("d") for path in table(svg).iter(f"{SVG}path") if "Z" in path.get("d")]
    x, y = map(float, re.match(r"M(\S+) (\S+)L", head).groups())
    assert left < x < left + 100
    assert top < y < top + 140


@pytest.mark.parametrize("position", [START, ENDING])
def test_every_legal_move_can_be_a_numbered_arrow(position):
    arrows = [arrow_for(position, move, str(n)) for n, move in enumerate(position.legal_moves())]
    svg = picture(position, marks=Marks((STOCK,), tuple(arrows)))
    assert texts(svg)[11:] == [arrow.label for arrow in arrows]


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        (Marks(cards=(Place(0, 6),)), "column a: no card has index 6"),
        (Marks(arrows=(Arrow(STOCK, Place(10, 0)),)), "columns are 0 to 9"),
        (Marks(cards=(STOCK,) * 1001), "at most 1,000"),
        (Marks(caption="x" * 20_001), "at most 20,000"),
        ("a1", "must be a Marks"),
    ],
)
def test_bad_marks_are_refused(marks, message):
    with pytest.raises(InvalidValueError, match=message):
        picture(START, marks=marks)


def test_text_is_shown_as_it_was_written():
    text = '<script>x</script> &amp; id="@a" ]]>'
    marks = Marks(arrows=(Arrow(STOCK, Place(0, 5), text),), caption=f"{text}\r\nbell\x07")
    assert texts(picture(START, marks=marks))[11:] == [text, text, r"bell\x07"]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text(st.characters()))
@example("\x00\x1b\ud800\uffff</text><image/>")
def test_any_text_leaves_the_picture_well_formed(text):
    marks = Marks(arrows=(Arrow(STOCK, Place(0, 0), text),), caption=text)
    tags = {element.tag.removeprefix(SVG) for element in table(picture(ENDING, marks=marks)).iter()}
    assert tags <= {"g", "use", "rect", "circle", "path", "text"}


def printed_width(line):
    """In ems of DejaVu Sans, a wide font. A character that it lacks is a square, as in Chinese."""
    font = FT2Font(f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf")
    font.set_size(100, 72)
    return sum(
        font.load_char(code).linearHoriAdvance / 65536 / 100 if font.get_char_index(code) else 1
        for code in map(ord, line)
    )


@pytest.mark.parametrize("text", ["Turn a card first. " * 20, "W" * 200, "蜘蛛" * 80])
def test_captions_wrap_without_losing_anything(text):
    lines = wrapped(text, 20)
    assert 15 < max(map(printed_width, lines)) <= 20
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert height(picture(START, marks=Marks(caption=text))) > height(picture(START)) + 60
