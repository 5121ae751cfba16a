"""A game's record of what it counts for, through every kind of copy."""

import pickle
import random
from pathlib import Path

import pytest

from spider_widget import Game, SpiderError
from spider_widget.engine.history import Action
from spider_widget.engine.provenance import Fact
from spider_widget.storage.live_games import replica
from tests.storage.support import by_hand, shape, wander

SAMPLE = Path(__file__).parents[1] / "samples/game-4.txt"


def answers(game):
    """For each move, in the order of play."""
    asked = game.provenance.is_helped, game.provenance.shows_skill, game.provenance.is_blind
    nodes = game.history.in_order_played()
    return [([n.move for n in node.path()], *(ask(node) for ask in asked)) for node in nodes]


@pytest.mark.parametrize("seed", range(25))
def test_text_pickle_and_the_log_keep_the_record_and_the_order_of_play(seed):
    game, generator = Game.from_pysol(seed + 1, 1), random.Random(seed)
    for _ in range(60):
        wander(game, generator)
        if generator.random() < 0.04:
            game.record(generator.choice([fact for fact in Fact if fact is not Fact.UNORDERED]))
    for copy in (Game.from_text(game.to_text()), pickle.loads(pickle.dumps(game)), replica(game)):
        assert answers(copy) == answers(game)
        assert shape(copy)[:-1] == shape(game)[:-1]


def test_help_that_comes_after_a_line_does_not_change_it():
    game = by_hand(Game("A7K3Q-2"), "fh deal")
    own = game.node
    game.record(Fact.KNOWN)
    assert not game.assisted
    by_hand(game, "deal")
    assert game.assisted and game.provenance.is_helped(game.node)
    assert game.provenance.shows_skill(own) and not game.provenance.is_helped(own)


def test_the_frozen_sample_of_format_4():
    text = SAMPLE.read_text(encoding="utf-8")
    game = Game.from_text(text)
    assert [(str(line[-1]), *rest) for line, *rest in answers(game)] == [
        ("deal", False, True, True),
        ("fh1", False, True, True),
        ("deal", False, False, False),
        ("deal", True, False, False),
    ]
    assert game.to_text() == text


def test_a_followed_game_with_every_card_entered_can_be_corrected_after_a_round_trip():
    known = Game("A7K3Q-4").start
    followed = Game(known.masked())
    cards = (card for pile in (*(c.cards for c in known.columns), *known.stock) for card in pile)
    names = " ".join(f"{id}={card}" for id, card in enumerate(cards))
    followed.apply([Action("correct", 0, names)])
    assert followed.start == known
    first, second = (column.face_up[-1] for column in known.columns[:2])
    for copy in (Game.from_text(followed.to_text()), replica(followed)):
        copy.correct(a=second, b=first)
        assert copy.position.columns[0].face_up == (second,) != (first,)
    with pytest.raises(SpiderError, match="none was entered"):
        Game(known).correct(a=second, b=first)
