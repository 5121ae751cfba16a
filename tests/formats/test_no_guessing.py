"""Whatever looks like a move, a card or a code is read rightly, or refused with the cause."""

import json
import random
import re

import pytest

from spider_widget import Game, IllegalMoveError, NotationError, Position, SpiderError, analyze
from tests.positions import pad

CODE = "A7K3Q-2"
START = Game("C5TQ8-4").start


def played(text):
    game = Game(CODE)
    game.play(text)
    return " ".join(map(str, game.moves))


@pytest.mark.parametrize(
    "text",
    [
        "fh  # onto the eight\ndeal",
        "fh#7\ndeal # at last",
        "Monday's opening\nfh deal",
        "Played on 2026-03-10, with a friend\nfh deal",
        "What if I had known\nfh deal",
        f"{CODE}\nfh deal",
        f"Deal {CODE}, first try\nfh deal",
        "Solution:\nfh deal",
        "move 6 8 1\ndeal",
    ],
)
def test_remarks_and_titles_are_passed_over(text):
    assert played(text) == "fh1 deal"


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ("fh onto the eight", "may be a title or may hold a move"),
        ("First play fh1 quickly", "may be a title or may hold a move"),
        ("be careful here", "may be a title or may hold a move"),
        ("move 6 8", "from, to and a count"),
        ("move 0 8 1", "numbered from 1 to 10"),
        ("6 to 8, obviously", "'to' is not a move|may be a title"),
        ("6-8", "by the letters a to j"),
        ("fx1 (seven)", "'fx1' is not a move"),
        ("deam", "'deam' is not a move"),
        ("7S onto 8H", "may be a title or may hold a move"),
        ("7S", "is a card"),
        ("#1 fh", "may be a move or a remark"),
        ("B7K3Q-2", "from the start of B7K3Q-2"),
    ],
)
def test_a_first_line_that_may_be_a_move_is_refused(first, cause):
    with pytest.raises(NotationError, match=cause):
        played(f"{first}\ndeal")


def test_no_remark_makes_a_first_move_vanish():
    chance, read, refused = random.Random(0), 0, 0
    words = ["seven", "onto", "the", "8♥", "(good)", "-", "--", "//", ";", "turns", "#", "3.", "a"]
    for _ in range(400):
        line = chance.sample(words, chance.randint(1, 5))
        line.insert(chance.randint(0, len(line)), chance.choice(["fh", "FH1", "f-h", "f to h"]))
        text = " ".join(line)
        if re.search("#.*[fF]", text):
            continue
        try:
            assert played(f"{text}\ndeal") == "fh1 deal", text
            read += 1
        except NotationError as error:
            quoted = re.search(r"""(['"])(.+?)\1""", str(error))
            assert quoted and quoted[2] in text, (text, error)
            refused += 1
    assert min(read, refused) > 10


@pytest.mark.parametrize("moves", ["<ab> (Ad)", "ab Ad", "ab (Ad)", "ab1 -> Ad", "ab [AD]"])
def test_the_card_that_turned_is_not_played_as_a_move(moves):
    start = pad(a="[AD] 6S", b="7S", d="2H")
    for read in (Game(start).play, lambda text: Game.from_text(start.to_text() + text)):
        with pytest.raises(NotationError, match="may be a move or the card that turned up"):
            read(moves)


@pytest.mark.parametrize("moves", ["ab ad", "AB AD", "Ab Ad", "ab\nAd", "1. ab 2. Ad", "<ab> <ad>"])
def test_a_move_that_is_spelt_like_a_card_is_still_played(moves):
    start = pad(a="[AD] 6S", b="7S", d="2H")
    assert len(Game.from_text(start.to_text() + moves).moves) == 2


def listing(hidden, between=" "):
    lines = [
        " ".join(hidden(str(card)) for card in column.face_down) + f"{between}{column.face_up[0]}"
        for column in START.columns
    ]
    return "\n".join([*lines, *START.to_text().splitlines()[11:]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (re.sub(r"\[(..)(.*)\] ", r"\1\2 -", START.to_text()), "line 2: a minus sign"),
        (listing(str.lower), "lower case is not read as face down"),
        (listing(str, " | "), "a bar does not part"),
        (listing(str), "no card is face down"),
        (json.dumps({"piles": [["4h", "9S"]]}, indent=1), "only Solvitaire's is read"),
        (f"fh deal\n{CODE}", "line 1: 'fh deal' holds a move"),
        ("Games\nfh", "may be a name or a deal code"),
        ("1748", "no deal code"),
    ],
    ids=range(8),
)
def test_other_programs_forms_are_refused_by_name(text, cause):
    with pytest.raises(NotationError, match=cause):
        Game.from_text(text)


def test_a_position_that_is_all_face_up_still_reads():
    position = Position.from_text(re.sub(r"[\[\]]", "", START.to_text()))
    assert (position.hidden, Position.from_text(position.to_text().lower())) == (0, position)


@pytest.mark.parametrize("moves", ["fh", "deal", "hg (fh)"])
def test_a_text_cannot_turn_an_unknown_card_any_more_than_play_can(moves):
    start = pad(f="[2C] 7S", g="9H", h="KD 8H", deals=1).masked()
    with pytest.raises(
        IllegalMoveError, match=r"line \d+: .* would turn up a card that is unknown"
    ):
        Game.from_text(start.to_text() + moves)


def test_digits_and_names_given_for_deals():
    assert Game("14934").code == "14934-1"
    with pytest.raises(SpiderError, match="PySolFC's game 1748 is pysol-1748"):
        Game("1748")
    with pytest.raises(SpiderError, match="'Maria' may be a name"):
        analyze("A7K3Q-2, Maria")
