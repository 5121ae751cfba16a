import re
from xml.etree import ElementTree

import pytest

from spider_widget.drawing.deck import sprite
from spider_widget.drawing.svg import FOUR_COLOUR_INKS, INKS, PAPER, paired, symmetric
from spider_widget.engine.cards import RANKS, SUITS, UNKNOWN, Card
from spider_widget.engine.errors import SpiderError

NAMES = [rank + suit for suit in SUITS for rank in RANKS]


def by_id(markup):
    named = [e for e in ElementTree.fromstring(f"<defs>{markup}</defs>").iter() if e.get("id")]
    found = {element.get("id"): element for element in named}
    assert len(found) == len(named), "an id is defined twice"
    return found


def drawn(element, ids):
    """Every element that drawing this one reaches, once for each time that it is drawn."""
    for child in element.iter():
        yield child
        if child.tag == "use":
            yield from drawn(ids[child.get("href").removeprefix("#")], ids)


@pytest.fixture(scope="module")
def deck():
    return by_id(sprite("x-"))


def test_every_card_has_both_faces_at_one_size(deck):
    for name in [*NAMES, *(f"small-{name}" for name in NAMES), "back"]:
        assert deck[f"x-{name}"].tag == "symbol"
        assert deck[f"x-{name}"].get("viewBox") == "0 0 100 140"
    assert all(name.startswith("x-") for name in deck)


@pytest.mark.parametrize("suit", SUITS)
def test_a_face_shows_its_own_rank_and_the_right_number_of_its_own_suit(deck, suit):
    for value, rank in enumerate(RANKS, 1):
        for size in ("", "small-"):
            ids = [e.get("id") or "" for e in drawn(deck[f"x-{size}{rank}{suit}"], deck)]
            assert {i[-1] for i in ids if re.fullmatch("x-r.", i)} == {rank}
            assert {i[-1] for i in ids if re.fullmatch("x-[SHDC]", i)} == {suit}
            if not size and 2 <= value <= 10:
                assert ids.count(f"x-{suit}") == value + 2  # the indices have a pip each


def test_suits_take_the_current_colour(deck):
    for suit in SUITS:
        paths = [e for e in drawn(deck[f"x-suit-{suit}"], deck) if e.tag == "path"]
        assert [path.get("fill") for path in paths] == ["currentColor"]


def test_the_deck_is_small_and_uses_only_plain_shapes():
    markup = sprite("sw-")
    assert len(markup.encode()) < 45_000
    assert set(re.findall(r"<(\w+)", markup)) == {"symbol", "g", "use", "path", "rect", "circle"}
    assert not re.search(r"url\(|class=|style=|@", markup)


@pytest.mark.parametrize("name", NAMES)
def test_one_card_brings_all_that_it_needs_and_no_other_card(name):
    markup = sprite("x-", [Card.parse(name), UNKNOWN])
    ids = by_id(markup)
    assert set(re.findall(r'href="#([^"]+)"', markup)) <= set(ids)
    assert [other for other in NAMES if f"x-{other}" in ids] == [name]
    assert {f"x-small-{name}", "x-back"} <= set(ids)


def test_cards_may_be_named_in_text():
    assert sprite("x", ["10s"]) == sprite("x", [Card.parse("TS")])


@pytest.mark.parametrize("prefix", ["", "1a", "a b", 'a"><script>', "a\n"])
def test_a_prefix_that_cannot_start_an_id_is_refused(prefix):
    with pytest.raises(SpiderError, match="prefix"):
        sprite(prefix)


def luminance(colour):
    channels = [value / 255 for value in bytes.fromhex(colour[1:])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize(("inks", "colours"), [(INKS, 2), (FOUR_COLOUR_INKS, 4)])
def test_inks_are_readable_on_the_paper(inks, colours):
    assert len({inks[suit] for suit in SUITS}) == colours
    for ink in inks.values():
        assert (luminance(PAPER) + 0.05) / (luminance(ink) + 0.05) >= 4.5


def test_reflections():
    assert paired("M1 2Q3 4 5-6") == "M1 2Q3 4 5-6M-1 2Q-3 4-5-6"
    assert symmetric("M0 0C1 2 3 4 5 6L0 10") == "M0 0C1 2 3 4 5 6L0 10L-5 6C-3 4-1 2 0 0Z"
