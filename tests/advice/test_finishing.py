import random

import pytest

from spider_widget import Game, Position
from spider_widget.advice.hints import plain_finish
from tests.positions import pad
from tests.storage.support import CODE, WIN, by_hand


@pytest.mark.parametrize(
    ("columns", "line"),
    [
        ({"a": "KS..7S", "b": "6S..AS"}, "ba6"),
        ({"a": "6S..AS KS..7S", "b": ""}, "ab7 ab6"),
        ({"a": "KS..7S", "b": "9S..AS", "c": "KS..TS", "d": "6S..AS"}, "bc9 da6"),
    ],
)
def test_runs_are_joined_and_lifted_off_each_other(columns, line):
    cards = {name: text for name, text in columns.items() if text}
    gaps = "".join(name for name in "abcdefghij" if name not in cards)
    position = pad(1, **cards, gaps=gaps, done="S" * (6 if "d" in cards else 7))
    assert " ".join(map(str, plain_finish(position))) == line


def test_there_is_none_while_a_card_is_unknown():
    text = pad(1, a="KS..2S", b="AS", gaps="cdefghij", done="S" * 7).to_text()
    for king, offered in (("KS", True), ("[KS]", False), ("??", False)):
        assert bool(plain_finish(Position.from_text(text.replace("KS", king)))) == offered


def test_nor_when_the_runs_cannot_simply_be_lifted_apart():
    shuffled = "2S 4S 6S 8S TS QS AS 3S 5S 7S 9S JS KS"
    columns = dict.fromkeys("abcdefgh", shuffled)
    assert plain_finish(pad(1, **columns, gaps="ij")) == ()


def test_whatever_the_ending_a_finish_wins_or_is_not_offered():
    game, generator, offered = Game(CODE), random.Random(0), []
    moves = iter(WIN)
    while game.position.hidden or game.position.stock:
        by_hand(game, next(moves))
    for _ in range(60):
        position = game.position
        for _ in range(generator.randrange(25)):
            if legal := position.legal_moves():
                position = position.after(generator.choice(legal))
        offered.append(line := plain_finish(position))
        for move in line:
            position = position.after(move)
        assert position.is_won or not line
    assert any(offered)
